"""A brief as Markdown: each side's points, each with its source, its quotation and the answers to it."""

from collections.abc import Iterable, Iterator, Mapping

from engine.text.normalise import tidy
from engine.values import MODEL_DRAFTED, Side, Unit

HEADINGS: dict[Side, str] = {"pro": "For", "con": "Against"}
ESCAPED = str.maketrans({mark: f"\\{mark}" for mark in "\\`*_[]<>#|~"})


def write(motion: str, positions: Mapping[Side, str], units: Iterable[Unit]) -> str:
    """The units' sides are relative to `motion`. A drafted answer stands only under the point that it answers."""
    points = [unit for unit in units if unit.role == "point"]
    lines = [f"# {_plain(motion)}"]
    for side, heading in HEADINGS.items():
        lines += ["", f"## {heading}: {_plain(positions[side])}", ""]
        for point in points:
            if point.side == side and not (point.answers and point.source == MODEL_DRAFTED):
                lines += _entry(point, "- ")
                for answer in (unit for unit in points if point.key in unit.answers):
                    lines += _entry(answer, "  - Answer: ")
    return "\n".join(lines) + "\n"


def _entry(unit: Unit, bullet: str) -> Iterator[str]:
    yield f"{bullet}{_plain(unit.text)} *({_plain(unit.credit)})*"
    if unit.quote:
        yield f"{' ' * (bullet.index('-') + 2)}> {_plain(unit.quote)}"


def _plain(text: str) -> str:
    return tidy(text).translate(ESCAPED)
