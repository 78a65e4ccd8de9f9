"""Buttons and modals that survive a restart: each one's id names its action and carries its arguments."""

import re
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass
from typing import Any

import discord

from bot.chat import render
from bot.chat.turn import CANCEL, Access, Interaction, Opening, Turn
from engine.errors import Refusal

Handler = Callable[..., Awaitable[None]]
PRIMARY, SECONDARY, DANGER = discord.ButtonStyle.primary, discord.ButtonStyle.secondary, discord.ButtonStyle.danger
MODAL_TITLE = 45
MORE = "r:more"  # the id of a menu whose choices are buttons' ids


@dataclass(frozen=True)
class Action:
    """Its handler gets the turn, the id's arguments as strings, and a modal's inputs by name."""

    name: str
    handler: Handler
    opening: Opening
    access: Access

    def custom_id(self, *arguments: object) -> str:
        return ":".join(["r", self.name, *map(str, arguments)])

    def button(
        self, label: str, *arguments: object, style: discord.ButtonStyle = SECONDARY, disabled: bool = False
    ) -> "Button":
        label = render.clip(label, render.LABEL)
        return Button(
            discord.ui.Button(label=label, custom_id=self.custom_id(*arguments), style=style, disabled=disabled)
        )

    def menu(
        self, prompt: str, options: list[discord.SelectOption], *arguments: object, many: bool = False
    ) -> "Button":
        """A list to choose from. Its handler finds the choices with `chosen`."""
        limits: dict[str, Any] = {"min_values": 0, "max_values": len(options)} if many else {}
        return Button(
            discord.ui.Select(custom_id=self.custom_id(*arguments), placeholder=prompt, options=options, **limits)
        )

    def modal(self, title: str, inputs: list[discord.ui.Item[Any]], *arguments: object) -> discord.ui.Modal:
        modal = discord.ui.Modal(title=render.clip(title, MODAL_TITLE), custom_id=self.custom_id(*arguments))
        for item in inputs:
            modal.add_item(item)
        modal.stop()  # so that discord.py keeps nothing in memory: `submitted` routes it by its id
        return modal


ACTIONS: dict[str, Action] = {}


def action(name: str, opening: Opening = "new", access: Access = "member") -> Callable[[Handler], Action]:
    """Buttons in old messages carry these names, so they must not change."""

    def register(handler: Handler) -> Action:
        ACTIONS[name] = Action(name, handler, opening, access)
        return ACTIONS[name]

    return register


@action(CANCEL, "update", "anyone")
async def cancel(turn: Turn, key: str) -> None:
    """The turn that is waiting for the job says so itself."""
    if not turn.bot.worker.cancel(turn.interaction.user.id, int(key)):
        raise Refusal("You have nothing to cancel there: it has ended, or another member asked for it.")


class Button(discord.ui.DynamicItem[discord.ui.Button[Any] | discord.ui.Select[Any]], template=r"r:.+"):
    @classmethod
    async def from_custom_id(cls, interaction: Any, item: Any, match: re.Match[str], /) -> "Button":
        return cls(item)

    async def callback(self, interaction: Any) -> None:
        await _dispatch(interaction, interaction.data["values"][0] if self.custom_id == MORE else self.custom_id, {})


def more(*buttons: Button | None) -> Button | None:
    """A menu of rarer actions. Choosing one does just what its button would."""
    items: list[Any] = [button.item for button in buttons if button]
    options = [discord.SelectOption(label=item.label, value=item.custom_id) for item in items]
    return Button(discord.ui.Select(custom_id=MORE, placeholder="More…", options=options)) if options else None


def chosen(turn: Turn) -> list[str]:
    data: Any = turn.interaction.data
    return list(data.get("values", ()))


def text_input(
    name: str, label: str, limit: int, default: str = "", *, required: bool = True, lines: bool = True
) -> discord.ui.Item[Any]:
    style = discord.TextStyle.paragraph if lines else discord.TextStyle.short
    box: discord.ui.TextInput[Any] = discord.ui.TextInput(
        custom_id=name, style=style, max_length=limit, default=default or None, required=required
    )
    return discord.ui.Label(text=label, component=box)


async def submitted(interaction: Interaction) -> None:
    data: Any = interaction.data
    await _dispatch(interaction, data["custom_id"], dict(_inputs(data["components"])))


async def _dispatch(interaction: Interaction, custom_id: str, inputs: dict[str, str]) -> None:
    turn = Turn(interaction)
    name, *arguments = custom_id.removeprefix("r:").split(":")
    if found := ACTIONS.get(name):
        turn.typed = "\n".join(filter(None, inputs.values()))
        await turn.run(lambda turn: found.handler(turn, *arguments, **inputs), found.opening, found.access)
    else:
        await turn.show(render.notice("That is from an older version of me. Run the command again."))


def _inputs(components: list[dict[str, Any]]) -> Iterator[tuple[str, str]]:
    for component in components:
        if "custom_id" in component:
            yield component["custom_id"], component.get("value") or ""
        yield from _inputs([component["component"]] if "component" in component else component.get("components", []))
