"""A file's row, or a command's options, as a unit that is not yet on a topic."""

import math
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, get_args

from engine.errors import Refusal
from engine.importers.addresses import as_link
from engine.importers.columns import Record
from engine.importers.stances import STANCES
from engine.names import STRATEGIES, quoted, slug
from engine.text.sentences import sentence_spans
from engine.values import Part, Role, Side, Strategy

MAX_CHARACTERS = 500
MAX_PART = 1200  # a part of an argument is a paragraph
MAX_QUOTE = 10_000
LIMITS = {
    **dict.fromkeys(("text", "question", "source", "citation", "label"), MAX_CHARACTERS),
    **{"topic": 600, "motion": 700},  # a motion's statement is a little longer than its wording
}
NUMBERED_STANCES: dict[float | None, Side] = {1: "pro", -1: "con"}
ROLES: dict[str, Role] = {"": "point", "point": "point", "premise": "point", "thesis": "thesis", "claim": "thesis"}
CODED = ("stance", "role", "quality", "frame", "appeal")  # full-width letters and digits mean the same in these
BLANKS = ("", "-", "n/a", "#n/a", "na", "nan", "null", "none")
UNRATED_CROWD_QUALITY = 0.75


class Unusable(Exception):
    """A row that is skipped. The message is the reason that the report gives."""


@dataclass(frozen=True, slots=True)
class Entry:
    """`side` is relative to the topic as typed. `key`, `answers` and `develops` use the file's names for rows."""

    topic: str
    side: Side
    text: str
    role: Role = "point"
    source: str = ""
    link: str = ""
    quality: float = 1.0
    motion: str = ""
    frame: str = ""
    appeal: Strategy | None = None
    question: str = ""
    key: str = ""
    answers: tuple[str, ...] = ()
    line: int = 0
    derived: bool = False
    crowd: bool = False
    agreement: float = 1.0  # how far a corpus's raters agreed on the stance
    quote: str = ""
    citation: str = ""
    develops: str = ""
    part: Part = ""
    label: str = ""
    is_marked: bool = False  # its author set it out as an argument, so it is not judged as a fragment
    left_out: str = ""  # why it is not imported unless a moderator puts it back


def by_argument(entries: Sequence[Entry]) -> list[Entry]:
    """Each point, followed by its development."""
    keys, parts = {entry.key for entry in entries if not entry.develops}, defaultdict(list)
    for entry in entries:
        parts[entry.develops if entry.develops in keys else ""].append(entry)
    return [each for point in parts.pop("", []) for each in (point, *parts.pop(point.key, []))]


def in_pieces(text: str, limit: int) -> Iterator[str]:
    """All of the text, cut between sentences where it can be, and else between words."""
    start = 0
    while rest := text[start : start + limit + 60]:
        piece = leading_sentences(rest, limit) or rest[:limit].rpartition(" ")[0] or rest[:limit]
        start += len(piece)
        yield from filter(None, [piece.strip()])


def leading_sentences(text: str, limit: int) -> str:
    """As many whole sentences as fit, which may be none."""
    if len(text) <= limit:
        return text
    return text[: max((end for _, end in sentence_spans(text[: limit + 50]) if end <= limit), default=0)]


def check_length(column: str, value: str) -> None:
    if len(value) > LIMITS[column]:
        raise Refusal(
            f"The {column} is too long: it has {len(value):,} characters and the limit is {LIMITS[column]}. "
            "Shorten it and try again."
        )


def from_record(record: Record, default_source: str, topic: str = "", side: Side | None = None) -> Entry:
    """`topic` and `side` are for a row that has none. Of a long text, the first sentences are kept."""
    if record.fault:
        raise Unusable(record.fault)

    def cell(column: str) -> str:
        value = record.cells.get(column, "")
        return unicodedata.normalize("NFKC", value) if column in CODED else value

    part: Any = slug(cell("part")) or "why" * bool(cell("develops"))
    if part not in get_args(Part):
        raise Unusable(f"the part is not one of: {', '.join(filter(None, get_args(Part)))}")
    if part not in ("", "reading") and not cell("develops"):
        raise Unusable("it is a part, but develops names no row")
    text = leading_sentences(cell("text"), MAX_PART if part else MAX_CHARACTERS)
    for column, limit in LIMITS.items():
        if len(cell(column)) > limit and not (column == "text" and text):
            raise Unusable(f"the {column} is too long (the limit is {limit} characters)")
    quote = cell("quote") or (cell("text") if text != cell("text") else "")
    topic = cell("topic") or cell("motion") or topic or record.title
    if cell("stance"):
        side = STANCES.get(slug(cell("stance"))) or NUMBERED_STANCES.get(_number(cell("stance")))
    if not cell("text"):
        raise Unusable("no text")
    if not slug(topic):
        raise Unusable("no topic")
    if side is None:
        raise Unusable("the stance is not pro/con, for/against or 1/-1")
    if slug(cell("role")) not in ROLES:
        raise Unusable("the role is not thesis or point")
    return Entry(
        topic=topic,
        side=side,
        text=text,
        role=ROLES[slug(cell("role"))],
        source=cell("source") or record.corpus or default_source,
        link=as_link(cell("link")) or as_link(cell("source")),
        quality=_quality(cell("quality"), record),
        motion=cell("motion") if slug(cell("motion")) and cell("motion") != topic else "",
        frame=slug(cell("frame")),
        appeal=STRATEGIES.get(slug(cell("appeal"))),
        question=cell("question"),
        key=cell("key"),
        answers=tuple(re.findall(r"[^\s,;]+", cell("answers"))),
        line=record.line,
        crowd=bool(record.corpus),
        agreement=1.0 if (agreement := _number(cell("agreement"))) is None else agreement,
        quote=leading_sentences(quote, MAX_QUOTE) or quote[:MAX_QUOTE],
        citation=cell("citation"),
        develops=cell("develops"),
        part=part,
        label=cell("label"),
        is_marked=bool(part or cell("label") or cell("citation")),
    )


def _number(cell: str) -> float | None:
    """As a spreadsheet may write it: 0,8 or 80%, or with a typeset minus."""
    try:
        number = float(re.sub("[−–]", "-", cell).replace(",", ".").removesuffix("%"))
    except ValueError:
        return None
    return number / (100 if cell.endswith("%") else 1) if math.isfinite(number) else None


def _quality(cell: str, record: Record) -> float:
    if cell.lower() in BLANKS:
        return UNRATED_CROWD_QUALITY if record.corpus else 1.0
    quality = _number(cell)
    if quality is None:
        raise Unusable("the quality is not a number")
    if not 0 <= quality <= 1:
        # On another scale a 1 would be the worst mark, so no row of this file can be trusted.
        raise Refusal(
            f"The quality on line {record.line} is {quoted(cell)}, but quality runs from 0 to 1. "
            "Rescale that column or remove it."
        )
    return quality
