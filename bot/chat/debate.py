"""/debate, and the message menu Add to debate."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import discord
from discord import app_commands

from bot.chat import assist, cards, debate_map, debate_record, render, reports, results, suggest
from bot.chat.controls import DANGER, PRIMARY, action
from bot.chat.render import Reply, escape
from bot.chat.turn import IN_SERVERS, Turn, command
from bot.services.debate import debates
from bot.services.debate.debates import Debate, Point
from bot.worker import jobs
from engine.errors import Refusal
from engine.guards import length
from engine.names import parse_side
from engine.values import other_side

group = app_commands.Group(
    name="debate", description="Hold a debate in this channel or thread", allowed_contexts=IN_SERVERS
)
_easel = ThreadPoolExecutor(1, thread_name_prefix="maps")  # matplotlib is not thread-safe


@group.command(description="Start a debate here")
@app_commands.describe(motion="A topic, or a motion in your own words")
@app_commands.autocomplete(motion=suggest.topics)
@command()
async def start(turn: Turn, motion: str) -> None:
    turn.require_voice()
    started = await turn.job(jobs.DEBATE_START, motion=motion)
    how = "Add your own messages with the message menu Add to debate, or a point with `/debate add`."
    fields = [("Taking part", f"{how} `/debate map` shows where the sides clash.")]
    card = render.card(
        "A debate has started", escape(started["motion"]), fields, footer=f"Frame set: {started['frameset']}"
    )
    await turn.announce(card.with_buttons([reports.button(turn.caller.user_id)]))


@group.command(description="Add one of your points to the debate")
@app_commands.describe(argument="Your point", side=assist.SIDE)
@app_commands.autocomplete(side=suggest.stances)
@command()
async def add(turn: Turn, argument: str, side: str | None = None) -> None:
    await _add(turn, argument, side)


@app_commands.context_menu(name="Add to debate")
@app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
@command()
async def add_message(turn: Turn, message: discord.Message) -> None:
    text, author = assist.words_of(turn, message)
    if author != turn.caller.user_id:
        raise Refusal("You can add only your own messages. Ask its author to add that one.")
    await _add(turn, text, None)


@action("point", "update")
async def correct_side(turn: Turn, point_id: str, side: str) -> None:
    await turn.show(_point_card(*await turn.call(debates.correct_side, int(point_id), parse_side(side))))


@action("withdraw", "update")
async def withdraw(turn: Turn, point_id: str) -> None:
    await turn.call(debates.withdraw, int(point_id))
    await turn.show(render.notice("I have taken that point out of the debate."))


@group.command(name="map", description="Draw the frames that each side has used, and where they clash")
@command()
async def show_map(turn: Turn) -> None:
    turn.require_voice()
    record = await turn.call(debates.current)
    if not (record.uses("pro") or record.uses("con")):
        raise Refusal("There is nothing to draw yet: no point has both a side and a frame. Add one with /debate add.")
    picture = await asyncio.get_running_loop().run_in_executor(_easel, debate_map.draw, record)
    upload = render.Upload("map.png", picture, debate_map.alt_text(record))
    card = render.card("Debate map", escape(record.debate.motion), image=upload.name)
    advice = render.card("Meet them on their ground", debate_record.suggestion(record))
    reply = Reply(embeds=[*card.embeds, *advice.embeds], uploads=[upload])
    await turn.announce(reply.with_buttons([recast.button("Recast my last point", record.debate.id, style=PRIMARY)]))


@action("recast")
async def recast(turn: Turn, debate_id: str) -> None:
    await results.answer(turn, await turn.call(debates.recast, int(debate_id)))


@group.command(description="End the debate with a neutral summary")
@command()
async def end(turn: Turn) -> None:
    turn.require_voice()
    record = await turn.call(debates.end, turn.is_moderator)
    footer = "I name no winner. /debate export gives the full record."
    await turn.announce(
        render.card("The debate has ended", escape(record.debate.motion), debate_record.summary(record), footer=footer)
    )


@group.command(description="Download this channel's debate as Markdown and JSON")
@command()
async def export(turn: Turn) -> None:
    record = await turn.call(debates.latest)
    await turn.send_files(
        f"The debate, with {render.counted(len(record.points), 'point')}.",
        render.Upload("debate.md", debate_record.as_markdown(record).encode()),
        render.Upload("debate.json", debate_record.as_json(record).encode()),
    )


async def _add(turn: Turn, text: str, side: str | None) -> None:
    length.checked(text)
    turn.require_voice()
    await turn.call(debates.current)
    added = await turn.job(jobs.DEBATE_ADD, text=text, author=turn.interaction.user.display_name, side=side)
    await turn.show(_point_card(*await turn.call(debates.own_point, added["point"])))


def _point_card(debate: Debate, point: Point) -> Reply:
    unsure = f"I cannot tell. Is it for or against: {render.brief(debate.motion, 300)}"
    fields = [
        ("Side", cards.position(point.side, debate.motion) if point.side else unsure),
        ("Frames", render.names(point.frames)),
    ]
    buttons = [
        correct_side.button(f"It is {cards.SIDE_WORDS[side]}", point.id, side)
        for side in ([other_side(point.side)] if point.side else ["pro", "con"])
    ]
    card = render.card("Added to the debate", escape(point.text), fields)
    return card.with_buttons([*buttons, withdraw.button("Withdraw", point.id, style=DANGER)])


COMMANDS: list[Any] = [group, add_message]
