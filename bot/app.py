"""Building the bot from its settings, and running it."""

import asyncio
import gc
import logging
import signal
import sys
from contextlib import AbstractContextManager, nullcontext, suppress

import aiohttp
import discord

from bot.chat.client import Rostrum, ShardedRostrum
from bot.config import config_path, load_settings
from bot.context import Context, open_context
from bot.ops import extras, invite, logs
from bot.services.messages import Caller
from bot.worker import allocators, jobs, warm_up
from bot.worker.job import Runner
from bot.worker.running import LocalRunner
from engine.errors import Refusal

# After each system call, the event loop waits this long for a job to hand the interpreter back. Python's own is 0.005.
SWITCH_SECONDS = 0.0005
FIRST_PAUSE, LONGEST_PAUSE = 1, 60

log = logging.getLogger(__name__)


def create_bot(context: Context | None = None, runner: Runner | None = None) -> Rostrum:
    """The client that `serve` runs, not yet connected. It needs no token and loads no model."""
    context = context or open_context(load_settings())
    runner = runner or _runner(context)
    shards = context.settings.discord
    if shards.sharded:
        return ShardedRostrum(
            context, runner, shard_count=shards.shard_count or None, shard_ids=list(shards.shard_ids) or None
        )
    return Rostrum(context, runner)


def _runner(context: Context) -> Runner:
    if not context.settings.celery.url:
        return LocalRunner(context)
    extras.require("celery")
    from bot.worker.celery_runner import CeleryRunner

    return CeleryRunner(context.settings)


def serve() -> None:
    """Run the bot until SIGTERM or Ctrl-C."""
    settings = load_settings()
    token = settings.discord_token
    if not token:
        raise Refusal(f'There is no bot token, so set ROSTRUM_TOKEN or put token = "..." in {config_path()}.')
    if not (token.isascii() and token.isprintable()):
        raise Refusal("The bot token holds characters that no token has, so copy it again from the Developer Portal.")
    logs.configure(settings.log)
    sys.setswitchinterval(SWITCH_SECONDS)
    allocators.share_between_threads()
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    context = open_context(settings)
    try:
        bot = create_bot(context)
        with observed(bot), suppress(KeyboardInterrupt):
            asyncio.run(run(bot, token))
    finally:
        context.database.close()


def observed(bot: Rostrum) -> AbstractContextManager[None]:
    """Log the bot's jobs, and serve its metrics during the block if they are switched on."""
    bot.worker.observers.append(logs.job_ended)
    if not (port := bot.context.settings.metrics.port):
        return nullcontext()
    extras.require("metrics")
    from bot.ops import metrics

    return metrics.served(port, bot.worker, servers=lambda: len(bot.guilds), latency=lambda: bot.latency)


async def run(bot: Rostrum, token: str) -> None:
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):  # Windows has only Ctrl-C, which cancels this task
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    async with bot:
        connection, stopping = asyncio.create_task(_connect(bot, token)), asyncio.create_task(stop.wait())
        await asyncio.wait([connection, stopping], return_when=asyncio.FIRST_COMPLETED)
        await bot.close()
        stopping.cancel()
        connection.cancel()
        with suppress(asyncio.CancelledError):
            await connection


async def warm(bot: Rostrum) -> None:
    """Load the models before the first member asks, one use case at a time, so that requests can slip in between."""
    for name in warm_up.steps():
        try:
            await bot.worker.submit(jobs.WARM, Caller(), jobs.WARM.pack(name))
        except Refusal as refusal:
            log.warning("Warming up %s: %s", name, refusal)
    gc.freeze()  # or each full collection stalls the event loop, walking the libraries' million objects
    log.info("Finished warming up")


async def _stay_connected(bot: Rostrum) -> None:
    """discord.py reconnects by itself, but only once it has had a connection: before that it trips over having none."""
    pause = FIRST_PAUSE
    while True:
        try:
            await bot.connect()
            return
        except AttributeError:
            if bot.ws is not None:
                raise
        log.warning("Discord's gateway cannot be reached. Trying again in %d s", pause)
        await asyncio.sleep(pause)
        pause = min(2 * pause, LONGEST_PAUSE)


async def _connect(bot: Rostrum, token: str) -> None:
    try:
        await bot.login(token)
    except discord.LoginFailure as error:
        raise Refusal(
            "Discord rejected the bot token, so reset it in the Developer Portal and use the new one."
        ) from error
    except discord.HTTPException as error:
        raise Refusal(f"Discord answered the login with HTTP {error.status}, so try again in a few minutes.") from error
    except (aiohttp.ClientError, OSError) as error:
        raise Refusal("Discord cannot be reached, so check this machine's connection and try again.") from error
    log.info("Invite the bot with %s", invite.link(bot.application_id or 0))
    settings = bot.context.settings
    # A Celery worker warms itself.
    warming = asyncio.create_task(warm(bot)) if settings.queue.warm and not settings.celery.url else None
    try:
        await _stay_connected(bot)
    except discord.ConnectionClosed as error:
        raise Refusal(
            f"Discord closed the connection with code {error.code}, so check the token and [discord] shards."
        ) from error
    finally:
        if warming:
            warming.cancel()
