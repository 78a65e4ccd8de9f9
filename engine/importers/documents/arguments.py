"""A tree's claims and what is under them, as points and their development."""

import re
from dataclasses import replace
from itertools import count, groupby, takewhile

from engine.importers.documents import citations, headings
from engine.importers.documents.blocks import BODY, BOLD, Block
from engine.importers.documents.cards import Node
from engine.importers.documents.citations import Cite
from engine.importers.entries import MAX_CHARACTERS, MAX_PART, MAX_QUOTE, Entry, in_pieces, leading_sentences
from engine.text.citations import OMISSION
from engine.text.dictionary import as_written, is_ordinary
from engine.text.sentences import ends_sentence, sentence_spans
from engine.text.words import STOP_WORDS, words
from engine.values import Part, Side, other_side

REPLY = "a reply that may be the other side's"
ASIDE, UNOWNED = "a note or a reference", "either the card's words or the author's"
# A footnote's number, where it is stuck to the sentence before or opens the one after.
NOTE_MARK = re.compile(r"(?<=[a-z]{2}[.!?])\d{1,2}(?= [A-Z]|$)|(?<=[.!?][\"”])\d{1,2}(?= [A-Z]|$)|\A\(\d{1,2}\) ")
SHOUTED_ASIDE = re.compile(r" \([^a-z()]{20,200}\)(?: \([^()]{0,200}\)){0,3}$")
LONGEST_TITLE, LONGEST_NAMED_TITLE, LONGEST_LISTING = 2, 5, 10  # words
CLAIM_CHARACTERS, UNMARKED_CHARACTERS = 250, 600
LISTED_QUALITY, UNTAGGED_QUALITY = 0.9, 0.7  # of a point that has no heading or tag
FEWEST_MARKED = 12  # characters, for a sentence to count as marked


