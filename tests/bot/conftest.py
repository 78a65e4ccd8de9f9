import discord
import pytest

from scripts.loopback.bot import point_at
from scripts.loopback.fake import fake_discord


@pytest.fixture
async def fake(monkeypatch):
    """A Discord on loopback, at which discord.py is pointed. The test fails if it was sent a bad body."""
    for owner, name in ((discord.http.Route, "BASE"), (discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY")):
        monkeypatch.setattr(owner, name, getattr(owner, name))  # to be put back afterwards
    monkeypatch.setenv("ROSTRUM_QUEUE__WARM", "false")
    async with fake_discord() as fake:
        point_at(fake.port)
        yield fake
    assert fake.violations() == []
