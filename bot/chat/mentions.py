"""Turning the mentions in a member's text into the names that they saw when they typed it."""

import re
from typing import Any

from bot.chat import render
from bot.chat.turn import Interaction


def named(interaction: Interaction, text: str) -> str:
    """One that cannot be looked up is left for Discord to draw. Neither kind pings."""
    names = _names_sent_with(interaction)

    def name(mention: re.Match[str]) -> str:
        key, guild = int(mention["id"]), interaction.guild
        known: Any = guild and (guild.get_member(key) or guild.get_role(key) or guild.get_channel_or_thread(key))
        found = names.get(mention["id"]) or (known and getattr(known, "display_name", known.name))
        return f"{mention[0][1]}{found}" if found else mention[0]

    return re.sub(render.MENTION, name, text)


def _names_sent_with(interaction: Interaction) -> dict[str, str]:
    data: Any = interaction.data or {}
    resolved = data.get("resolved", {})
    users = [*resolved.get("users", {}).values()]
    users += [user for message in resolved.get("messages", {}).values() for user in message.get("mentions", ())]
    nicknames = {number: member["nick"] for number, member in resolved.get("members", {}).items() if member.get("nick")}
    return {user["id"]: user.get("global_name") or user["username"] for user in users} | nicknames