class Arguments:
    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self.last: Entry | None = None  # the latest point
        self.numbers = count()

    @property
    def has_points(self) -> bool:
        return self.last is not None

    def add(self, node: Node, side: Side = "pro", answers: tuple[str, ...] = ()) -> None:
        text = node.block.text
        is_bare = not (node.is_head or node.children or ends_sentence(text)) and node.block.words <= LONGEST_LISTING
        if node.label == "source" or (is_bare and node.is_listed and not node.cite.citation):
            self._reading(node)
            return
        start = len(self.entries)
        quality = 1.0 if node.is_head else LISTED_QUALITY if node.children or not node.cite else UNTAGGED_QUALITY
        self.last = point = replace(self._entry(node, "", side=side, answers=answers), quality=quality)
        self.entries.append(point)
        is_title = node.is_head and len(words(text)) <= (LONGEST_NAMED_TITLE if node.is_title else LONGEST_TITLE)
        if not is_title:
            self._own_words(node, point, "why")
        self._under(node, point, "why")
        parts = self.entries[start + 1 :]
        # A title says too little to be a claim, so the author's first words under it are the claim.
        own = (each for each in parts if each.part in ("why", "matters", "evidence", "example") and not each.left_out)
        ranked = sorted(
            own, key=lambda each: is_title and bool(each.citation or len(words(each.text)) <= LONGEST_TITLE)
        )
        if not ranked:
            self.entries[start] = self.last = replace(point, text=_said(text), left_out="" if text else ASIDE)
            return
        first = ranked[0]
        claim, rest = _split(
            first.text, MAX_CHARACTERS if answers or node.is_head and not is_title else CLAIM_CHARACTERS
        )
        opening = _split(first.quote, 0)[0] if first.quote and not first.citation else claim
        if opening not in claim:  # the author's own paragraph opens with its point, whatever is marked in it
            claim, rest = opening, first.text
        source = {name: getattr(first, name) or getattr(point, name) for name in ("citation", "link", "quote")}
        self.entries[start] = self.last = replace(
            point,
            text=claim[:1].upper() + claim[1:] if is_title else claim,
            label=_label(text) if is_title else "",
            **source,
        )
        at = start + 1 + parts.index(first)
        self.entries[at : at + 1] = [replace(first, text=rest)] if rest else []

    def add_theirs(self, node: Node) -> None:
        """The other side's point, and each thing under it as an answer."""
        answered: tuple[str, ...] = ()
        if len(words(node.block.text)) > LONGEST_TITLE:
            self.add(replace(node, children=[]), "con")
            answered = (self.last.key,) if self.last else ()
        else:
            self.leave_out(node, "a heading")
        self._answers(node.children, answered)

    def develop_last(self, node: Node) -> None:
        assert self.last
        if headings.PART_LABELS[node.label] == "answer" and self.last.side == "con":
            self._answers([node], (self.last.key,))
        else:
            self._part(node, self.last, "why")

    def leave_out(self, node: Node, reason: str, point: Entry | None = None) -> None:
        for block in (node.block, *node.runs_on):
            for text in in_pieces(block.text, MAX_PART if point else MAX_CHARACTERS):
                self.entries.append(replace(self._entry(node, text, point, "why" if point else ""), left_out=reason))

    def _answers(self, nodes: list[Node], answered: tuple[str, ...]) -> None:
        has_answer = False
        for node in nodes:
            is_part = headings.PART_LABELS.get(node.label, "answer") != "answer"
            if self.last and has_answer and (is_part or node.level == BODY):
                self._part(node, self.last, "why")
            elif _is_aside(node):
                self.leave_out(node, ASIDE)
            elif node.block.text or node.cite:
                self.add(node, answers=answered)
                has_answer = True
            else:
                self._answers(node.children, answered)

    def _under(self, node: Node, point: Entry, part: Part) -> None:
        # Where an article was pasted in, its unmarked end cannot be told from the comment that follows it.
        is_pasted = False
        for is_plain, group in groupby(node.children, key=_is_plain):
            run = list(group)
            said = [each for each in run if not each.block.text.endswith(":")]
            unowned = set(said[:-1]) if is_plain and is_pasted and len(said) > 2 else set()
            for child in run:
                if child in unowned:
                    self.leave_out(child, UNOWNED, point)
                else:
                    self._part(child, point, part)
            is_pasted = bool(run[-1].runs_on)

    def _part(self, node: Node, point: Entry, part: Part) -> None:
        text = node.block.text
        part = headings.PART_LABELS.get(node.label, part)
        if node.label == "source":
            self._reading(node, point)
        elif node.label in headings.NOTE_LABELS or node.label in headings.BACK_MATTER or _is_aside(node):
            for each in node.walk():
                self.leave_out(each, ASIDE, point)
            return
        elif node.label in headings.THEIR_LABELS and text:
            self._own_words(node, point, "objection")
            part = "answer"
        elif node.children and node.is_passage and not (node.cite or ends_sentence(text)):  # it leads into a list
            listed = list(
                takewhile(lambda child: child.is_passage and not (child.cite or child.children), node.children)
            )
            lead_in = text if text.endswith(":") or _breaks_off(text) else _said(text)
            whole = " ".join([lead_in, *(_said(child.block.text) for child in listed)]).strip()
            self._own_words(replace(node, block=replace(node.block, text=whole, marks=b"")), point, part)
            node = replace(node, children=node.children[len(listed) :])
        elif text.endswith(":") and not node.is_head and not node.cite and len(sentence_spans(text)) == 1:
            self.leave_out(node, "a heading", point)
        else:
            self._own_words(node, point, part)
        self._under(node, point, part)

    def _own_words(self, node: Node, point: Entry, part: Part) -> None:
        """A card is one unit, of the words to be read. The author's own words are all kept."""
        blocks = [node.block, *node.runs_on]
        if not any(words(block.text) for block in blocks):
            if node.cite:
                self._reading(replace(node, block=replace(node.block, text=node.cite.citation)), point)
            return
        is_card = (
            (node.cite.citation and not node.is_head and not node.cite.is_note) or node.block.quoted or node.runs_on
        )
        if is_card or (not node.is_head and max(node.block.marks, default=0) > BOLD):
            whole = " ".join(block.text for block in blocks).strip()
            unmarked = whole[_sentence_spans(whole)[0][0] :]
            read = _marked(blocks) or leading_sentences(unmarked, UNMARKED_CHARACTERS) or unmarked
            text = leading_sentences(read, MAX_PART).removesuffix(OMISSION.rstrip()) or next(in_pieces(read, MAX_PART))
            start = whole.find(text.split(OMISSION)[0]) if len(whole) > MAX_QUOTE else 0
            quote = next(in_pieces(whole[max(0, start) :], MAX_QUOTE))
            found = [
                replace(
                    self._entry(node, text, point, "evidence" if part in ("why", "matters", "example") else part),
                    quote=quote,
                )
            ]
        else:
            text = node.block.text
            if aside := SHOUTED_ASIDE.search(text):
                self.leave_out(replace(node, block=node.block.cut(aside.start())), ASIDE, point)
                text = text[: aside.start()]
            cited = node.cite.citation or citations.cited_within(text)
            kind = "evidence" if part == "why" and (cited or node.cite.link) else part
            found = [
                replace(
                    self._entry(node, _said(piece), point, kind),
                    citation=cited if cited in piece or node.cite.citation else "",
                )
                for piece in in_pieces(text, MAX_PART)
            ]
        objection = next((each for each in self.entries[:-20:-1] if each.part == "objection"), None)
        for entry in found:
            if part == "objection":
                entry = replace(entry, side=other_side(point.side), answers=(point.key,))
            elif part == "answer":
                is_answer = objection and objection.develops == point.key
                entry = (
                    replace(entry, answers=(objection.key,))
                    if objection and is_answer
                    else replace(entry, part="why", left_out=REPLY)
                )
            self.entries.append(entry)
        kept = {entry.link for entry in found}
        for block in blocks:
            for at, link in block.links:
                if (
                    (link := citations.first_link(link))
                    and link not in kept
                    and not citations.LINK.match(block.text, at)
                ):
                    kept.add(link)
                    self.entries.append(replace(self._entry(node, link, point, "reading"), link=link, citation=""))

    def _reading(self, node: Node, point: Entry | None = None) -> None:
        """A source with no words of its own is kept for the prep sheet, and never said."""
        self.entries.append(self._entry(node, node.block.text or node.cite.link, point, "reading"))

    def _entry(
        self,
        node: Node,
        text: str,
        point: Entry | None = None,
        part: Part = "",
        side: Side = "pro",
        answers: tuple[str, ...] = (),
    ) -> Entry:
        hidden = Cite(link=citations.first_link(node.block.links[0][1])) if node.block.links and part else Cite()
        cite = node.cite if node.cite or any(node.block.marks) and not node.block.is_item else hidden
        return Entry(
            "",
            point.side if point else side,
            text,
            link=cite.link,
            citation=cite.citation[:MAX_CHARACTERS],
            key=f"p{node.block.line}-{next(self.numbers)}",
            answers=answers,
            line=node.block.line,
            develops=point.key if point else "",
            part=part,
            is_marked=True,
        )


