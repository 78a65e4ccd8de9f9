"""/debate end and /debate export."""

import asyncio

from bot.chat import render
from bot.chat.controls import action
from bot.chat.debate import exports, feedback, idle_work, write_up
from bot.chat.debate.group import group
from bot.chat.render import Reply, escape
from bot.chat.turn import Turn, command
from bot.services.debate import debates, record
from bot.services.debate.record import Record


@group.command(description="End the debate, with its main clashes and the count of the ballots")
@command()
async def end(turn: Turn) -> None:
    await _end(turn, None)


@action("end")
async def end_debate(turn: Turn, debate_id: str) -> None:
    await _end(turn, int(debate_id))


@group.command(description="Download this channel's debate and its flow as Markdown, JSON and Argdown")
@command()
async def export(turn: Turn) -> None:
    found = await idle_work.caught_up(turn, await turn.call(record.latest), idle_work.A_MOMENT)
    speeches, points = len(found.speeches), len(found.sheet.points)
    size = f"{render.counted(speeches, 'speech', 'speeches')} and {render.counted(points, 'point')}"
    uploads = await asyncio.to_thread(exports.files, found)
    await turn.send_files(f"The debate, with {size}. {idle_work.caveat(found)}".strip(), *uploads)


async def _end(turn: Turn, debate_id: int | None) -> None:
    """The count does not wait for the flow of the last speeches: the summary is brought up to date afterwards."""
    turn.require_voice()
    found = await turn.call(debates.end, turn.is_moderator, debate_id)
    message = await turn.announce(_summary(found))
    if found.unflowed:
        found = await idle_work.caught_up(turn, found, idle_work.A_WHILE, quietly=True)
        await message.edit(**_summary(found).to_edit())


def _summary(found: Record) -> Reply:
    footer = f"I name no winner. /debate export gives the full record. {idle_work.caveat(found)}"
    card = render.card("The debate has ended", escape(found.debate.motion), write_up.summary(found), footer=footer)
    return card.with_buttons([feedback.ask.button("My feedback", found.debate.id) if found.speeches else None])
