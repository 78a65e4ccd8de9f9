"""Finding the bot's commands and buttons as a member would, and using them with whatever they ask for."""

from dataclasses import dataclass

import discord
from discord import app_commands
from simcord import actors

from bot.chat.controls import MORE

BUTTON = discord.ComponentType.button.value
# An option that is not named here, and has no choices or range, gets the member's text.
NAMED = {
    "side": "pro",
    "stance": "pro",
    "strategy": "logos",
    "format": "1v1",
    "name": "lenses",
    "frameset": "lenses",
    "frame": "economy",
    "file": ("points.csv", b"topic,stance,text,motion\nban-zoos,pro,Cages are far too small for bears.,THW ban zoos\n"),
}


@dataclass(frozen=True)
class Control:
    message: object
    custom_id: str
    kind: int
    value: str = ""

    @property
    def action(self):
        return (self.value if self.custom_id == MORE else self.custom_id).split(":")[1]


def slash_commands(bot):
    return {each.qualified_name: each for each in bot.tree.walk_commands() if isinstance(each, app_commands.Command)}


def message_menus(bot):
    return [each.name for each in bot.tree.get_commands(type=discord.AppCommandType.message)]


def options_for(command, text, motion, also=()):
    """The required options, and those of `also` that it has."""

    def value(option):
        if option.choices:
            return option.choices[0].value
        if option.type is discord.AppCommandOptionType.integer:
            return option.min_value or 1
        return motion if option.name in ("topic", "motion") else NAMED.get(option.name, text)

    return {option.name: value(option) for option in command.parameters if option.required or option.name in also}


def messages_of(result):
    return list(filter(None, [result.response, *result.followups]))


def controls_of(result):
    """Each button, and each option of each menu."""
    return [
        Control(message, item["custom_id"], item["type"], option["value"])
        for message in messages_of(result)
        for row in message.components
        for item in row["components"]
        if "custom_id" in item and not item.get("disabled")
        for option in item.get("options", [{"value": ""}])
    ]


async def use(member, control, text):
    """Press it even if its message has changed since, as a client that lags can, and fill in any form."""
    data = {"custom_id": control.custom_id, "component_type": control.kind}
    if control.kind != BUTTON:
        data["values"] = [control.value]
    result = await actors._component_interaction(member, actors._visible_message(member, control.message), data)
    return await filled(member, result, text)


async def filled(member, result, text):
    if not result.modal:
        return result
    boxes = [row.get("component") or row["components"][0] for row in result.modal["components"]]
    typed = [box for box in boxes if box["type"] == discord.ComponentType.text_input.value]
    return await member.submit_modal(result, {box["custom_id"]: text[: box.get("max_length")] for box in typed})
