"""Which column of a table holds what, and its rows by those names."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from engine.errors import Refusal
from engine.importers.documents import headings
from engine.importers.tables import HEADER_WITHIN, Row, Sheet
from engine.names import slug
from engine.text.normalise import tidy
from engine.values import Side

COLUMNS = (
    *("topic", "stance", "text", "role", "source", "quality"),
    *("link", "frame", "appeal", "question", "key", "answers", "motion", "quote", "citation"),
    *("develops", "part", "label"),
)
# For each column, the headers that may stand for it. The first one present is read.
HEADERS = {name: (name,) for name in COLUMNS} | {
    "topic": ("topic", "motion", "resolution"),
    "stance": ("stance", "side", "stance-wa", "position", "bench", "pro-con", "for-against", "gov-opp", "aff-neg"),
    "text": ("text", "argument", "key-point", "point", "claim", "contention", "tag", "arguments", "points", "reason"),
    "motion": ("motion", "resolution"),
    "quality": ("quality", "wa"),
    "link": ("link", "url"),
    "quote": ("quote", "quotation", "evidence"),
    "citation": ("citation", "cite"),
    "agreement": ("stance-wa-conf",),
}
REQUIRED = ("topic", "stance", "text")
CORPORA = {"IBM-Rank-30k": {"argument", "wa", "stance-wa"}, "ArgKP": {"arg-id", "argument"}}
# A cell that already looks escaped is escaped again, so that importing takes off exactly what exporting put on.
FORMULA = re.compile("'*[=+\\-@＝＋－＠]")
LONGEST_HEADER = 40


@dataclass(frozen=True, slots=True)
class Record:
    """One row, by column. `corpus` names the crowd corpus whose headers it has, and `fault` why it is unreadable."""

    line: int
    cells: Mapping[str, str]
    corpus: str = ""
    fault: str = ""
    title: str = ""  # the motion that stands above the table


@dataclass(frozen=True)
class Header:
    """`sides` has the columns that each hold one side's points."""

    row: Row
    places: Mapping[str, int]
    sides: Mapping[int, Side]
    corpus: str

    @staticmethod
    def of(row: Row) -> "Header":
        places, corpus = layout(row.cells)
        sides = {place: side for place, cell in enumerate(row.cells) if cell and (side := headings.side_named(cell))}
        is_by_side = len(set(sides.values())) > 1 and not {"stance", "text"} <= places.keys()
        return Header(row, places, sides if is_by_side else {}, corpus)

    @property
    def missing(self) -> tuple[str, ...]:
        present = {*self.places, *(("stance", "text") if self.sides else ())}
        return tuple(column for column in REQUIRED if column not in present)

    @property
    def is_whole(self) -> bool:
        return self.missing in ((), ("topic",))

    def check(self) -> None:
        if self.missing == ("stance", "text"):
            raise Refusal(f"{headings.MOTION_LIST} If it does hold some, head their columns stance and text.")
        if "text" in self.missing:
            raise Refusal(
                f"That file has no column for: {', '.join(self.missing)}. Start it with the header row "
                "topic,stance,text and give each unit a row."
            )
        names = [slug(name) for name in self.row.cells]
        for column, place in self.places.items():
            if names.count(names[place]) > 1:
                raise Refusal(f"The header on line {self.row.line} has two {column} columns. Remove or rename one.")


def score(cells: list[str]) -> tuple[bool, bool, int]:
    """Higher for a line that is more surely the header."""
    header = Header.of(Row(0, cells))
    return "text" not in header.missing, header.is_whole, 0 if header.is_whole else -len(header.missing)


def layout(headers: Sequence[str]) -> tuple[dict[str, int], str]:
    """Where each known column is, and which corpus has these headers."""
    names = [slug(header) for header in headers]
    found = {column: [names.index(name) for name in known if name in names] for column, known in HEADERS.items()}
    corpus = next((corpus for corpus, own in CORPORA.items() if own <= set(names)), "")
    return {column: places[0] for column, places in found.items() if places}, corpus


def header_of(sheet: Sheet) -> Header:
    return Header.of(max(sheet.rows[:HEADER_WITHIN], key=lambda row: score(row.cells)))


def json_record(row: Row) -> Record:
    places, corpus = layout(row.names or [])
    cells = {column: tidy(row.cells[place]) for column, place in places.items()}
    return (
        Record(row.line, cells, corpus) if cells.get("text") or not row.fault else Record(row.line, {}, fault=row.fault)
    )


def records(sheet: Sheet) -> Iterator[Record]:
    """A sheet may hold several tables, each under its own motion and header."""
    header, side = header_of(sheet), headings.side_named(sheet.name)
    header.check()
    title = headings.motion_in(sheet.name, is_title=False)[0]
    merged: dict[str, str] = {}
    for row, below in zip(sheet.rows, [*sheet.rows[1:], None], strict=True):
        is_above = row.line < header.row.line
        if motion := _title(row, below, is_above):
            title, merged = motion, {}
        elif not is_above and (_is_header(row) or row.cells == header.row.cells):
            header = Header.of(row)
            header.check()
        elif is_above:
            continue
        elif fault := sheet.overflow(row, header.row.cells):
            yield Record(row.line, {}, fault=fault)
        else:
            cells = {column: _cell(row, place) for column, place in header.places.items() if place < len(row.cells)}
            if (header.sides or not sheet.delimiter) and "topic" in cells:  # as under a merged cell
                merged = ({} if cells["topic"] else merged) | {
                    name: cells[name] for name in ("topic", "motion") if cells.get(name)
                }
                cells |= merged
            if side:
                cells.setdefault("stance", side)
            texts = {place: {"stance": own, "text": _cell(row, place)} for place, own in header.sides.items()}
            for place, own in texts.items() or [(header.places["text"], {})]:
                if own.get("text") != "":
                    linked = _link(row, header, place)
                    yield Record(row.line, cells | own | linked, header.corpus, title=title)


def _is_header(row: Row) -> bool:
    return max(map(len, row.cells)) <= LONGEST_HEADER and len(row.filled) > 1 and Header.of(row).is_whole


def _title(row: Row, below: Row | None, is_above: bool) -> str:
    """The motion that a row states for the rows under it."""
    filled = row.filled
    is_labelled = len(filled) == 2 and slug(filled[0]) in headings.MOTION_LABELS and filled[0].rstrip().endswith(":")
    if not (is_above or is_labelled or len(filled) == 1):
        return ""
    text = (" " if is_labelled else ", ").join(map(tidy, filled))
    is_title = is_above or bool(below and _is_header(below))
    is_stated = is_title or headings.labelled(text)[0] in headings.MOTION_LABELS
    return headings.motion_in(text, is_title)[0] if is_stated else ""


def _link(row: Row, header: Header, text: int) -> dict[str, str]:
    """The address behind the link's cell, or else behind the source or the text, if the row gives none."""
    if not row.links:
        return {}
    own = header.places.get("link", len(row.cells))
    others = (
        () if _cell(row, own) else (*(header.places.get(name, -1) for name in ("source", "citation", "quote")), text)
    )
    return next(({"link": row.links[place]} for place in (own, *others) if place in row.links), {})


def _cell(row: Row, place: int) -> str:
    cell = tidy(row.cells[place]) if place < len(row.cells) else ""
    return cell.removeprefix("'") if FORMULA.match(cell) else cell
