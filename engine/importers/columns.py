"""Which column of a table holds what, and its rows by those names."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from engine.errors import Refusal
from engine.importers.documents import headings
from engine.names import slug
from engine.text.normalise import tidy
from engine.values import Side

COLUMNS = (
    *("topic", "stance", "text", "role", "source", "quality"),
    *("link", "frame", "appeal", "question", "key", "answers", "motion", "quote", "citation"),
)
# For each column, the headers that may stand for it. The first one present is read.
HEADERS = {name: (name,) for name in COLUMNS} | {
    "topic": ("topic", "motion", "resolution"),
    "stance": ("stance", "side", "stance-wa", "position", "bench", "pro-con", "for-against", "gov-opp", "aff-neg"),
    "text": ("text", "argument", "key-point", "point", "claim", "contention", "tag", "arguments", "points"),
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

Row = tuple[int, list[str]]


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
    """`sides` has the columns that each hold one side's points. `side` and `title` come from above the header."""

    line: int = 0
    names: Sequence[str] = ()
    places: Mapping[str, int] = field(default_factory=dict)
    sides: Mapping[int, Side] = field(default_factory=dict)
    corpus: str = ""
    title: str = ""
    side: Side | None = None

    @property
    def missing(self) -> tuple[str, ...]:
        present = {*self.places, *(("stance", "text") if self.sides else ())}
        return tuple(column for column in REQUIRED if column not in present)

    @property
    def rank(self) -> tuple[bool, int]:
        """Lower for a line that is more surely the header."""
        return "text" in self.missing, len(self.missing)


def layout(headers: Sequence[str]) -> tuple[dict[str, int], str]:
    """Where each known column is, and which corpus has these headers."""
    names = [slug(header) for header in headers]
    found = {column: [names.index(name) for name in known if name in names] for column, known in HEADERS.items()}
    corpus = next((corpus for corpus, own in CORPORA.items() if own <= set(names)), "")
    return {column: places[0] for column, places in found.items() if places}, corpus


def find_header(top: Sequence[Row], sheet_name: str = "") -> Header:
    best, title = Header(), headings.motion_in(sheet_name, is_title=False)[0]
    for line, cells in top:
        places, corpus = layout(cells)
        sides = {place: side for place, cell in enumerate(cells) if (side := headings.side_named(cell))}
        if len(set(sides.values())) < 2 or {"stance", "text"} <= places.keys():
            sides = {}
        header = Header(line, cells, places, sides, corpus, title, headings.side_named(sheet_name))
        best = min(best, header, key=lambda each: each.rank)
        if not best.missing:
            break
        title = title or headings.motion_in(", ".join(filter(None, map(tidy, cells))), is_title=True)[0]
    return best


def records(header: Header, rows: Iterable[Row], delimiter: str = "", fills_down: bool = False) -> Iterator[Record]:
    """With `fills_down` an empty topic is the one above it, as under a merged cell."""
    _check(header)
    above = ""
    for line, row in rows:
        if any(cell.strip() for cell in row[len(header.names) :]):
            yield Record(line, {}, fault=f'more cells than headers (put text that holds "{delimiter}" in quotes)')
        elif row != header.names:
            cells = {column: _cell(row, place) for column, place in header.places.items() if place < len(row)}
            if (fills_down or header.sides) and "topic" in cells:
                above = cells["topic"] = cells["topic"] or above
            if header.side:
                cells.setdefault("stance", header.side)
            by_side = [{"stance": side, "text": _cell(row, place)} for place, side in header.sides.items()]
            for own in [each for each in by_side if each["text"]] if header.sides else [{}]:
                yield Record(line, cells | own, header.corpus, title=header.title)


def _check(header: Header) -> None:
    if header.missing == ("stance", "text"):
        raise Refusal(f"{headings.MOTION_LIST} If it does hold some, head their columns stance and text.")
    if "text" in header.missing:
        raise Refusal(
            f"That file has no column for: {', '.join(header.missing)}. Start it with the header row "
            "topic,stance,text and give each unit a row."
        )
    names = [slug(name) for name in header.names]
    for column, place in header.places.items():
        if names.count(names[place]) > 1:
            raise Refusal(f"The header on line {header.line} has two {column} columns. Remove or rename one.")


def _cell(row: Sequence[str], place: int) -> str:
    cell = tidy(row[place]) if place < len(row) else ""
    return cell.removeprefix("'") if FORMULA.match(cell) else cell
