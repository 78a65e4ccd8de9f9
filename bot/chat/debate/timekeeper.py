"""The signals of time. Each running clock sleeps until its next one. Its state is in the database."""

import asyncio
import logging
from collections.abc import Callable
from datetime import datetime
from typing import Any

import aiohttp
import discord
from discord.ext import tasks

from bot import faults
from bot.chat import render
from bot.chat.controls import ACTIONS, PRIMARY
from bot.chat.debate import write_up
from bot.chat.host import Host
from bot.chat.render import Reply
from bot.services.debate import clock

SHORTEST_SLEEP, RETRY = 0.2, 10  # seconds

log = logging.getLogger(__name__)


def now() -> datetime:
    return discord.utils.utcnow().replace(tzinfo=None)


async def resume(bot: Host, watches: Callable[[int], bool]) -> None:
    """Take up the running clocks of the servers that this process `watches`."""
    for debate_id, guild_id in (await asyncio.to_thread(clock.running, bot.context)).items():
        if watches(guild_id) and debate_id not in bot.timers:
            watch(bot, debate_id, guild_id)


def watch(bot: Host, debate_id: int, guild_id: int, token: discord.Webhook | None = None) -> None:
    """Follow the debate's clock as it is now set. `token` serves, while it lasts, where the bot may not post."""

    @tasks.loop(seconds=RETRY)
    async def timer() -> None:
        try:
            tick = await asyncio.to_thread(clock.tick, bot.context, debate_id, guild_id, now())
            if tick and tick.signal:
                await _say(bot, tick.record.debate.channel_id, _signal(tick), token)
        except Exception as error:  # an error would end the loop for good
            faults.report(error, "a debate's clock")
            timer.change_interval(seconds=RETRY)
            return
        if tick and tick.next_at:
            timer.change_interval(seconds=max(SHORTEST_SLEEP, (tick.next_at - now()).total_seconds()))
        elif bot.timers.get(debate_id) is timer:
            bot.timers.pop(debate_id).cancel()

    if earlier := bot.timers.get(debate_id):
        earlier.cancel()
    bot.timers[debate_id] = timer
    timer.start()


def _signal(tick: clock.Tick) -> Reply:
    found, slot = tick.record, clock.slot_of(tick.record)
    who = f"{slot.title} {write_up.mentions(clock.speakers(found, slot))}".strip() if slot else ""
    if tick.signal == "points":
        return Reply(f"**Points of information are open.** {who}")
    if tick.next_at:
        closed = " Points of information are closed." * clock.has_points(found)
        return Reply(f"**{write_up.duration((tick.next_at - now()).total_seconds())} left.**{closed} {who}")
    button = ACTIONS["next"].button(write_up.next_label(found), found.debate.id, clock.upcoming(found), style=PRIMARY)
    return Reply(f"**Time.** {who}").with_buttons([button])


async def _say(bot: Host, channel_id: int, reply: render.Reply, token: discord.Webhook | None) -> None:
    ways: list[Any] = [bot.get_partial_messageable(channel_id), token]
    for way in filter(None, ways):
        try:
            await way.send(**reply.to_send())
            return
        except (discord.HTTPException, aiohttp.ClientError) as error:
            log.warning("A debate's time signal did not reach its channel (%s)", type(error).__name__)
