"""The /debate group, to which each file here adds its commands."""

from discord import app_commands

from bot.chat.turn import IN_SERVERS

group = app_commands.Group(
    name="debate", description="Hold a debate in this channel or thread", allowed_contexts=IN_SERVERS
)
