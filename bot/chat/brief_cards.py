"""How a brief and a case read, without their buttons."""

from bot.chat import render
from bot.chat.render import Reply, escape
from bot.services.messages import ArgueResult, BriefResult, BriefUnit, Source
from engine.values import MODEL_DRAFTED, Side

SIDES: dict[Side, str] = {"pro": "For", "con": "Against"}
ROLES = {"thesis": "Thesis", "pro": "Point", "con": "Concession"}
ROOM_A_SIDE = 2000  # characters of points; the exports hold them all
LONGEST_QUOTE = 600


def brief(result: BriefResult) -> Reply:
    fields = [
        (f"{word}: {render.clip(result.positions.of(side), 240)}", _points(result, side))
        for side, word in SIDES.items()
    ]
    fields.append(("Note", escape("\n".join(result.notes))))
    return render.card("A brief", render.brief(result.motion, 600), fields)


def sources(result: ArgueResult) -> Reply:
    fields = [(f"{number}. {ROLES[unit.role]}", _sourced(unit)) for number, unit in enumerate(result.units, 1)]
    return render.card("Sources", "Each sentence of the case, as it stands in the pool.", fields)


def _sourced(unit: Source) -> str:
    quotation = f"\n> {render.brief(unit.quote, LONGEST_QUOTE)}" if unit.quote else ""
    return f"{escape(unit.text)}\nSource: {escape(unit.source)}{quotation}"


def _points(result: BriefResult, side: Side) -> str:
    points = [unit for unit in result.units if unit.role == "point"]
    drafted_answers = [unit for unit in points if unit.answers and unit.source == MODEL_DRAFTED]
    entries = [
        "\n".join(
            [_line("-", point), *(_line("  - Answer:", one) for one in drafted_answers if point.key in one.answers)]
        )
        for point in points
        if point.side == side and point not in drafted_answers
    ]
    shown: list[str] = []
    for entry in entries:
        if sum(map(len, shown)) + len(entry) > ROOM_A_SIDE:
            return "\n".join([*shown, f"And {len(entries) - len(shown)} more, which the exports hold."])
        shown.append(entry)
    return "\n".join(shown) or "No points yet."


def _line(bullet: str, unit: BriefUnit) -> str:
    return f"{bullet} {escape(unit.text)} *({render.brief(unit.source, 80)})*"
