"""The Discord client: its commands, its events and its housekeeping."""

import asyncio
import logging
from typing import Any

import discord
from discord import app_commands
from discord.ext import tasks

from bot import faults
from bot.chat import about, assist, controls, frameset_editing, menus, pool, settings
from bot.chat.debate import commands as debate
from bot.chat.debate import idle_work, timekeeper
from bot.chat.host import Host
from bot.chat.turn import Turn
from bot.context import Context
from bot.services import privacy
from bot.services.server import posts
from bot.worker.job import Runner
from engine.errors import Refusal

DAILY_COMMAND_LIMIT = 30034
LAST_WORDS = 10  # seconds for the replies that are on their way when the bot stops

log = logging.getLogger(__name__)


class Tree(app_commands.CommandTree["Rostrum"]):
    async def on_error(self, interaction: Any, error: app_commands.AppCommandError, /) -> None:
        """What fails before a command's own turn begins."""
        if isinstance(error, app_commands.TransformerError):
            await Turn(interaction).fail(Refusal("I cannot use that channel or role. Choose another."))
        elif isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
            await Turn(interaction).fail(Refusal("That command has changed. Reload Discord and try again."))
        else:
            await Turn(interaction).fail(error)


class Rostrum(Host):
    def __init__(self, context: Context, runner: Runner, **options: Any) -> None:
        super().__init__(context, runner, **options)
        self.tree = Tree(
            self,
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=False),
        )
        for module in (assist, menus, debate, frameset_editing, pool, settings, about):
            for command in module.COMMANDS:
                self.tree.add_command(command)

    async def setup_hook(self) -> None:
        await asyncio.to_thread(privacy.claim, self.context, self.application_id or 0)
        await asyncio.to_thread(privacy.erase_again, self.context.database)
        self.add_dynamic_items(controls.Button)
        if 0 in (self.context.settings.discord.shard_ids or [0]):  # one process is enough
            await self._sync()

    async def _sync(self) -> None:
        try:
            await self.tree.sync()
        except discord.HTTPException as error:
            passing = error.status >= 429 or error.code == DAILY_COMMAND_LIMIT
            advice = "try again later" if passing else "report this as a fault in Rostrum, since it will not pass"
            raise Refusal(
                f"Discord took the login but rejected the list of commands (HTTP {error.status}, code {error.code}: "
                f"{' '.join(error.text.split())[:300]}), so {advice}."
            ) from error

    async def on_ready(self) -> None:
        log.info("Connected to %d servers", len(self.guilds))
        if not self.housekeeping.is_running():
            self.housekeeping.start()

    async def on_interaction(self, interaction: Any) -> None:
        if interaction.type is discord.InteractionType.modal_submit:
            await controls.submitted(interaction)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await asyncio.to_thread(privacy.mark_server, self.context, guild.id, False)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await asyncio.to_thread(privacy.mark_server, self.context, guild.id, True)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await asyncio.to_thread(privacy.forget_channel, self.context, channel.id)

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await asyncio.to_thread(privacy.forget_channel, self.context, event.thread_id)

    @tasks.loop(hours=1)
    async def housekeeping(self) -> None:
        try:
            await timekeeper.resume(self, self.watches)
            await asyncio.to_thread(posts.forget_waits, self.context, timekeeper.now())
            present = {guild.id for guild in self.guilds}
            await asyncio.to_thread(privacy.sweep, self.context, present, self.watches, self.application_id)
            await idle_work.resume(self)
        except Exception as error:  # an error would end the loop for good
            faults.report(error, "the hourly sweep")

    def watches(self, guild_id: int) -> bool:
        """Whether the server falls to one of this process's shards."""
        shards = self.context.settings.discord
        return not shards.shard_ids or (guild_id >> 22) % shards.shard_count in shards.shard_ids

    async def close(self) -> None:
        """Finish or answer whatever is waiting, then disconnect."""
        for loop in (self.housekeeping, *self.timers.values()):
            loop.cancel()
        await self.worker.drain()
        if self.unfinished:
            await asyncio.wait(self.unfinished, timeout=LAST_WORDS)
        await super().close()


class ShardedRostrum(Rostrum, discord.AutoShardedClient):
    """The same bot over several gateway connections."""
