"""The /frameset commands and modals that change a server's own sets."""

from contextlib import suppress
from typing import Any

import discord
from discord import app_commands

from bot.chat import render, suggest
from bot.chat.controls import action, text_input
from bot.chat.frameset import SET, group
from bot.chat.turn import Turn, command
from bot.services.server import frameset_edits as edits
from bot.worker import jobs
from engine.errors import Refusal
from engine.frames import setfile
from engine.names import slug
from engine.values import Frame


@group.command(description="Moderators: start a new set, empty or as a copy")
@app_commands.describe(name="The new set's name", copy="A set to start from")
@app_commands.autocomplete(copy=suggest.sets)
@command(access="moderator")
async def create(turn: Turn, name: str, copy: str | None = None) -> None:
    done = await turn.call(edits.create, name, copy)
    await turn.show(render.notice(f"{done}. Give it frames with /frameset add, then choose it with /frameset use."))


@group.command(description="Moderators: add a frame to a set")
@app_commands.describe(
    frameset=SET, frame="The new frame's name", description="What it is about. Leave empty for a form with examples"
)
@app_commands.autocomplete(frameset=suggest.own_sets)
@command("modal", "moderator")
async def add(turn: Turn, frameset: str, frame: str, description: str | None = None) -> None:
    if description:
        await turn.defer()
        await added.handler(turn, frameset, name=frame, description=description, examples="")
    else:
        found = await turn.call(edits.editable, frameset)
        await turn.ask(
            added.modal(f"New frame in {found.name}", _form(Frame(frame[: setfile.MAX_NAME], "")), found.name)
        )


@action("frame+", access="moderator")
async def added(turn: Turn, frameset: str, name: str, description: str, examples: str = "") -> None:
    frame = Frame(slug(name), description.strip(), _lines(examples))
    await _confirm(turn, frameset, await turn.call(edits.add_frame, frameset, frame))


@group.command(description="Moderators: rename a frame, or change its description or examples")
@app_commands.describe(frameset=SET, frame="The frame")
@app_commands.autocomplete(frameset=suggest.own_sets, frame=suggest.frames_of_set)
@command("modal", "moderator")
async def edit(turn: Turn, frameset: str, frame: str) -> None:
    found = await turn.call(edits.editable, frameset)
    old = edits.frame_in(found, frame)
    await turn.ask(edited.modal(f"Edit {old.id}", _form(old), found.name, old.id))


@action("frame=", access="moderator")
async def edited(
    turn: Turn, frameset: str, frame: str, name: str, description: str, examples: str | None = None
) -> None:
    changes: dict[str, Any] = {"id": slug(name), "description": description.strip()}
    if examples is not None:
        changes["examples"] = _lines(examples)
    done = await turn.call(edits.edit_frame, frameset, frame, changes)
    if examples is None:
        done += ". Its examples are too long for a form: change them with /frameset export and import"
    await _confirm(turn, frameset, done)


@group.command(description="Moderators: remove a frame from a set")
@app_commands.describe(frameset=SET, frame="The frame")
@app_commands.autocomplete(frameset=suggest.own_sets, frame=suggest.frames_of_set)
@command(access="moderator")
async def remove(turn: Turn, frameset: str, frame: str) -> None:
    await turn.show(
        render.notice(f"{await turn.call(edits.remove_frame, frameset, frame)}. /frameset undo restores it.")
    )


@group.command(description="Moderators: delete a whole set")
@app_commands.describe(frameset=SET)
@app_commands.autocomplete(frameset=suggest.own_sets)
@command(access="moderator")
async def delete(turn: Turn, frameset: str) -> None:
    await turn.show(render.notice(f"{await turn.call(edits.delete, frameset)}. /frameset undo restores it."))


@group.command(name="import", description="Moderators: add or replace a set from a TOML file")
@app_commands.describe(file="A frame set file of up to 1 MB")
@command(access="moderator")
async def import_set(turn: Turn, file: discord.Attachment) -> None:
    if file.size > setfile.MAX_BYTES:
        raise Refusal("That frame set file is too large: the limit is 1 MB. Remove some examples.")
    await _confirm(turn, *await turn.call(edits.import_file, await file.read()))


def _form(frame: Frame) -> list[discord.ui.Item[Any]]:
    examples = "\n".join(" ".join(example.split()) for example in frame.examples)
    inputs = [
        text_input("name", "Name", setfile.MAX_NAME, frame.id, lines=False),
        text_input("description", "What is this frame about?", setfile.MAX_DESCRIPTION, frame.description),
    ]
    if len(examples) <= render.INPUT:
        label = f"Examples, one a line (up to {setfile.MAX_EXAMPLES})"
        inputs.append(text_input("examples", label, render.INPUT, examples, required=False))
    return inputs


def _lines(text: str) -> tuple[str, ...]:
    return tuple(line.strip() for line in text.splitlines() if line.strip())


async def _confirm(turn: Turn, frameset: str, done: str) -> None:
    """The change is saved and said at once. Looking for frames that overlap needs the models, and may have to wait."""
    await turn.show(render.notice(f"{done}."))
    with suppress(Refusal):
        if warnings := (await turn.job(jobs.FRAMESET_CHECK, name=frameset))["warnings"]:
            await turn.show(render.notice("\n".join([f"{done}.", *warnings[:5]])))


COMMANDS: list[Any] = [group]
