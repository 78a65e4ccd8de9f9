"""A section's paragraphs as a tree of claims and passages, with each citation given to the words that it is for."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from engine.importers.addresses import LINK
from engine.importers.documents import citations, headings
from engine.importers.documents.blocks import BODY, BOLD, ITEM, Block
from engine.importers.documents.citations import Cite
from engine.text.sentences import ends_sentence

# The ranks of lines that have no heading style, between the styled headings and a list's items.
CONTENTION, SUBPOINT, TAG, PART = 9.1, 9.3, 9.5, 9.7
LONGEST_TAG, LONGEST_BARE_HEADING, LONGEST_LEAD_IN = 60, 14, 4  # words
AFTER_CLAIM = re.compile(r"[.:!?]? ?(?:$|(?<=[.:!?] )|[-–—] |(?<= )(?=[A-Z(]))")
AROUND_LINK = " .,;:()[]<>–—"


@dataclass(eq=False)
class Node:
    """A line of the outline. One that `is_cite` holds only `cite`, and is not in the finished tree."""

    block: Block
    level: float
    label: str = ""
    is_head: bool = False  # set off by its author as a heading, a tag or a bold claim
    is_title: bool = False  # a head that names the text that follows it on its line
    cite: Cite = Cite()
    is_cite: bool = False
    trails: bool | None = None  # whether a citation follows its words, where its paragraph shows that
    runs_on: list[Block] = field(default_factory=list)  # a card's further paragraphs
    card: "Node | None" = None  # the card that this paragraph has joined
    is_listed: bool = False  # it has a link on a line of its own
    children: list["Node"] = field(default_factory=list)

    @property
    def is_passage(self) -> bool:
        return not (self.is_head or self.is_cite)

    def walk(self) -> Iterator["Node"]:
        yield self
        for child in self.children:
            yield from child.walk()


def tree(blocks: Sequence[Block]) -> list[Node]:
    nodes = list(_nodes(blocks))
    _credit(nodes)
    nodes = [node for node in nodes if not node.card and not node.is_cite]
    root = Node(Block(""), -1)
    above = [root]
    for node, following in zip(nodes, [*nodes[1:], root], strict=False):
        contention = next((each for each in above if each.label in headings.CLAIM_LABELS), None)
        if node.level == CONTENTION and 0 <= following.level < CONTENTION and not following.label:
            node.level = following.level - 0.5  # a typed "Contention 1" above styled tags
        elif contention and node.label in headings.SUBPOINT_LABELS:
            node.level = max(node.level, contention.level + 0.1)
        is_sibling = contention and node.label == contention.label
        while above[-1].level >= node.level or (is_sibling and contention in above):
            above.pop()
        above[-1].children.append(node)
        above.append(node)
    return root.children


def _nodes(blocks: Sequence[Block]) -> Iterator[Node]:
    last = Node(Block(""), BODY)
    for block, below in zip(blocks, [*blocks[1:], None], strict=False):
        is_open = last.is_cite and not last.trails
        if is_open and not block.is_heading and (details := citations.details_of(last.cite, block)):
            last.cite = last.cite.with_details(details)
            continue
        cite = citations.cite_line(block) if not block.is_heading or (last.is_head and block.level > 4) else Cite()
        if not cite and last.is_head and below and block.level == BODY and citations.is_reference(block):
            cite = citations.as_written(block.text, block.links[0][1] if block.links else "")
        found = [Node(block, block.level, cite=cite, is_cite=True)] if cite else _paragraph(block, below, is_open)
        yield from found
        last = found[-1] if found else last


def _paragraph(block: Block, below: Block | None, is_under_cite: bool) -> list[Node]:
    """A paragraph may hold a label, a claim, citations and passages."""
    label, start = ("", 0) if block.quoted else headings.labelled(block.text)
    label, start = ("", 0) if label in headings.MOTION_LABELS else (label, start)
    bold = block.marked_opening if block.is_item or max(block.marks, default=0) == BOLD else 0
    after = AFTER_CLAIM.match(block.text, bold) if bold > start and not (is_under_cite or block.quoted) else None
    is_short = block.words <= LONGEST_BARE_HEADING and not ends_sentence(block.text) and not LINK.search(block.text)
    heads_list = below and below.is_item and is_short and block.level == BODY and not is_under_cite
    if citations.opening_cite(block.text)[0] or (after and block.text.count(" ", 0, bold) > LONGEST_TAG):
        after = None
    end = after.end() if after else len(block.text) if block.is_heading or heads_list else start
    level: float = block.level
    if level == BODY and (label or end):
        is_contention = label in {*headings.CLAIM_LABELS, *headings.THEIR_LABELS, *headings.BACK_MATTER}
        is_part = label in headings.PART_LABELS and label not in headings.SUBPOINT_LABELS
        level = (
            CONTENTION if is_contention else PART if is_part else SUBPOINT if label in headings.SUBPOINT_LABELS else TAG
        )
    if label in headings.NOTE_LABELS and block.text[start:]:
        return [Node(block, block.level, label)]
    if end > start or start == len(block.text):
        head = _with_sources(block, start, end) or [Node(block.cut(0, 0), BODY)]
        found = [*head, *_with_sources(block, end, len(block.text))]
    else:
        found = _with_sources(block, start, len(block.text)) or [Node(block.cut(0, 0), BODY)]
    first = next((node for node in found if not node.is_cite), found[0])
    first.level, first.label = level, label
    first.is_head = not first.is_cite and (end > start or level < ITEM or start == len(block.text))
    first.is_title = bool(after) and end < len(block.text) and not ends_sentence(first.block.text)
    return found


def _with_sources(block: Block, start: int, end: int) -> list[Node]:
    """That part of the block, cut at its citation, its typed links and its footnotes."""
    opening, opened = citations.opening_cite(block.text[start:end])
    found = [Node(block, BODY, cite=opening, is_cite=True, trails=False)] if opening else []
    start += opened
    sources = [
        (*link.span(), Cite(link=citations.first_link(link[0]))) for link in LINK.finditer(block.text, start, end)
    ]
    sources += [
        (at, at, replace(citations.as_written(note), is_note=True)) for at, note in block.notes if start < at <= end
    ]
    sources.sort(key=lambda source: source[0])
    leads = (
        bool(sources)
        and sources[0][0] < sources[0][1]
        and block.text.count(" ", start, sources[0][0]) < LONGEST_LEAD_IN
    )
    leads = leads and block.text.count(" ", sources[0][1], end) > LONGEST_LEAD_IN
    for number, (left, right, cite) in enumerate([*sources, (end, end, Cite())]):
        text = block.text[start:left]
        first = start + (len(text) - len(text.lstrip(AROUND_LINK)) if number else 0)
        piece = block.cut(first, start + len(text.rstrip(" ([<:–—" if cite else " –—-")))
        if any(map(str.isalnum, piece.text)) and not (leads and not number):
            found.append(Node(piece, BODY))
        if cite:
            found.append(Node(block, BODY, cite=cite, is_cite=True, trails=not leads))
        start = right
    return found


def _credit(nodes: list[Node]) -> None:
    """A citation stands above its card, unless the passages around it show that this author puts it below."""
    for is_head, group in groupby(nodes, key=lambda node: node.is_head):
        run = list(group)
        cites = [node for node in run if node.is_cite and node.trails is None]
        is_alike = cites and bool(cites[0].cite.citation) == bool(cites[-1].cite.citation)
        if not is_head and is_alike and run[0].is_passage and run[-1] is cites[-1] and len(cites) > 1:
            for node in cites:
                node.trails = True
    list_level = 0.0
    for at, node in enumerate(nodes):
        if not node.is_cite:
            list_level = node.level if node.block.is_item and node.level < BODY else 0 if node.is_head else list_level
            continue
        above, below = nodes[at - 1] if at else None, nodes[at + 1] if at + 1 < len(nodes) else None
        own_level = node.level if node.level < BODY else list_level + 1
        has_card = (
            below and (below.is_passage or node.trails is False and not below.is_cite) and below.level >= own_level
        )
        has_card = has_card or (below and below.block.line == node.block.line and not node.trails)
        if above and not above.is_cite and (not has_card or _trails(node, above, below)):
            target = above.card or above
            if not (target.cite.link and node.cite.link or target.cite.citation and node.cite.citation):
                target.cite, target.is_listed = (
                    target.cite.filled_from(node.cite),
                    node.trails is not True or _is_alone(node),
                )
                continue
        elif below and has_card:
            _lead(nodes, at)
            list_level = node.level if node.level < BODY else list_level
            continue
        node.is_cite, node.label, node.block = False, "source", replace(node.block, text=node.cite.citation)


def _is_alone(cite: Node) -> bool:
    return bool(citations.cite_line(cite.block))


def _trails(cite: Node, above: Node, below: Node | None) -> bool:
    if cite.trails is not None:
        return cite.trails
    if not above.is_passage or below is None or cite.level <= above.level < BODY:
        return False
    card = (above.card or above).cite
    completes = card.citation and not card.link and not cite.cite.citation and cite.level == BODY
    is_closer = below.block.apart and not cite.block.apart and not card
    is_closer = is_closer and (not _is_tag(above) or (ends_sentence(above.block.text) and not cite.cite.citation))
    is_signed = cite.block.text.startswith(("—", "–")) or bool(headings.labelled(cite.block.text)[0])
    return bool(completes or is_closer or (not card and (above.block.quoted or (is_signed and not _is_tag(above)))))


def _is_tag(node: Node) -> bool:
    block = node.block
    is_evenly_marked = not any(block.marks) or block.marked_opening >= len(block.text) - 1
    return node.is_passage and block.words <= LONGEST_TAG and is_evenly_marked and not block.quoted


def _lead(nodes: list[Node], at: int) -> None:
    """A debater's own comment often follows a card, and must not be credited to its author. So a card ends with its
    first paragraph, or with the last before the next claim that is set as a quotation or marked to be read."""
    cite, card = nodes[at], nodes[at + 1]
    above = nodes[at - 1] if at else cite
    if _is_tag(above) and above.level == cite.level == BODY and cite.trails is None and not (above.card or above.cite):
        above.is_head, above.level = True, TAG
    card.cite, card.level, card.is_listed = cite.cite, min(card.level, cite.level), _is_alone(cite)
    waiting = []
    for later in range(at + 2, len(nodes)):
        node, below = nodes[later], nodes[later + 1] if later + 1 < len(nodes) else None
        is_next_tag = below and below.is_cite and below.cite.citation and not below.trails and _is_tag(node)
        is_apart = node.block.apart and not node.block.quoted and (not cite.cite.citation or cite.trails is False)
        if not node.is_passage or node.level < BODY or node.label or is_next_tag or is_apart:
            break
        waiting.append(node)
        if node.block.quoted or max(node.block.marks, default=0) > (0 if any(card.block.marks) else BOLD):
            card.runs_on += [each.block for each in waiting]
            for each in waiting:
                each.card = card
            waiting = []
