"""A brief as a Word file of evidence cards: each point as a tag, then its citation and its quotation."""

import io
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from engine.loading import deferred
from engine.text.normalise import tidy
from engine.values import Side, Unit

if TYPE_CHECKING:
    import docx
else:
    docx = deferred("docx")

HEADINGS: dict[Side, str] = {"pro": "For", "con": "Against"}
NOT_XML = dict.fromkeys((0xFFFE, 0xFFFF))
TAG_LEVEL = 4  # where debaters' card-cutting templates keep their tags
NOTE_STYLE = "Caption"


def write(motion: str, positions: Mapping[Side, str], units: Iterable[Unit]) -> bytes:
    """The units' sides are relative to `motion`. Theses are left out, since the positions head the two parts."""
    points = {unit.key: unit for unit in units if unit.role == "point"}
    document = docx.Document()
    document.core_properties.author = document.core_properties.comments = ""
    document.add_heading(_clean(f"Motion: {motion}"), 0)
    for side, heading in HEADINGS.items():
        document.add_heading(_clean(f"{heading}: {positions[side]}"), 1)
        for unit in (unit for unit in points.values() if unit.side == side):
            document.add_heading(_clean(unit.text), TAG_LEVEL)
            if unit.citation or unit.link:
                document.add_paragraph().add_run(_clean(f"{unit.citation} {unit.link}")).bold = True
            else:
                document.add_paragraph(_clean(f"Source: {unit.credit}"), NOTE_STYLE)
            if unit.quote:
                document.add_paragraph(_clean(unit.quote), "Quote")
            for answered in (points[key] for key in unit.answers if key in points):
                document.add_paragraph(_clean(f"Answers: {answered.text}"), NOTE_STYLE)
    saved = io.BytesIO()
    document.save(saved)
    return saved.getvalue()


def _clean(text: str) -> str:
    return tidy(text).translate(NOT_XML)
