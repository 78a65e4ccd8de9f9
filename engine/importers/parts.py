"""What the parts of an argument are called in the files that we write, and read back."""

from collections.abc import Iterable
from dataclasses import replace

from engine.importers.entries import Entry
from engine.importers.placing import DERIVED
from engine.values import MODEL_DRAFTED, MODEL_WRITTEN, WRITTEN_FOR_YOU, Part, Unit

THESIS, QUESTION = "Thesis", "Question to ask"
NAMES: dict[Part, str] = {
    "why": "Why",
    "example": "Example",
    "evidence": "Evidence",
    "matters": "Why it matters",
    "moving": "To move them",
    "objection": "They will say",
    "answer": "Our answer",
    "opening": "Opening",
    "weighing": "Weighing",
    "close": "Close",
    "reading": "Further reading",
}
MOVING: dict[Part, str] = {"opening": "Moving opening", "close": "Moving close"}
KINDS: dict[str, Part] = {name: part for names in (NAMES, MOVING) for part, name in names.items()} | {THESIS: ""}
BY_MODEL = (MODEL_WRITTEN, MODEL_DRAFTED, WRITTEN_FOR_YOU)


def kind_of(unit: Unit) -> str:
    """Empty for a point."""
    if unit.part:
        return (MOVING if unit.appeal == "pathos" and unit.part in MOVING else NAMES)[unit.part]
    return THESIS if unit.role == "thesis" else ""


def as_kind(entry: Entry, kind: str) -> Entry:
    is_of_thesis = kind == THESIS or KINDS[kind] in ("opening", "weighing", "close")
    appeal = "pathos" if kind in (*MOVING.values(), NAMES["moving"]) else "logos" if KINDS[kind] in MOVING else None
    return replace(entry, part=KINDS[kind], role="thesis" if is_of_thesis else "point", appeal=appeal)  # type: ignore[arg-type]


def worth_writing(units: Iterable[Unit]) -> list[Unit]:
    """A thesis that only restates the motion is left out, and so is a quote that only repeats its point."""
    return [
        replace(unit, quote="") if not unit.part and unit.quote == unit.text.removesuffix(".") else unit
        for unit in units
        if unit.source != DERIVED
    ]
