"""A table's row as an entry."""

import math
import re
import unicodedata
from typing import Any, get_args

from engine.errors import Refusal
from engine.importers.addresses import as_link
from engine.importers.columns import Record
from engine.importers.entries import (
    LIMITS,
    MAX_CHARACTERS,
    MAX_PART,
    MAX_QUOTE,
    ROLES,
    Entry,
    Unusable,
    leading_sentences,
)
from engine.importers.stances import STANCES
from engine.names import STRATEGIES, quoted, slug
from engine.values import Part, Side

NUMBERED_STANCES: dict[float | None, Side] = {1: "pro", -1: "con"}
CODED = ("stance", "role", "quality", "frame", "appeal")  # full-width letters and digits mean the same in these
BLANKS = ("", "-", "n/a", "#n/a", "na", "nan", "null", "none")
UNRATED_CROWD_QUALITY = 0.75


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
