"""A brief as a prep sheet: each side's arguments, what answers what, and the questions to ask."""

from bot.chat import render
from bot.chat.render import Reply, escape
from bot.services.messages import BriefResult, BriefUnit
from engine.text.sentences import sentences
from engine.values import MODEL_DRAFTED, MODEL_WRITTEN, Side

SIDES: dict[Side, str] = {"pro": "For", "con": "Against"}
ROOM_A_SIDE = 2500  # characters of points; the exports hold them all
BY_MODEL = (MODEL_WRITTEN, MODEL_DRAFTED)


def brief(result: BriefResult) -> Reply:
    fields = [
        (f"{word}: {render.clip(result.positions.of(side), 240)}", _points(result, side))
        for side, word in SIDES.items()
    ]
    fields.append(("Note", escape("\n".join(result.notes))))
    credits = "; ".join(source for source in BY_MODEL if any(unit.source == source for unit in result.units))
    footer = f"Points with no source are {credits}. " if credits else ""
    return render.card("Prep sheet", fields=fields, footer=f"{footer}The exports hold each argument in full.")


def _points(result: BriefResult, side: Side) -> str:
    points = [
        unit
        for unit in result.units
        if (unit.side, unit.role, unit.develops) == (side, "point", None)
        if not (unit.answers and unit.source == MODEL_DRAFTED)
    ]
    # The club's own first, then whole arguments.
    points.sort(key=lambda unit: (unit.source in BY_MODEL, not unit.label, unit.appeal))
    shown: list[str] = []
    for point in points:
        entry = _entry(result, point)
        if sum(map(len, shown)) + len(entry) > ROOM_A_SIDE:
            return "\n".join([*shown, f"And {len(points) - len(shown)} more."])
        shown.append(entry)
    return "\n".join(shown) or "No points yet."


def _entry(result: BriefResult, point: BriefUnit) -> str:
    lines = [f"- {f'**{escape(point.label.capitalize())}.** ' if point.label else ''}{_said(point)}"]
    if cited := [unit.citation for unit in result.units if unit.develops == point.key and unit.citation]:
        lines.append(f"  - Evidence: {render.brief('; '.join(dict.fromkeys(cited)), 160)}")
    if reply := _answer_to(result, point):
        lines.append(f"  - They reply: {_said(reply)}")
        if answer := _answer_to(result, reply):
            lines.append(f"  - Answer: {render.brief(' '.join(sentences(answer.text)[:2]), 170)}")
    if point.question:
        lines.append(f"  - Ask: {escape(point.question)}")
    return "\n".join(lines)


def _answer_to(result: BriefResult, point: BriefUnit) -> BriefUnit | None:
    return next((unit for unit in result.units if point.key in unit.answers), None)


def _said(unit: BriefUnit) -> str:
    return escape(unit.text) + ("" if unit.source in BY_MODEL else f" *({render.brief(unit.source, 80)})*")
