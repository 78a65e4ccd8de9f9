"""Moderators' changes to frame sets. Each is one transaction, is recorded, and returns its summary."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from sqlalchemy import Connection

from bot.context import Context
from bot.services.messages import Caller
from bot.services.server import framesets
from engine import library
from engine.errors import Refusal
from engine.frames import setfile
from engine.frames.overlap import confusable
from engine.names import choose, slug
from engine.values import Frame, FrameSet
from storage import choices


def create(context: Context, caller: Caller, name: str, copy: str | None) -> str:
    name = slug(name)
    with _editing(context, caller) as connection:
        if _same_name(name, framesets.owners(connection, caller.guild_id)):
            raise Refusal(f"There is already a frame set called {name}. Choose another name.")
        source = framesets.read(connection, caller.guild_id, copy) if copy else None
        summary = f"Created the set {name}" + (f" as a copy of {source.name}" if source else "")
        return _save(connection, caller, FrameSet(name, source.frames if source else ()), summary)


def import_file(context: Context, caller: Caller, data: bytes) -> tuple[str, str]:
    """The set's name and the summary. It replaces the caller's own set of that name."""
    frameset = setfile.parse(data)
    if built_in := _same_name(frameset.name, library.framesets()):
        if frameset.frames == library.framesets()[built_in].frames:
            return built_in, f"The built-in set {built_in} already has exactly these frames"
        raise Refusal(f'The set {built_in} is built in and cannot be replaced. Change the file\'s "name".')
    with _editing(context, caller) as connection:
        existing = _same_name(frameset.name, choices.keys(connection, _owner(caller), "frameset"))
        frameset = replace(frameset, name=existing or frameset.name)
        count = f"{len(frameset.frames)} frame{'s' * (len(frameset.frames) != 1)}"
        summary = f"{'Replaced' if existing else 'Imported'} the set {frameset.name} with {count}"
        return frameset.name, _save(connection, caller, frameset, summary)


def editable(context: Context, caller: Caller, name: str) -> FrameSet:
    with context.database.read() as connection:
        return _own(connection, caller, name)


def frame_in(frameset: FrameSet, name: str) -> Frame:
    """The frame of that name, enabled or not."""
    if not frameset.frames:
        raise Refusal(f"The set {frameset.name} has no frames yet. Add one with /frameset add.")
    return frameset.frame(choose(name, [frame.id for frame in frameset.frames], "frame"))


def add_frame(context: Context, caller: Caller, name: str, frame: Frame) -> str:
    with _editing(context, caller) as connection:
        frameset = _own(connection, caller, name)
        if _same_name(frame.id, [known.id for known in frameset.frames]):
            raise Refusal(f"The set {frameset.name} already has the frame {frame.id}. Change it with /frameset edit.")
        grown = replace(frameset, frames=(*frameset.frames, frame))
        return _save(connection, caller, grown, f"Added the frame {frame.id} to {frameset.name}")


def edit_frame(context: Context, caller: Caller, name: str, frame_id: str, changes: dict[str, Any]) -> str:
    with _editing(context, caller) as connection:
        frameset = _own(connection, caller, name)
        old = frame_in(frameset, frame_id)
        new = replace(old, **changes)
        frames = tuple(new if frame is old else frame for frame in frameset.frames)
        disabled = frozenset(new.id if frame == old.id else frame for frame in frameset.disabled)
        summary = f"Edited the frame {old.id} in {frameset.name}" + (f", now {new.id}" if new.id != old.id else "")
        return _save(connection, caller, FrameSet(frameset.name, frames, disabled), summary)


def remove_frame(context: Context, caller: Caller, name: str, frame_id: str) -> str:
    with _editing(context, caller) as connection:
        frameset = _own(connection, caller, name)
        gone = frame_in(frameset, frame_id)
        frames = tuple(frame for frame in frameset.frames if frame is not gone)
        shrunk = FrameSet(frameset.name, frames, frameset.disabled - {gone.id})
        return _save(connection, caller, shrunk, f"Removed the frame {gone.id} from {frameset.name}")


def delete(context: Context, caller: Caller, name: str) -> str:
    with _editing(context, caller) as connection:
        name = _own(connection, caller, name).name
        uses = choices.of_kinds(connection, _owner(caller), ["use"])["use"]
        edits: dict[tuple[choices.Kind, str], None] = {("frameset", name): None, ("disabled", name): None}
        edits.update({("use", where): None for where, used in uses.items() if used == name})
        return _record(connection, caller, f"Deleted the set {name}", edits)


def switch(context: Context, caller: Caller, name: str, frame_names: list[str], enabled: bool) -> str:
    if not frame_names:
        raise Refusal("Name the frame. /frameset show lists a set's frames.")
    with _editing(context, caller) as connection:
        frameset = framesets.read(connection, caller.guild_id, name)
        named = {frame_in(frameset, frame).id for frame in frame_names}
        disabled = frameset.disabled - named if enabled else frameset.disabled | named
        if len(disabled) == len(frameset.frames):
            raise Refusal(f"That would leave {frameset.name} with no frames. Enable another one first.")
        listed, verb = ", ".join(sorted(named)), "Enabled" if enabled else "Disabled"
        if disabled == frameset.disabled:
            return f"Already {verb.lower()} in {frameset.name}: {listed}"
        edit: choices.Edits = {("disabled", frameset.name): sorted(disabled)}
        return _record(connection, caller, f"{verb} {listed} in {frameset.name}", edit)


def use(context: Context, caller: Caller, name: str | None, where: str, place: str) -> str:
    """Choose the set for a scope of `Rules.uses`, which `place` says in words. No name takes the choice back."""
    with _editing(context, caller) as connection:
        if name is None:
            return _record(connection, caller, f"Cleared the choice of set for {place}", {("use", where): None})
        name = framesets.usable(framesets.read(connection, caller.guild_id, name)).name
        return _record(connection, caller, f"Chose the set {name} for {place}", {("use", where): name})


def check(context: Context, caller: Caller, name: str) -> dict[str, Any]:
    """The job that finds the frames of a set that cannot be told apart."""
    frameset = framesets.find(context, caller.guild_id, name)
    if len(frameset.ids) < 2:
        return {"warnings": []}
    advice = "Merge them, or give each its own description and examples."
    pairs = confusable(context.models, frameset)
    return {"warnings": [f"I can hardly tell {first} from {second}. {advice}" for first, second in pairs]}


def _owner(caller: Caller) -> int:
    return caller.guild_id or choices.OPERATOR


@contextmanager
def _editing(context: Context, caller: Caller) -> Iterator[Connection]:
    with context.database.write() as connection:
        choices.lock(connection, _owner(caller))
        yield connection


def _same_name(name: str, names: Any) -> str | None:
    """Typed names are matched without their hyphens, so two names must differ by more than those."""
    return next((known for known in names if known.replace("-", "") == name.replace("-", "")), None)


def _own(connection: Connection, caller: Caller, name: str) -> FrameSet:
    frameset = framesets.read(connection, caller.guild_id, name)
    if frameset.name not in choices.keys(connection, _owner(caller), "frameset"):
        raise Refusal(
            f"The set {frameset.name} is not this server's own. Make a copy with /frameset create and change that, "
            "or switch a frame off with /frameset disable."
        )
    return frameset


def _save(connection: Connection, caller: Caller, frameset: FrameSet, summary: str) -> str:
    setfile.validate(frameset)
    own = choices.keys(connection, _owner(caller), "frameset")
    if caller.guild_id and frameset.name not in own and len(own) >= setfile.MAX_SETS:
        raise Refusal(f"This server has {setfile.MAX_SETS} frame sets, which is the limit. Delete one first.")
    edits: choices.Edits = {
        ("frameset", frameset.name): framesets.stored_form(frameset),
        ("disabled", frameset.name): sorted(frameset.disabled),
    }
    return _record(connection, caller, summary, edits)


def _record(connection: Connection, caller: Caller, summary: str, edits: choices.Edits) -> str:
    changed = choices.change(connection, _owner(caller), caller.user_id, summary, edits)
    return summary if changed else "It was already so, and nothing changed"
