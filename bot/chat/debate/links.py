"""Letting a speaker correct which points theirs answer or concede."""

from collections.abc import Sequence

import discord

from bot.chat import controls, render
from bot.chat.controls import Button, action
from bot.chat.debate import idle_work, write_up
from bot.chat.render import CHOICES, Reply, escape
from bot.chat.turn import Turn
from bot.services.debate import coaching, record
from bot.services.debate.record import Record
from engine.errors import Refusal
from engine.flow.values import Point


@action("links")
async def choose_point(turn: Turn, debate_id: str) -> None:
    found = await idle_work.caught_up(turn, await turn.call(record.latest, int(debate_id)), idle_work.A_MOMENT)
    await turn.show(_own_points(turn, found, 0))


@action("links-page", "update")
async def own_page(turn: Turn, debate_id: str, page: str) -> None:
    await turn.show(_own_points(turn, await turn.call(record.latest, int(debate_id)), int(page)))


@action("link-from", "update")
async def open_point(turn: Turn, debate_id: str, key: str = "", page: str = "0") -> None:
    found = await turn.call(record.latest, int(debate_id))
    await turn.show(_editor(found, coaching.own_point(found, turn.caller, key or controls.chosen(turn)[0]), int(page)))


@action("link", "update")
async def relink(turn: Turn, debate_id: str, key: str, page: str, kind: str) -> None:
    # The message says which points were on offer: the flow may have changed since it was drawn.
    rows = turn.interaction.message.components if turn.interaction.message else []
    menus = [item for row in rows for item in getattr(row, "children", ()) if isinstance(item, discord.SelectMenu)]
    shown = [option.value for menu in menus for option in menu.options]
    found = await turn.call(coaching.relink, int(debate_id), key, shown, controls.chosen(turn), kind == "concedes")
    await turn.show(_editor(found, coaching.point_of(found, key), int(page), "Saved."))


def _own_points(turn: Turn, found: Record, page: int) -> Reply:
    own = [point for point in found.points_of(turn.caller.user_id) if found.sheet.answerable(point)]
    if not own:
        raise Refusal(f"You have no point yet that follows one of the other side's. {idle_work.caveat(found)}".strip())
    key, shown = found.debate.id, _page(own, page)
    card = render.card("Correct a link", "Choose one of your points.", footer=idle_work.caveat(found))
    menu = open_point.menu("Your point", _options(found, shown), key)
    return card.with_buttons([menu], _turning(own, page, own_page, key))


def _editor(found: Record, point: Point, page: int, done: str = "") -> Reply:
    sheet, key, theirs = found.sheet, found.debate.id, found.sheet.answerable(point)
    if not theirs:
        raise Refusal("The other side has no point before that one any more.")
    linked = {"answers": sheet.answered_by(point), "concedes": sheet.conceded_by(point)}
    fields = [
        (f"It {kind}", "\n".join(write_up.claim(sheet, target) for target in targets) or "Nothing.")
        for kind, targets in linked.items()
    ]
    menus = [
        [
            relink.menu(
                f"It {kind}…", _options(found, _page(theirs, page), targets), key, point.id, page, kind, many=True
            )
        ]
        for kind, targets in linked.items()
    ]
    card = render.card(f"Your point {sheet.label(point)}", escape(point.quote), fields, footer=done)
    buttons = [*_turning(theirs, page, open_point, key, point.id), own_page.button("Another of my points", key, 0)]
    return card.with_buttons(*menus, buttons)


def _page(points: Sequence[Point], page: int) -> Sequence[Point]:
    """Pages count back from the latest points."""
    end = len(points) - min(page, (len(points) - 1) // CHOICES) * CHOICES
    return points[max(0, end - CHOICES) : end]


def _turning(points: Sequence[Point], page: int, turn_to: controls.Action, *arguments: object) -> list[Button | None]:
    return [
        turn_to.button("Earlier points", *arguments, page + 1) if len(points) > (page + 1) * CHOICES else None,
        turn_to.button("Later points", *arguments, page - 1) if page else None,
    ]


def _options(found: Record, points: Sequence[Point], ticked: Sequence[Point] = ()) -> list[discord.SelectOption]:
    return [
        discord.SelectOption(
            label=render.clip(f"{found.sheet.label(point)} {point.claim}", render.CHOICE),
            value=point.id,
            default=point in ticked,
        )
        for point in points
    ]
