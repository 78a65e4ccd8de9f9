"""A brief as a file."""

from collections.abc import Callable
from typing import Any

from bot.services.messages import BriefResult, BriefUnit
from engine.importers import prep_sheet
from engine.importers.maps import argdown, kialo
from engine.values import Side, Unit

Write = Callable[[str, dict[Side, str], list[Unit]], str | bytes]
# By the file's suffix.
FORMATS: dict[str, tuple[str, Write]] = {
    "md": ("Markdown", prep_sheet.markdown),
    "docx": ("Word", prep_sheet.word),
    "txt": ("Kialo", kialo.write),
    "argdown": ("Argdown", argdown.write),
}


def exported(brief: BriefResult, suffix: str) -> bytes:
    units = [_unit(listed) for listed in brief.units]
    written = FORMATS[suffix][1](brief.motion, {"pro": brief.positions.pro, "con": brief.positions.con}, units)
    return written.encode() if isinstance(written, str) else written


def _unit(listed: BriefUnit) -> Unit:
    # Back to the source from which `Unit.credit` gives this credit again.
    source = listed.source.removeprefix("unverified").strip().removeprefix("(").removesuffix(")")
    fields: dict[str, Any] = dict(listed) | {
        "answers": tuple(listed.answers),
        "source": source,
        "develops": listed.develops or "",
    }
    return Unit(topic="", **fields)
