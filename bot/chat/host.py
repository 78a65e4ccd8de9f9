"""What a command may use of the client that it runs in."""

import asyncio
from typing import Any

import discord
from discord.ext import tasks

from bot.chat.rush import Rush
from bot.context import Context
from bot.worker.dispatcher import Worker
from bot.worker.job import Runner


class Host(discord.Client):
    def __init__(self, context: Context, runner: Runner, **options: Any) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            **options,
        )
        self.context = context
        self.worker = Worker(runner, context.settings.queue)
        self.rush = Rush(self.worker.pause)
        self.importing: set[int | None] = set()  # the servers that have a pool import under way
        self.timers: dict[int, tasks.Loop[Any]] = {}  # by debate
        self.unfinished: set[asyncio.Future[None]] = set()
