"""/motion, which draws a motion, and /motions, with which moderators keep the list that it draws from."""

import asyncio
from typing import Any

import discord
from discord import app_commands

from bot.chat import pool_imports, render, suggest
from bot.chat.controls import PRIMARY, action
from bot.chat.debate import opening, write_up
from bot.chat.render import Reply, counted, escape
from bot.chat.turn import IN_SERVERS, Turn, command
from bot.context import Context
from bot.services.debate import motion_lists
from bot.services.debate.motion_lists import Offer
from bot.services.messages import Caller
from bot.services.pool import waiting
from engine.formats import formats
from engine.importers import motion_list

group = app_commands.Group(name="motions", description="The list that /motion draws from", allowed_contexts=IN_SERVERS)


@suggest.suggester
def own_motions(context: Context, caller: Caller, others: dict[str, Any], typed: str) -> suggest.Options:
    return suggest.matching([(each.text, each.key) for each in motion_lists.own(context, caller)], typed)


@app_commands.command(name="motion", description="Draw a motion to debate")
@command()
async def draw(turn: Turn) -> None:
    await _draw(turn)


@action("draw", "update")
async def draw_again(turn: Turn) -> None:
    await _draw(turn)


@action("motion-post")
async def post(turn: Turn, key: str) -> None:
    card = _card(await turn.call(motion_lists.offer, key))
    await turn.announce(card.with_buttons([choose_format.button("Debate it", key)]))


@action("motion-format")
async def choose_format(turn: Turn, key: str) -> None:
    drawn = await turn.call(motion_lists.offer, key)
    buttons = [start.button(each.name, key, each.id) for each in formats().values()]
    await turn.show(render.card("In which format?", escape(drawn.text)).with_buttons(buttons[:3], buttons[3:]))


@action("motion-start")
async def start(turn: Turn, key: str, format_id: str) -> None:
    drawn = await turn.call(motion_lists.offer, key)
    await opening.begin(turn, drawn.text, format_id, drawn.slide)


@group.command(name="import", description="Moderators: add motions from a spreadsheet or a text file")
@app_commands.describe(
    file="Excel or CSV with a column headed Motion, or Word or text with one motion a line",
    replace="Drop the motions that are listed now",
)
@command(access="moderator")
async def import_list(turn: Turn, file: discord.Attachment, replace: bool = False) -> None:
    motion_list.check_size(file.size)
    draft = await asyncio.to_thread(motion_lists.read_file, await file.read(), file.filename, replace)
    await pool_imports.show(turn, await turn.call(waiting.begin_review, file.filename, draft))


@group.command(description="Moderators: take one motion off the list")
@app_commands.describe(motion="Type some of its words, and pick it from the list")
@app_commands.autocomplete(motion=own_motions)
@command(access="moderator")
async def remove(turn: Turn, motion: str) -> None:
    await turn.show(render.card("Removed", escape(await turn.call(motion_lists.remove, motion))))


@group.command(description="Moderators: empty the list, so that /motion draws from the pool's topics")
@command(access="moderator")
async def clear(turn: Turn) -> None:
    listed = await turn.call(motion_lists.whole)
    told = f"Removed {counted(len(listed), 'motion')}. /motions import reads this file, should you want them back."
    # The file first: if Discord does not take it, the list stays.
    await turn.send_files(told, render.Upload("motions.jsonl", motion_list.write((m.text, m.slide) for m in listed)))
    await turn.call(motion_lists.clear, listed)


async def _draw(turn: Turn) -> None:
    drawn = await turn.call(motion_lists.draw)
    in_server = [choose_format.button("Debate it", drawn.key, style=PRIMARY), post.button("Post", drawn.key)]
    await turn.show(
        _card(drawn).with_buttons([*(in_server if turn.caller.guild_id else ()), draw_again.button("Another")])
    )


def _card(drawn: Offer) -> Reply:
    source = "From this server's list." if drawn.listed else "From the pool's topics. /motions import adds a list."
    return render.card("A motion", write_up.motion_and_slide(drawn.text, drawn.slide), footer=source)
