import logging

import discord
import pytest
from simcord import interactions
from simcord.results import InteractionResult

from bot.app import create_bot
from bot.chat.controls import MORE
from bot.config import load_settings
from bot.context import open_context


class Club:
    """A server with one channel, two members and a moderator, and the real bot."""

    def __init__(self, env, models):
        self.env, self.models = env, models
        self.guild = env.create_guild("Club")
        self.channel = self.guild.create_text_channel("debate")
        self.ann, self.bob = (self.guild.add_member(env.create_user(name)) for name in ("ann", "bob"))
        self.mod = self.moderator_of(self.guild)

    def moderator_of(self, guild):
        role = guild.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
        return guild.add_member(self.env.create_user("mod"), roles=[role])

    async def slash(self, member, name, /, **options):
        return await member.slash(self.channel, name, **options)

    async def says(self, member, name, /, **options):
        return self.read(await self.slash(member, name, **options))

    async def press(self, member, result, label):
        """A button, or the choice of that name in the menu of rarer actions."""
        message = getattr(result, "response", result)
        if choice := self.menu(message).get(label):
            return await member.select(message, [choice], custom_id=MORE)
        return await member.click(message, label=label)

    async def fill(self, member, result, label, **values):
        return await member.submit_modal(await self.press(member, result, label), values)

    async def restart(self):
        self.env.bot.context.database.close()
        await self.env.restart_bot(create_bot(open_context(load_settings(), self.models)))

    def send_now(self, member, name, **options):
        """Start a slash command without waiting for its answer, which simcord's own verbs always do."""
        values = [{"name": option, "type": 3, "value": value} for option, value in options.items()]
        data = {"id": "1", "name": name, "type": 1, "options": values}
        record, payload = interactions.base_payload(
            self.env.backend, type=2, channel_id=self.channel.id, guild_id=self.guild.id, user_id=member.id, data=data
        )
        self.env.backend.emit("INTERACTION_CREATE", payload)
        return InteractionResult(self.env, record)

    def public(self):
        return [message for message in self.channel.history() if not message.flags.ephemeral and message.author.bot]

    @staticmethod
    def read(result):
        """All the words of a message, or of an interaction's response and follow-ups."""
        messages = [result.response, *result.followups] if hasattr(result, "followups") else [result]
        parts = []
        for message in filter(None, messages):
            parts.append(message.content)
            for embed in message.embeds:
                parts += [embed.author.name, embed.title, embed.description, embed.footer.text]
                parts += [f"{field.name}: {field.value}" for field in embed.fields]
        return "\n".join(filter(None, parts))

    @staticmethod
    def body(result):
        return result.response.embeds[0].description

    @staticmethod
    def buttons(result):
        return [item["label"] for row in result.response.components for item in row["components"] if "label" in item]

    @staticmethod
    def menu(message):
        rows = [row if isinstance(row, dict) else row.to_dict() for row in message.components]
        items = [item for row in rows for item in row["components"] if item.get("custom_id") == MORE]
        return {option["label"]: option["value"] for item in items for option in item["options"]}

    def stored_bytes(self):
        path = self.env.bot.context.database.path
        return b"".join(file.read_bytes() for file in path.parent.glob(f"{path.name}*"))


@pytest.fixture
def simcord_bot(models, request):
    request.applymarker(pytest.mark.simcord(settle_timeout=180))
    return create_bot(open_context(load_settings(), models))


@pytest.fixture
async def club(simcord_env, models, caplog, request):
    yield Club(simcord_env, models)
    await simcord_env.bot.worker.rest()
    simcord_env.bot.context.database.close()
    # The bot answers its own faults, so they would not otherwise fail a test.
    faults = [record.getMessage() for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert not faults or "expect_faults" in request.fixturenames, faults


@pytest.fixture
def expect_faults():
    """Marks a test that forces a fault."""
