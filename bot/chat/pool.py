"""/pool: the units that cases, rebuttals and rewrites draw on."""

from typing import Any, Literal

import discord
from discord import app_commands

from bot.chat import cards, pool_imports, pool_topics, render, suggest
from bot.chat.controls import DANGER, PRIMARY, action
from bot.chat.render import Reply, escape
from bot.chat.turn import IN_SERVERS, Turn, command
from bot.context import Context
from bot.services.messages import Caller
from bot.services.pool import editing, exports, reviewing, waiting
from bot.worker import jobs

group = app_commands.Group(name="pool", description="The points that I argue from", allowed_contexts=IN_SERVERS)
describe_unit = app_commands.describe(
    topic="A topic, or a new motion in your own words",
    stance="pro (for) or con (against)",
    text="One full sentence that stands alone",
    role="A point (the default), or a thesis that states the side's position",
    link="A web address for its evidence",
)
Role = Literal["point", "thesis"]


@suggest.suggester
def own_units(context: Context, caller: Caller, others: dict[str, Any], typed: str) -> suggest.Options:
    return [(f"{unit.topic}: {unit.text}", editing.reference(unit)) for unit in editing.search(context, caller, typed)]


@group.command(description="List the motions that I can argue")
@app_commands.describe(search="Words to look for", theme="Only this theme")
@app_commands.autocomplete(theme=suggest.themes)
@command(access="anyone")
async def topics(
    turn: Turn, search: app_commands.Range[str, 1, pool_topics.LONGEST_SEARCH] = "", theme: str = ""
) -> None:
    await turn.show(await pool_topics.listing(turn, search, theme))


@group.command(name="suggest", description="Offer a point for the moderators to review")
@describe_unit
@app_commands.autocomplete(topic=suggest.topics, stance=suggest.stances)
@command()
async def offer(turn: Turn, topic: str, stance: str, text: str, role: Role = "point", link: str = "") -> None:
    await turn.call(reviewing.suggest, topic, stance, text, role, link)
    await turn.show(render.notice("Thank you. Your suggestion is waiting for a moderator's review."))


@group.command(description="Moderators: add a point or a thesis")
@describe_unit
@app_commands.autocomplete(topic=suggest.topics, stance=suggest.stances)
@command(access="moderator")
async def add(turn: Turn, topic: str, stance: str, text: str, role: Role = "point", link: str = "") -> None:
    editing.checked_entry(topic, stance, text, role, link, "")  # before it takes a place in the queue
    added = await turn.job(jobs.POOL_ADD, topic=topic, stance=stance, text=text, role=role, link=link)
    fields = [
        ("Motion and side", cards.position(added.unit.side, added.placement.motion)),
        ("Topic", added.placement.topic + " (new)" * added.placement.new),
        ("Frame", added.unit.frame),
    ]
    await turn.show(render.card(f"Added a {added.unit.role}", escape(added.unit.text), fields))


@group.command(description="Moderators: remove one of this server's own units")
@app_commands.describe(unit="Type some of its words, and pick it from the list")
@app_commands.autocomplete(unit=own_units)
@command(access="moderator")
async def remove(turn: Turn, unit: str) -> None:
    removed = await turn.call(editing.remove, unit)
    await turn.show(
        render.card("Removed", escape(removed.text), [("Topic and side", f"{removed.topic}, {removed.side}")])
    )


@group.command(description="Moderators: review members' suggestions, and imports that are waiting")
@command(access="moderator")
async def review(turn: Turn) -> None:
    reply, pending = await _next_suggestion(turn, ""), await turn.call(waiting.pending)
    if len(pending) == 1 and not reply.rows:
        await pool_imports.show(turn, pending[0])
        return
    if pending and not reply.rows:
        reply = render.notice(f"{len(pending)} imports are waiting.")
    await turn.show(reply.with_buttons(*reply.rows, *pool_imports.buttons_for(pending)))


@action("approve", "update", "moderator")
async def approve(turn: Turn, suggestion_id: str) -> None:
    added = await turn.job(jobs.POOL_APPROVE, suggestion_id=suggestion_id)
    await turn.show(await _next_suggestion(turn, f"Approved. It is now {added.unit.side} on {added.placement.topic}."))


@action("reject", "update", "moderator")
async def reject(turn: Turn, suggestion_id: str) -> None:
    await turn.call(reviewing.reject, suggestion_id)
    await turn.show(await _next_suggestion(turn, "Rejected."))


@action("skip", "update", "moderator")
async def skip(turn: Turn, suggestion_id: str) -> None:
    await turn.show(await _next_suggestion(turn, "", after=suggestion_id))


@group.command(name="import", description="Moderators: add units from a document, an argument map or a table")
@app_commands.describe(
    file="Word, PDF, Markdown, text, web page, Kialo, Argdown, Excel or CSV, up to 8 MB",
    topic="The motion, unless the file states it",
    side="pro or con, if the whole file argues one side",
)
@app_commands.autocomplete(topic=suggest.topics, side=suggest.stances)
@command(access="moderator")
async def import_units(turn: Turn, file: discord.Attachment, topic: str = "", side: str = "") -> None:
    await pool_imports.upload(turn, file, topic, side)


@group.command(description="Moderators: add units from text that you paste into a form")
@command("modal", "moderator")
async def paste(turn: Turn) -> None:
    await turn.ask(pool_imports.paste_form())


@group.command(description="Moderators: download this server's own units")
@app_commands.describe(
    format="CSV unless you choose another", everything="Include the starter library and the operator's units"
)
@command(access="moderator")
async def export(turn: Turn, format: Literal["csv", "tsv", "jsonl"] = "csv", everything: bool = False) -> None:
    filename = f"pool.{format}"
    exported = await turn.call(exports.run, filename, everything)
    message = f"{render.counted(exported.units, 'unit')}. /pool import reads this file."
    await turn.send_files(message, render.Upload(filename, exported.data))


async def _next_suggestion(turn: Turn, done: str, after: str = "") -> Reply:
    pending = await turn.call(reviewing.pending)
    if not pending:
        return render.notice(f"{done} No suggestions are waiting.".strip())
    ids = [suggestion.id for suggestion in pending]
    place = (ids.index(after) + 1) % len(ids) if after in ids else 0
    shown = pending[place]
    fields = [
        ("Topic and side", cards.position(shown.side, shown.topic)),
        ("Evidence", escape(shown.link)),
        ("Suggested by", f"<@{shown.author_id}>, {render.ago(shown.suggested_at)}"),
    ]
    title = f"Suggested {shown.role}, {place + 1} of {len(pending)}"
    buttons = [
        approve.button("Approve", shown.id, style=PRIMARY),
        reject.button("Reject", shown.id, style=DANGER),
        skip.button("Skip", shown.id) if len(pending) > 1 else None,
    ]
    return render.card(title, escape(shown.text), fields, footer=done).with_buttons(buttons)


COMMANDS: list[Any] = [group]