def _is_plain(node: Node) -> bool:
    return node.is_passage and node.level == BODY and not node.cite and not any(node.block.marks)


def _is_aside(node: Node) -> bool:
    text = node.block.text
    return text.startswith("(") and text.find(")") == len(text) - 1 and not node.cite


def _breaks_off(text: str) -> bool:
    return not ends_sentence(text) and not STOP_WORDS.isdisjoint(words(text)[-1:])


def _marked(blocks: list[Block]) -> str:
    """The whole sentences that have the card's strongest mark, with a sign where any are left out between them."""
    spans = [(block, start, end) for block in blocks for start, end in _sentence_spans(block.text)]
    for mark in range(max(max(block.marks, default=0) for block in blocks), 0, -1):
        said: list[str] = []
        before: tuple[Block | None, int] = None, 0
        for block, start, end in spans:
            if block.marks.count(mark, start, end) >= min(FEWEST_MARKED, end - start):
                is_next = before[0] is block and not block.text[before[1] : start].strip()
                said += [block.text[before[1] : start] if is_next else OMISSION, block.text[start:end]]
                before = block, end
        if said:
            return "".join(said[1:])
    return ""


def _sentence_spans(text: str) -> list[tuple[int, int]]:
    return sentence_spans(NOTE_MARK.sub(lambda mark: " " * len(mark[0]), text)) or [(0, len(text))]


def _split(text: str, enough: int) -> tuple[str, str]:
    """A claim of at least one sentence, and the rest."""
    stretch = text.partition(OMISSION)[0]
    claim = leading_sentences(stretch, enough) or next(
        in_pieces(stretch[: _sentence_spans(stretch)[0][1]], MAX_CHARACTERS), ""
    )
    return claim, text[len(claim) :].removeprefix(OMISSION).strip()


def _said(text: str) -> str:
    text = text.rstrip(":;, ")
    return text + "." * (bool(text) and not ends_sentence(text))


def _label(title: str) -> str:
    named = title.rstrip(":. ").split()
    return " ".join(
        as_written(word.lower()) if word.istitle() and is_ordinary(word.lower()) else word for word in named
    )
