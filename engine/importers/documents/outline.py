"""From a document's blocks to the arguments that its author marked, and the prose that is left. Needs no model."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from engine.importers.documents import headings
from engine.importers.documents.arguments import Arguments
from engine.importers.documents.blocks import BODY, BOLD, Block
from engine.importers.documents.cards import Node, tree
from engine.importers.documents.citations import Cite
from engine.importers.documents.sections import Camp, Section, sections
from engine.importers.documents.spoken import stands_alone
from engine.importers.entries import Entry
from engine.text.sentences import ends_sentence, sentences
from engine.text.words import words
from engine.values import Side

HEADING, NOTE, LOOSE = "a heading", "a note or a reference", "under no argument"
SHORTEST_HEADING_CLAIM = 4  # words
MOSTLY, FEW_PARAGRAPHS = 0.5, 5


@dataclass
class Stretch:
    """What one section holds. Its entries have no topic yet, and are "pro" if they are on the section's own side."""

    motion: str
    camp: Camp | None
    entries: list[Entry] = field(default_factory=list)
    prose: list[Node] = field(default_factory=list)


@dataclass(frozen=True)
class Outline:
    """`side` is that of the whole file, if it has one. `credit` is for whatever has no citation of its own."""

    stretches: list[Stretch]
    side: Side | None = None
    credit: Cite = Cite()
    is_ours: bool = False  # a prep sheet, whose entries have their sides on the motion


def outline(blocks: Sequence[Block], filename: str = "", side: Side | None = None, credit: Cite = Cite()) -> Outline:  # noqa: B008
    headings.refuse_motion_list([block.text for block in blocks])
    found = sections(blocks, filename)
    side = side or headings.side_in_name(filename)
    trees = [tree(section.blocks) for section in found]
    total = sum(block.words for section in found for block in section.blocks)
    is_sided = sum(block.words for each in found if each.camp for block in each.blocks) >= MOSTLY * total
    is_structured = sum(_marked_words(node) for nodes in trees for node in nodes) >= MOSTLY * total
    stretches = []
    for section, nodes in zip(found, trees, strict=True):
        reader = _Reader(section, is_case=bool(side or section.camp or is_sided or is_structured))
        reader.read(nodes)
        loose = reader.loose
        if section.camp and is_sided and _is_list(loose) and not reader.arguments.has_points:
            for node in loose:
                reader.arguments.add(node)
            loose = []
        camp = section.camp if is_sided or reader.arguments.has_points else None
        stretches.append((Stretch(section.motion, camp, reader.arguments.entries, loose), reader))
    has_points = any(reader.arguments.has_points for _, reader in stretches)
    if has_points and sum(node.block.words for stretch, _ in stretches for node in stretch.prose) < MOSTLY * total:
        for stretch, reader in stretches:
            for node in stretch.prose:
                reader.arguments.leave_out(node, LOOSE)
            stretch.prose = []
    return Outline([stretch for stretch, _ in stretches], side, credit)


def _is_list(nodes: Sequence[Node]) -> bool:
    """Whether paragraphs are one point each, and not prose that runs on."""
    is_short = all(len(sentences(node.block.text)) <= 2 for node in nodes)
    leaning = sum(not stands_alone(node.block.text) for node in nodes)
    return all(node.block.cell for node in nodes) or (
        is_short and (len(nodes) <= FEW_PARAGRAPHS or 10 * leaning < len(nodes))
    )


def _marked_words(node: Node) -> int:
    """How many words stand in what only a case has: cards, contentions, and claims in bold."""
    is_bold_claim = node.is_head and node.block.marked_opening and not node.block.is_heading and node.block.is_item
    if node.cite or node.label in headings.CLAIM_LABELS or is_bold_claim or (node.is_head and _heads_card(node)):
        # Plain paragraphs run on under anything, so only the first few count.
        plain = [each for each in node.walk() if each.level == BODY and not (each.cite or any(each.block.marks))]
        whole = sum(block.words for each in node.walk() for block in (each.block, *each.runs_on))
        return whole - sum(each.block.words for each in plain[FEW_PARAGRAPHS:] if not node.label)
    return sum(map(_marked_words, node.children))


def _heads_card(node: Node) -> bool:
    return any(child.cite and child.is_passage and child.level == BODY for child in node.children[:1])


class _Reader:
    """Decides which nodes are arguments. In a document that is no case, all of them are prose."""

    def __init__(self, section: Section, is_case: bool) -> None:
        self.section, self.is_case = section, is_case
        self.arguments = Arguments()
        self.loose: list[Node] = []

    def read(self, nodes: Sequence[Node], rebuts: bool = False) -> None:
        for node in nodes:
            block, label = node.block, node.label
            if label in headings.NOTE_LABELS or label in headings.BACK_MATTER:
                for each in node.walk():
                    self.arguments.leave_out(each, NOTE)
            elif not self.is_case:
                self.loose += [node] * bool(block.text)
                self.read(node.children)
            elif label in headings.PART_LABELS and self.arguments.has_points and not self._is_rebuttals(node):
                self.arguments.develop_last(node)
            elif label not in headings.THEIR_LABELS and self._is_section(node):
                self.arguments.leave_out(node, HEADING)
                self.read(node.children, rebuts or self._is_rebuttals(node))
            elif label in headings.THEIR_LABELS or self._is_theirs(node, rebuts):
                self.arguments.add_theirs(node)
            elif node.is_head or node.level < BODY or node.cite or max(block.marks, default=0) > BOLD:
                self.arguments.add(node)
            else:
                self.loose.append(node)

    def _is_rebuttals(self, node: Node) -> bool:
        return node.block.is_heading and (node.label == "rebuttal" or headings.names_rebuttals(node.block.text))

    def _is_theirs(self, node: Node, rebuts: bool) -> bool:
        is_claim = (node.is_head or node.children) and not _heads_card(node) and node.label not in headings.CLAIM_LABELS
        return bool((rebuts or self.section.rebuts) and is_claim)

    def _is_section(self, node: Node) -> bool:
        """Whether it only names or gathers what is under it."""
        text, said = node.block.text, words(node.block.text)
        if not node.is_head or node.label in headings.CLAIM_LABELS and (text or not _gathers(node)):
            return False
        if not text:
            return True
        if _heads_card(node) or node.cite or node.block.is_item:
            return node.block.is_item and len(said) < SHORTEST_HEADING_CLAIM and _gathers(node)
        if ends_sentence(text) and not text.endswith("?"):
            return False
        if node.block.line == 1 or text.endswith((":", "?")) and not node.is_title or self._is_rebuttals(node):
            return True
        is_name = len(said) < SHORTEST_HEADING_CLAIM or not {"arguments", "points", "reasons"}.isdisjoint(said)
        if node.block.is_heading or not node.block.marked_opening:
            paragraphs = [child for child in node.children if child.level == BODY]
            is_argued = self.section.camp or any(max(child.block.marks, default=0) > BOLD for child in paragraphs)
            is_developed = paragraphs and is_argued and not any(child.block.is_item for child in node.children)
            return (is_name and not is_developed) or _gathers(node)
        return is_name and (not node.children or _gathers(node))


def _gathers(node: Node) -> bool:
    """Whether what is directly under it are claims with a development of their own."""
    return any(_claims(node))


def _claims(node: Node) -> Iterator[Node]:
    for child in node.children:
        is_claim = (
            child.is_head and child.label not in headings.PART_LABELS and child.label not in headings.THEIR_LABELS
        )
        if is_claim and (child.children or child.label in headings.CLAIM_LABELS):
            yield child
