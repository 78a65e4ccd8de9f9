"""A flow as an Argdown map. Uses no model."""

from engine.flow.sheet import Sheet
from engine.flow.values import Point
from engine.importers.maps import argdown as maps
from engine.values import Unit


def argdown(motion: str, sheet: Sheet) -> str:
    """Each point lies under those that it answers, with its speaker, its state and its quotation."""
    units = [_unit(sheet, point) for point in sheet.points if not point.only_concedes]
    return maps.write(motion, {"pro": motion}, units)


def _unit(sheet: Sheet, point: Point) -> Unit:
    return Unit(
        key=point.id,
        topic="",
        side=point.side,
        role="point",
        text=point.claim,
        source="",
        answers=tuple(target.id for target in sheet.answered_by(point)),
        quote=point.quote,
        citation=f"{point.speaker}, {sheet.label(point)}, {sheet.state(point)}",
    )
