"""From a document's blocks to its sentences, each with what the structure says of it. Needs no model."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from engine.importers.addresses import LINK
from engine.importers.documents import headings
from engine.importers.documents.blocks import BODY, ITEM, Block
from engine.importers.documents.citations import Cite, cite_line, cited_within, first_link, is_byline, opening_cite
from engine.importers.documents.plain import ends_sentence
from engine.names import slug
from engine.text.sentences import sentence_spans, sentences
from engine.values import Side

OPENING_BLOCKS = 12  # within which a motion is looked for
LONGEST_TAG = 45  # words
LONGEST_BARE_HEADING = 14  # words, for a line that only its shortness marks as a heading
BARE_HEADING = ITEM - 1
MARKED_SHARE = 0.4


@dataclass(frozen=True, slots=True)
class Passage:
    """One sentence, exactly as it stands. A tag is a heading that may be a claim, and `under` is the tag above."""

    quote: str
    paragraph: int
    cite: Cite = Cite()
    side: Side | None = None  # that of its section
    is_tag: bool = False
    is_theirs: bool = False  # a tag that states the other side's point, in order to answer it
    is_card: bool = False  # part of a passage that follows a citation
    marked: bool = False
    under: int | None = None  # an index into the passages
    in_context: str = ""  # with the sentence before it


@dataclass(frozen=True)
class Outline:
    """`motion` and `side` are what the document says of itself, if anything."""

    motion: str
    side: Side | None
    passages: tuple[Passage, ...]
    words: int

    @property
    def is_two_sided(self) -> bool:
        return len({passage.side for passage in self.passages} - {None}) > 1


@dataclass
class Section:
    level: int
    side: Side | None = None
    tag: int | None = None
    is_skipped: bool = False
    cite: Cite = field(default_factory=Cite)


def outline(blocks: Sequence[Block], filename: str = "", credit: Cite = Cite()) -> Outline:  # noqa: B008
    """`credit` is for the sentences that have no citation of their own."""
    headings.refuse_motion_list([block.text for block in blocks])
    motion, side, stated_at = _motion(blocks)
    blocks = [_with_bare_heading(block) for block in blocks]
    cards = _cards(blocks)
    rebuts = headings.names_rebuttals(f"{filename} {blocks[0].text if blocks and blocks[0].is_heading else ''}")
    passages: list[Passage] = []
    sections = [Section(-1)]
    for index, block in enumerate(blocks):
        if index in stated_at or cite_line(block.text) or (index in cards and is_byline(block.text)):
            continue
        following = blocks[index + 1] if index + 1 < len(blocks) else None
        heads_card = index not in cards and following is not None and bool(cite_line(following.text))
        level = min(block.level, BARE_HEADING) if heads_card and _is_tag(block) and block.level == BODY else block.level
        while sections[-1].level >= level:
            sections.pop()
        section = replace(sections[-1], level=level)
        sections.append(section)
        label, start = headings.labelled(block.text)
        rest = block.text[start:]
        is_heading = level < ITEM or (following is not None and level < following.level < BODY)
        named = headings.side_named(label) or (headings.side_named(block.text) if is_heading or not rest else None)
        section.side = named or section.side
        section.is_skipped |= slug(block.text) in headings.BACK_MATTER or label in headings.NOTE_LABELS
        if section.is_skipped or not rest or (named and level < ITEM and (not label or _heads_tags(block, following))):
            continue
        if (is_heading or heads_card) and _is_tag(block):
            opens_block = rebuts and section.tag is None and not heads_card and not headings.names_rebuttals(rest)
            is_theirs = label in headings.ANSWER_LABELS or opens_block
            passages.append(Passage(rest, index + 1, credit, section.side, True, is_theirs, under=section.tag))
            section.tag = len(passages) - 1
        else:
            base = Passage("", index + 1, cards.get(index, credit), section.side, under=section.tag)
            is_theirs = label in headings.ANSWER_LABELS
            passages += _sentences(block, start, replace(base, is_card=index in cards, is_theirs=is_theirs))
    words = sum(block.text.count(" ") + 1 for block in blocks)
    return Outline(motion, side or headings.side_in_name(filename), tuple(passages), words)


def _motion(blocks: Sequence[Block]) -> tuple[str, Side | None, range]:
    """A motion that is announced as one counts before a title that reads like one."""
    opening = blocks[:OPENING_BLOCKS]
    for index, is_title in [*((index, False) for index in range(len(opening))), (0, True)] if blocks else []:
        text, end = blocks[index].text, index + 1
        if slug(text) in headings.MOTION_LABELS and end < len(blocks):
            text, end = f"Motion: {blocks[end].text}", end + 1
        is_title = is_title and (blocks[0].is_heading or not text.endswith(".")) and len(sentences(text)) == 1
        motion, side = headings.motion_in(text, is_title)
        if motion:
            first, *others = sentences(motion)
            return first, side, range(index, index if others else end)
    return "", None, range(0)


def _with_bare_heading(block: Block) -> Block:
    is_bold = sum(end - start for start, end in block.marked) > 0.9 * len(block.text.replace(" ", ""))
    is_short = block.text.count(" ") < LONGEST_BARE_HEADING and not LINK.search(block.text)
    is_bare = block.level == BODY and is_short and not block.quoted and not ends_sentence(block.text)
    label = headings.labelled(block.text)[0]
    is_label = block.level == BODY and is_bold and is_short and label
    if is_bare and (
        headings.side_named(block.text) or label.startswith("contention") or label in headings.ANSWER_LABELS
    ):
        return replace(block, level=BARE_HEADING - 1)
    return replace(block, level=BARE_HEADING) if is_bare or is_label else block


def _heads_tags(block: Block, following: Block | None) -> bool:
    """ "For: Zoos should close" above further headings names a section, and is no point."""
    return following is None or following.is_heading or block.level < BARE_HEADING


def _is_tag(block: Block) -> bool:
    return block.text.count(" ") < LONGEST_TAG and not LINK.search(block.text) and len(sentences(block.text)) <= 2


def _cards(blocks: Sequence[Block]) -> dict[int, Cite]:
    """The citation of each block that is quoted under one.

    A debater's own comment often follows a card, and must not be credited to its author. So a card ends with its
    first paragraph, or with the last one before the next heading that is set as a quotation, or marked
    under a named author.
    """
    cards: dict[int, Cite] = {}
    waiting: list[int] = []
    cite, is_first = Cite(), False
    for index, block in enumerate(blocks):
        if found := cite_line(block.text):
            above = blocks[index - 1] if index and index - 1 not in cards else Block("")
            if above.quoted or (ITEM <= above.level < block.level and not _leads_on(blocks, index)):
                cards[index - 1], found = found, Cite()
            link = found.link or next((link for _, _, link in block.links), "")
            cite = replace(found, link=link).filled_from(cite if is_first else Cite())
            waiting, is_first = [], bool(cite)
        elif is_first and not cite.citation and is_byline(block.text):
            cards[index] = cite = replace(cite, citation=block.text.removeprefix("By "))
        elif block.is_heading or opening_cite(block.text)[0] or _heads_card(blocks, index, is_first):
            cite, is_first = Cite(), False
        elif cite:
            waiting.append(index)
            if is_first or block.quoted or (block.marked and cite.citation):
                cards |= dict.fromkeys(waiting, cite)
                waiting = []
            is_first = False
    return cards


def _leads_on(blocks: Sequence[Block], index: int) -> bool:
    """Whether a citation under a list's item has a passage after it, and so is not the item's own."""
    return index + 1 < len(blocks) and blocks[index + 1].level > blocks[index - 1].level


def _heads_card(blocks: Sequence[Block], index: int, is_first: bool) -> bool:
    before_cite = index + 1 < len(blocks) and bool(cite_line(blocks[index + 1].text).citation)
    return before_cite and not is_first and not blocks[index].quoted and _is_tag(blocks[index])


def _sentences(block: Block, start: int, base: Passage) -> Iterator[Passage]:
    """A link among the words is the source of what follows it, or, at the very end, of the whole paragraph."""
    text = block.text
    cite, opened = opening_cite(text)
    cite = cite or base.cite
    links = list(LINK.finditer(text))
    if len(links) == 1:
        cite = replace(cite, link=first_link(text))
    start = max(start, opened)
    for found in [*links, None]:
        end = found.start() if found else len(text)
        previous = None
        for first, last in sentence_spans(text[start:end]):
            first, last = first + start, last + start
            quote = text[first:last]
            behind = next((link for left, right, link in block.links if left < last and right > first), "")
            own = Cite(cited_within(quote), behind)
            marked = sum(max(0, min(right, last) - max(left, first)) for left, right in block.marked)
            yield replace(
                base,
                quote=quote,
                cite=cite.filled_from(own) if cite else own,
                marked=marked >= MARKED_SHARE * len(quote),
                in_context="" if previous is None else text[previous:last],
            )
            previous = first
        if found:
            start, cite = max(start, found.end()), replace(cite, link=first_link(found[0]))
