"""A document cut into stretches, each on one motion and under one side's heading."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from engine.importers.documents import headings
from engine.importers.documents.blocks import BODY, ITEM, Block, Cell
from engine.importers.documents.citations import cite_line
from engine.names import slug
from engine.text.sentences import ends_sentence, sentences
from engine.values import Side

OPENING_BLOCKS = 12  # within which a motion needs no heading or label
TAG_LEVEL = 4  # where debaters' card-cutting templates keep their tags
NOTHING = Block("")


@dataclass(frozen=True)
class Camp:
    """What a heading says of the side under it. With a `heading`, that is its side on `subject` and not the motion."""

    side: Side
    heading: str = ""
    subject: str = ""


@dataclass
class Section:
    motion: str
    camp: Camp | None
    rebuts: bool  # whether its headings are the other side's points
    blocks: list[Block] = field(default_factory=list)


def sections(blocks: Sequence[Block], filename: str) -> list[Section]:
    blocks = list(_by_column(blocks))
    stated = _motions(blocks)
    starts = [_with_headings_above(blocks, at) for at in list(stated)[1:]]
    rebuts = headings.names_rebuttals(f"{filename} {blocks[0].text if blocks and blocks[0].is_heading else ''}")
    found: list[Section] = []
    for start, end, (motion, side) in zip(
        [0, *starts], [*starts, len(blocks)], stated.values() or [("", None)], strict=True
    ):
        own = [_after_motion(blocks[at]) if at in stated else blocks[at] for at in range(start, end)]
        own = [block for block in own if block.text and headings.labelled(block.text) != ("motion", len(block.text))]
        found += _by_side(
            own, Section(motion, Camp(side) if side else None, rebuts), not headings.side_in_name(filename)
        )
    return [section for section in found if section.blocks]


def _by_column(blocks: Sequence[Block]) -> Iterator[Block]:
    """A table with a column for each side is read one column after the other, and one of claims row by row."""
    for table, group in groupby(blocks, key=lambda block: block.cell and block.cell[0]):
        cells = [(block.cell or (0, 0, 0), block) for block in group]
        top = {place[2]: block.text for place, block in cells if place[1] == cells[0][0][1]}
        named = {column: headings.side_named(text) or headings.leaning_of(text) for column, text in top.items()}
        if table is not None and len(set(named.values()) - {None}) > 1:
            cells.sort(key=lambda cell: (bool(named.get(cell[0][2])), cell[0][2]))
        elif table is not None and any(slug(text) in headings.CLAIM_LABELS for text in top.values()):
            yield from _by_row([cell for cell in cells if cell[0][1] != cells[0][0][1]], top)
            continue
        yield from (block for _, block in cells)


def _by_row(cells: list[tuple[Cell, Block]], top: dict[int, str]) -> Iterator[Block]:
    """A row's side comes first, then its claim, then each other cell under the label that heads its column."""
    claim = next(column for column, text in top.items() if slug(text) in headings.CLAIM_LABELS)
    for _, row in groupby(cells, key=lambda cell: cell[0][1]):
        ranked = [
            (0 if headings.side_named(block.text) else 1 + (place[2] != claim), place[2], block) for place, block in row
        ]
        for rank, column, block in sorted(ranked, key=lambda each: each[0]):
            header = top.get(column, "")
            label = f"{header}: " if rank == 2 and headings.labelled(header)[0] else ""
            links = tuple((at + len(label), link) for at, link in block.links)
            level = (BODY, ITEM, ITEM + 1)[rank]
            if not block.text.isdigit():  # the row's number
                yield replace(
                    block, text=label + block.text, marks=bytes(len(label)) + block.marks, links=links, level=level
                )


