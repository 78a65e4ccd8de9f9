"""/debate end and /debate export."""

import asyncio
from dataclasses import replace

from discord import app_commands

from bot.chat import render
from bot.chat.controls import PRIMARY, action
from bot.chat.debate import exports, feedback, idle_work, in_public, past_rounds, write_up
from bot.chat.debate.group import group
from bot.chat.render import Reply, escape
from bot.chat.turn import Turn, command
from bot.services.debate import coaching, debates, record
from bot.services.debate.record import Record


@group.command(description="End the debate, with its main clashes and the count of the ballots")
@command()
async def end(turn: Turn) -> None:
    await _end(turn, None)


@action("end")
async def end_debate(turn: Turn, debate_id: str) -> None:
    await _end(turn, int(debate_id))


@group.command(description="Download this channel's debate and its flow as Markdown, JSON and Argdown")
@app_commands.describe(round=past_rounds.HELP)
@app_commands.autocomplete(round=past_rounds.names)
@command()
async def export(turn: Turn, round: str | None = None) -> None:
    await _export(turn, await turn.call(record.chosen, round))


@action("debate-export")
async def export_debate(turn: Turn, debate_id: str) -> None:
    await _export(turn, await turn.call(record.latest, int(debate_id)))


async def _export(turn: Turn, found: Record) -> None:
    found = await idle_work.caught_up(turn, found, idle_work.A_MOMENT)
    speeches, points = len(found.speeches), len(found.sheet.points)
    size = f"{render.counted(speeches, 'speech', 'speeches')} and {render.counted(points, 'point')}"
    is_chair = coaching.reads_all(found, turn.caller, turn.is_moderator)
    advice = await turn.call(coaching.advise_all, found) if is_chair else []
    uploads = await asyncio.to_thread(exports.files, found, advice)
    private = " Your copy holds each speaker's feedback, which others' copies do not." * bool(advice)
    await turn.send_files(f"The debate, with {size}.{private} {idle_work.caveat(found)}".strip(), *uploads)


async def _end(turn: Turn, debate_id: int | None) -> None:
    """The count does not wait for the flow of the last speeches: the summary is brought up to date afterwards."""
    turn.require_voice()
    found = await turn.call(debates.end, turn.is_moderator, debate_id)
    message = await turn.publish(_summary(turn, found), _with_post(turn, found))
    if found.unflowed:
        found = await idle_work.caught_up(turn, found, idle_work.A_WHILE, quietly=True)
        await turn.revise(message, _summary(turn, found) if message else _with_post(turn, found))


@action("summary-post")
async def post_summary(turn: Turn, debate_id: str) -> None:
    await turn.announce(_summary(turn, await turn.call(record.latest, int(debate_id))))


def _with_post(turn: Turn, found: Record) -> Reply:
    summary = _summary(turn, found)
    return summary.with_buttons([post_summary.button("Post", found.debate.id, style=PRIMARY)], *summary.rows)


def _summary(turn: Turn, found: Record) -> Reply:
    """Where the speeches may not be quoted in public, the count is still given."""
    fields = write_up.summary(found)
    if in_public.quoting(found, Reply()).subject.is_typed and not turn.gate.takes_typed_text:
        fields, found = fields[:1], replace(found, claims={})
    footer = f"I name no winner. /debate export gives the full record. {idle_work.caveat(found)}"
    card = render.card("The debate has ended", escape(found.debate.motion), fields, footer=footer)
    return in_public.quoting(found, card).with_buttons(
        [
            feedback.ask.button("My feedback", found.debate.id) if found.speeches else None,
            export_debate.button("Export", found.debate.id),
        ]
    )
