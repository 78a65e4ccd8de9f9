import asyncio
import json
import logging
import signal

import discord
import pytest
import simcord
import yarl
from aiohttp import web
from aiohttp.test_utils import TestServer

from bot import app
from bot.services.context import open_context
from bot.services.messages import Caller
from bot.services.settings import load_settings
from engine.errors import Refusal

USER = {"id": "1", "username": "rostrum", "discriminator": "0", "avatar": None}
APPLICATION = {"id": "1", "name": "", "description": "", "icon": None, "owner": USER, "verify_key": ""}


def reply(body, status=200):
    return web.Response(body=json.dumps(body), status=status, headers={"Content-Type": "application/json"})


@pytest.fixture
async def connected(monkeypatch):
    """Points discord.py at a Discord on loopback that knows the token "good". Set once the gateway is opened."""
    opened = asyncio.Event()

    async def answer(request):
        if request.path == "/gateway":
            socket = web.WebSocketResponse()
            await socket.prepare(request)
            await socket.send_json({"op": 10, "d": {"heartbeat_interval": 45000}})
            async for _ in socket:
                opened.set()
            return socket
        if request.headers["Authorization"] != "Bot good":
            return reply({"message": "401: Unauthorized", "code": 0}, 401)
        application = APPLICATION | {"bot_public": False, "bot_require_code_grant": False}
        return reply({"/users/@me": USER, "/oauth2/applications/@me": application}.get(request.path, []))

    fake = web.Application()
    fake.router.add_route("*", "/{path:.*}", answer)
    async with TestServer(fake) as server:
        monkeypatch.setattr(discord.http.Route, "BASE", f"http://127.0.0.1:{server.port}")
        gateway = yarl.URL(f"ws://127.0.0.1:{server.port}/gateway")
        monkeypatch.setattr(discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", gateway)
        monkeypatch.setenv("ROSTRUM_QUEUE__WARM", "false")
        yield opened


def test_a_missing_token_is_one_sentence(monkeypatch):
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    with pytest.raises(Refusal, match="ROSTRUM_TOKEN"):
        app.serve()


async def test_a_rejected_token_is_one_sentence(connected):
    with pytest.raises(Refusal, match="rejected the bot token"):
        await app.run(app.create_bot(), "bad")


async def test_sigterm_drains_and_disconnects(connected):
    bot = app.create_bot()
    running = asyncio.create_task(app.run(bot, "good"))
    await asyncio.wait_for(connected.wait(), 60)
    signal.raise_signal(signal.SIGTERM)
    await running
    assert bot.is_closed()
    with pytest.raises(Refusal, match="restarting"):
        await bot.worker.submit("frames", Caller(), {})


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
