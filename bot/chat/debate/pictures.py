"""/debate flow and /debate map."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor

from discord import app_commands

from bot.chat import flow_picture, render, results
from bot.chat.controls import PRIMARY, action
from bot.chat.debate import feedback, idle_work, in_public, links, map_picture, past_rounds, write_up
from bot.chat.debate.group import group
from bot.chat.render import Reply, escape
from bot.chat.turn import Turn, Value, command
from bot.services.debate import coaching, record
from bot.services.debate.record import Record
from engine.errors import Refusal

_easel = ThreadPoolExecutor(1, thread_name_prefix="pictures")  # matplotlib is not thread-safe


@group.command(description="Draw the claims, what answered each, and which are still open")
@app_commands.describe(round=past_rounds.HELP)
@app_commands.autocomplete(round=past_rounds.names)
@command()
async def flow(turn: Turn, round: str | None = None) -> None:
    await _post(turn, round, _flow_page, lambda found: bool(found.sheet.points))


@action("flow", "update")
async def turn_page(turn: Turn, debate_id: str, page: str) -> None:
    found = await turn.call(record.latest, int(debate_id))
    if found.unflowed:
        idle_work.request(turn.bot, found.debate)
    await turn.show(await _flow_page(in_public.drawable(turn, found), int(page)))


@group.command(name="map", description="Draw the frames that each side has used, and which were answered")
@app_commands.describe(round=past_rounds.HELP)
@app_commands.autocomplete(round=past_rounds.names)
@command()
async def show_map(turn: Turn, round: str | None = None) -> None:
    await _post(turn, round, _map, _has_frames)


@action("recast")
async def recast(turn: Turn, debate_id: str) -> None:
    await results.answer(turn, await turn.call(coaching.recast, int(debate_id)))


async def _post(
    turn: Turn, round: str | None, draw: Callable[[Record], Awaitable[Reply]], has_any: Callable[[Record], bool]
) -> None:
    """A flow that takes long is posted as far as it goes, and brought up to date when it is finished."""
    turn.require_voice()
    found = await idle_work.caught_up(turn, await turn.call(record.chosen, round), idle_work.A_MOMENT)
    if not has_any(found):
        found = await idle_work.caught_up(turn, found, idle_work.A_WHILE)
    message = await turn.publish(await draw(in_public.drawable(turn, found)))
    if found.unflowed:
        found = await idle_work.caught_up(turn, found, idle_work.A_WHILE, quietly=True)
        await turn.revise(message, await draw(in_public.drawable(turn, found)))


async def _flow_page(found: Record, page: int = 0) -> Reply:
    sheet, key = found.sheet, found.debate.id
    if not sheet.points:
        advice = idle_work.caveat(found) if found.unflowed else "Add one with /debate add."
        raise Refusal(f"There is nothing to draw yet: no speech has both a side and a point. {advice}")
    pages = await _drawn(lambda: flow_picture.page_count(sheet))
    page = min(page, pages - 1)
    picture = await _drawn(lambda: flow_picture.draw(found.debate.motion, sheet, page))
    upload = render.Upload("flow.png", picture, await _drawn(lambda: flow_picture.alt_text(sheet, page)))
    footer = f"Page {page + 1} of {pages}. " * (pages > 1) + idle_work.caveat(found)
    card = render.card("The flow", escape(found.debate.motion), write_up.tally(found), footer=footer, image=upload.name)
    return (
        in_public.quoting(found, card)
        .with_uploads(upload)
        .with_buttons(
            [
                turn_page.button("Previous page", key, page - 1) if page else None,
                turn_page.button("Next page", key, page + 1, style=PRIMARY) if page + 1 < pages else None,
                turn_page.button("Refresh", key, page),
            ],
            [links.choose_point.button("Correct a link", key), feedback.ask.button("My feedback", key)],
        )
    )


def _has_frames(found: Record) -> bool:
    return bool(found.uses("pro") or found.uses("con"))


async def _map(found: Record) -> Reply:
    if not _has_frames(found):
        raise Refusal("There is nothing to draw yet: no speech has both a side and a frame. Add one with /debate add.")
    upload = render.Upload("map.png", await _drawn(lambda: map_picture.draw(found)), map_picture.alt_text(found))
    card = render.card("Debate map", escape(found.debate.motion), footer=idle_work.caveat(found), image=upload.name)
    advice = render.card("Meet them on their ground", write_up.suggestion(found))
    reply = Reply(embeds=[*card.embeds, *advice.embeds], uploads=[upload]).about(found.debate.topic)
    return reply.with_buttons([recast.button("Recast my last point", found.debate.id, style=PRIMARY)])


async def _drawn(work: Callable[[], Value]) -> Value:
    return await asyncio.get_running_loop().run_in_executor(_easel, work)
