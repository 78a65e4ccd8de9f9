"""Finding the frame sets that a server sees, and the one that applies. frameset_edits.py changes them."""

from typing import Any

from sqlalchemy import Connection

from bot.context import Context
from bot.services.messages import Caller
from bot.services.server import servers
from engine import library
from engine.errors import Refusal
from engine.names import choose, slug
from engine.values import Frame, FrameSet, Motion
from storage import choices

BUILT_IN, OPERATORS, SERVERS = "built in", "the operator's", "this server's"


def owners(connection: Connection, guild_id: int | None) -> dict[str, str]:
    """Each visible set's name, and whose it is. A server's own hides the operator's of the same name."""
    found = dict.fromkeys(library.framesets(), BUILT_IN)
    found |= dict.fromkeys(choices.keys(connection, choices.OPERATOR, "frameset"), OPERATORS)
    return found | dict.fromkeys(choices.keys(connection, guild_id, "frameset") if guild_id else (), SERVERS)


def read(connection: Connection, guild_id: int | None, name: str) -> FrameSet:
    visible = owners(connection, guild_id)
    name = choose(name, visible, "frame set")
    if visible[name] == BUILT_IN:
        frames = library.framesets()[name].frames
    else:
        owner = guild_id if guild_id and visible[name] == SERVERS else choices.OPERATOR
        stored = choices.get(connection, owner, "frameset", name)
        frames = tuple(Frame(frame["id"], frame["description"], tuple(frame["examples"])) for frame in stored)
    disabled = choices.get(connection, guild_id, "disabled", name) if guild_id else None
    if disabled is None and visible[name] == OPERATORS:
        disabled = choices.get(connection, choices.OPERATOR, "disabled", name)
    return FrameSet(name, frames, frozenset(disabled or ()) & {frame.id for frame in frames})


def stored_form(frameset: FrameSet) -> list[dict[str, Any]]:
    return [
        {"id": frame.id, "description": frame.description, "examples": list(frame.examples)}
        for frame in frameset.frames
    ]


def names(context: Context, guild_id: int | None) -> dict[str, str]:
    with context.database.read() as connection:
        return owners(connection, guild_id)


def find(context: Context, guild_id: int | None, name: str) -> FrameSet:
    with context.database.read() as connection:
        return read(connection, guild_id, name)


def usable(frameset: FrameSet) -> FrameSet:
    if not frameset.ids:
        raise Refusal(f"The frame set {frameset.name} has no frames to use. A moderator can add one: /frameset add.")
    return frameset


def topic_key(motion: Motion) -> str:
    """The same for every wording of a pool's topic."""
    return motion.topic.id if motion.topic else slug(motion.text)


def applicable(context: Context, caller: Caller, motion: Motion | None) -> tuple[FrameSet, str]:
    """The set that applies here, and why. A choice for the topic wins, then the thread, channel and server."""
    uses = servers.rules(context, caller.guild_id).uses
    scopes = {
        f"topic:{topic_key(motion) if motion else ''}": "a moderator chose it for this topic",
        f"channel:{caller.channel_id}": "a moderator chose it for this channel",
        f"channel:{caller.parent_channel_id}": "this thread inherits it from its channel",
        "server": "a moderator chose it for the server",
    }
    with context.database.read() as connection:
        visible = owners(connection, caller.guild_id)
        for scope, reason in scopes.items():
            if uses.get(scope) in visible:
                return read(connection, caller.guild_id, uses[scope]), reason
        if motion and motion.topic and motion.topic.frameset != "general":
            return read(connection, caller.guild_id, motion.topic.frameset), "it is this topic's own set"
        return read(connection, caller.guild_id, "general"), "it is the default for topics with no set of their own"