def _motions(blocks: Sequence[Block]) -> dict[int, tuple[str, Side | None]]:
    """Where each motion is stated. One that is announced counts before a title that reads like one."""
    announced: dict[int, tuple[str, Side | None]] = {}
    titled: dict[int, tuple[str, Side | None]] = {}
    for at, block in enumerate(blocks):
        above, below = blocks[at - 1] if at else NOTHING, blocks[at + 1] if at + 1 < len(blocks) else NOTHING
        label, start = headings.labelled(above.text)
        text = f"Motion: {block.text}" if label in headings.MOTION_LABELS and start == len(above.text) else block.text
        label = headings.labelled(text)[0]
        heads_sides = bool(headings.side_named(below.text))
        is_title = block.is_heading or not ends_sentence(text)
        motion, side = headings.motion_in(text, is_title=False)
        is_sure = heads_sides or label in headings.MOTION_LABELS - {"topic"} or (is_title and not block.is_item)
        if motion and (is_sure if announced else is_sure or at < OPENING_BLOCKS):
            if not announced or heads_sides or (motion.count(" ") > 1 and not cite_line(below) and not side):
                announced[at] = sentences(motion)[0], side
        elif (
            is_title
            and (heads_sides or not at)
            and len(sentences(text)) == 1
            and not (at and headings.labelled(text)[0])
        ):
            motion, side = headings.motion_in(text, is_title=True)
            titled |= {at: (motion, side)} if motion else {}
    if announced and min(announced) < OPENING_BLOCKS:
        titled = {at: motion for at, motion in titled.items() if at > min(announced)}
    return dict(sorted((announced | titled).items()))


def _after_motion(block: Block) -> Block:
    """What a paragraph goes on to say after it has stated the motion."""
    first, *others = sentences(headings.motion_in(block.text, is_title=True)[0] or block.text)
    return block.cut(block.text.find(first) + len(first)) if others else NOTHING


def _with_headings_above(blocks: Sequence[Block], at: int) -> int:
    return at - 1 if blocks[at - 1].is_heading and blocks[at - 1].level < blocks[at].level else at


def _by_side(blocks: Sequence[Block], whole: Section, may_be_two_sided: bool) -> Iterator[Section]:
    """A side's heading holds until the next, or until a heading of its own rank."""
    camps = _named_camps(blocks)
    if len(set(camps.values())) < 2 and may_be_two_sided:
        camps |= _leaning_camps(blocks, camps)
    opened: list[tuple[int, Section]] = [(-1, whole)]
    section = replace(whole, blocks=[])
    for at, block in enumerate(blocks):
        is_closed = at in camps and opened[-1][0] == BODY
        while len(opened) > 1 and (is_closed or block.level <= opened[-1][0] < BODY):
            opened.pop()
            is_closed = False
            yield section
            section = replace(opened[-1][1], blocks=[])
        label, start = headings.labelled(block.text)
        if at in camps:
            yield section
            rebuts = section.rebuts or headings.names_rebuttals(block.text)
            section = replace(section, camp=camps[at], rebuts=rebuts, blocks=[])
            # The title of a file holds for all of it.
            opened.append((block.level if len(camps) > 1 or at else -1, section))
            if headings.side_named(label) and not block.is_heading and block.text[start:]:
                section.blocks.append(replace(block.cut(start), level=min(block.level, BODY - 1)))
        else:
            section.blocks.append(block)
    yield section


def _is_heading(block: Block) -> bool:
    return block.is_heading or (block.words <= headings.LONGEST_SIDE_HEADING and not ends_sentence(block.text))


def _named_camps(blocks: Sequence[Block]) -> dict[int, Camp]:
    camps = {}
    for at, block in enumerate(blocks):
        label = headings.labelled(block.text)[0]  # "The proposition: ..." states a motion
        side = headings.side_named(block.text) or (None if label.startswith("the-") else headings.side_named(label))
        is_tag = block.level >= TAG_LEVEL and at + 1 < len(blocks) and cite_line(blocks[at + 1])
        if not side and _is_heading(block) and not is_tag and not block.is_item:
            side = headings.side_of_heading(block.text, is_title=block.line == 1)
        if side:
            camps[at] = Camp(side)
    return camps


def _leaning_camps(blocks: Sequence[Block], named: dict[int, Camp]) -> dict[int, Camp]:
    """Headings that come as a pair: for and against a subject, or for two rivals."""
    by_level: defaultdict[int, dict[int, Camp]] = defaultdict(dict)
    for at, block in enumerate(blocks):
        if at not in named and _is_heading(block) and (leaning := headings.leaning_of(block.text)):
            by_level[block.level][at] = Camp(leaning[0], block.text.rstrip(":"), leaning[1])
    for level, camps in sorted(by_level.items()):
        sides = {camp.side for camp in camps.values()} | {
            camp.side for at, camp in named.items() if blocks[at].level == level
        }
        rivals = {camp.subject for camp in camps.values() if "for" in camp.heading.lower().split()}
        if len(sides) == 2 or (not named and len(rivals) == len({camp.subject for camp in camps.values()}) == 2):
            return camps
    return {}
