"""Having a debate's flow worked out while no member needs the models, and waiting for it when one asks to see it."""

import asyncio
from datetime import timedelta

import discord

from bot.chat import render
from bot.chat.host import Host
from bot.chat.turn import Turn
from bot.services.debate import flowing, record
from bot.services.debate.record import Debate, Record
from bot.services.messages import Caller
from bot.worker import jobs
from engine.flow.values import ROUGH

# Seconds: before an unfinished flow is shown, and before it is left unfinished. An interaction's token lasts 900.
A_MOMENT, A_WHILE = 20, 720
POLL = 0.5


def request(bot: Host, debate: Debate) -> None:
    """The work is the debate's and no member's, so that one member's erasure does not stop it."""
    caller = Caller(guild_id=debate.guild_id, channel_id=debate.channel_id)
    bot.worker.later(jobs.DEBATE_FLOW, caller, jobs.DEBATE_FLOW.pack(debate.id))


async def resume(bot: Host) -> None:
    """Take up whatever a restart or a fault left unfinished in this process's servers."""
    for debate in await asyncio.to_thread(flowing.unfinished, bot.context):
        if bot.get_guild(debate.guild_id):
            request(bot, debate)


async def caught_up(turn: Turn, found: Record, seconds: float, *, quietly: bool = False) -> Record:
    """The record once its flow is finished, or as it is when the interaction is `seconds` old."""
    if not found.unflowed:
        return found
    request(turn.bot, found.debate)
    deadline, told = turn.interaction.created_at + timedelta(seconds=seconds), 0
    while discord.utils.utcnow() < deadline and turn.bot.worker.is_working:
        if not (left := await turn.call(flowing.left, found.debate.id)):
            break
        if left != told and not quietly:
            await turn.notify(f"I am reading {render.counted(told := left, 'more speech', 'more speeches')}.")
        await asyncio.sleep(POLL)
    return await turn.call(record.latest, found.debate.id)


def caveat(found: Record) -> str:
    """What the flow leaves out, and whether it is rough."""
    gaps = {"I am still reading": len(found.unflowed), "I know no side for": len(found.on(None))}
    parts = [f"{why} {render.counted(count, 'speech', 'speeches')}" for why, count in gaps.items() if count]
    unfinished = f"{', and '.join(parts)}, so more may have been answered." if parts else ""
    return f"{unfinished} {ROUGH * found.is_rough}".strip()
