import asyncio
import logging
import signal

import discord
import pytest
import simcord

from bot import app
from bot.config import load_settings
from bot.context import open_context
from bot.services.messages import Caller
from bot.worker import jobs
from engine.errors import Refusal
from scripts.loopback.fake import COMMANDS, TOKEN


def test_a_missing_token_is_one_sentence(monkeypatch):
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    with pytest.raises(Refusal, match="ROSTRUM_TOKEN"):
        app.serve()


async def test_a_rejected_token_is_one_sentence(fake):
    with pytest.raises(Refusal, match="rejected the bot token"):
        await app.run(app.create_bot(), "bad")


async def test_sigterm_drains_and_disconnects(fake):
    bot = app.create_bot()
    running = asyncio.create_task(app.run(bot, TOKEN))
    await asyncio.wait_for(fake.gateway.connected.wait(), 60)
    signal.raise_signal(signal.SIGTERM)
    await running
    assert bot.is_closed()
    with pytest.raises(Refusal, match="restarting"):
        await bot.worker.submit(jobs.USE_CASES["frames"], Caller(), {})


async def test_warming_runs_every_use_case(models, caplog):
    caplog.set_level(logging.INFO, "bot")
    await app.warm(app.create_bot(open_context(load_settings(), models)))
    assert [record.message for record in caplog.records if record.name.startswith("bot")] == ["Finished warming up"]


async def test_a_sharded_bot_answers_on_its_own_shards(monkeypatch):
    for name, value in {"SHARDED": "true", "SHARD_COUNT": "2", "SHARD_IDS": "[0]"}.items():
        monkeypatch.setenv(f"ROSTRUM_DISCORD__{name}", value)
    bot = app.create_bot()
    async with simcord.run(bot, settle_timeout=60) as env:
        guild = env.create_guild(shard_id=0)
        result = await guild.add_member(env.create_user("ann")).slash(guild.create_text_channel("lobby"), "help")
        assert result.response.embeds[0].title == "Rostrum"
        assert bot.watches(guild.id) and not bot.watches(guild.id + (1 << 22))


async def test_a_gateway_that_is_down_at_start_is_tried_again(fake, monkeypatch, caplog):
    working = discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY
    monkeypatch.setattr(discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", working.with_path("/down"))
    monkeypatch.setattr(discord.backoff.ExponentialBackoff, "delay", lambda _: 0)
    monkeypatch.setattr(app, "FIRST_PAUSE", 0.05)
    running = asyncio.create_task(app.run(app.create_bot(), TOKEN))
    async with asyncio.timeout(60):
        while "gateway cannot be reached" not in caplog.text:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = working
        await fake.gateway.connected.wait()
    signal.raise_signal(signal.SIGTERM)
    await running


async def test_a_rejected_list_of_commands_is_not_called_a_failed_login(fake):
    fake.fail(COMMANDS, 400, 50035)
    with pytest.raises(Refusal, match="rejected the list of commands .HTTP 400, code 50035"):
        await app.run(app.create_bot(), TOKEN)
