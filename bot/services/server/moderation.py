"""Changing a server's settings, undoing changes, and members' reports."""

from dataclasses import dataclass, field
from typing import Any

from bot.context import Context
from bot.services.messages import Caller
from engine.errors import Refusal
from storage import choices, reports
from storage.choices import Change, Kind

MOST_LISTED = 50  # channels, or off-limits topics
MANAGERS_ONLY = "Only a member with the Manage Server permission can change the moderator role."


@dataclass
class Amendment:
    """The changes of one /settings command, which are made and undone together."""

    summaries: list[str] = field(default_factory=list)
    edits: dict[tuple[Kind, str], Any] = field(default_factory=dict)
    channels: dict[int, bool] = field(default_factory=dict)  # whether the bot is to answer there

    def put(self, kind: Kind, key: str, value: Any, summary: str) -> None:
        self.edits[kind, key] = value
        self.summaries.append(summary)


def amend(context: Context, caller: Caller, amendment: Amendment, is_manager: bool) -> str:
    guild_id, edits = _server(caller), dict(amendment.edits)
    if ("setting", "moderator_role") in edits and not is_manager:
        raise Refusal(MANAGERS_ONLY)
    with context.database.write() as connection:
        choices.lock(connection, guild_id)
        if amendment.channels:
            listed = edits.get(("setting", "channels"), choices.get(connection, guild_id, "setting", "channels"))
            edits["setting", "channels"] = _channels(listed or [], amendment.channels)
        summary = "; ".join(amendment.summaries)
        changed = choices.change(connection, guild_id, caller.user_id, summary, edits)
        if len(choices.keys(connection, guild_id, "off-limits")) > MOST_LISTED:
            raise Refusal(f"At most {MOST_LISTED} topics can be off limits. Allow one first.")
    return summary if changed else "It was already so, and nothing changed"


def undo(context: Context, caller: Caller, is_manager: bool) -> Change:
    """Take back the latest change to the server's sets or settings that still stands."""
    guild_id = _server(caller)
    with context.database.write() as connection:
        choices.lock(connection, guild_id)
        last = choices.last_undoable(connection, guild_id)
        if last is None:
            raise Refusal("There is no change left to undo.")
        change, edits = last
        if ("setting", "moderator_role") in edits and not is_manager:
            raise Refusal(MANAGERS_ONLY)
        choices.undo(connection, guild_id, caller.user_id, change, edits)
    return change


def recent_changes(context: Context, caller: Caller, limit: int) -> list[Change]:
    with context.database.read() as connection:
        return choices.log(connection, _server(caller), limit)


def claim_report(context: Context, caller: Caller, message_id: int) -> bool:
    """True the first time that a message is reported, so that the button cannot flood the moderators."""
    with context.database.write() as connection:
        return reports.claim(connection, _server(caller), message_id)


def release_report(context: Context, caller: Caller, message_id: int) -> None:
    with context.database.write() as connection:
        reports.release(connection, _server(caller), message_id)


def _server(caller: Caller) -> int:
    if caller.guild_id is None:
        raise Refusal("That works only in a server.")
    return caller.guild_id


def _channels(listed: list[int], wanted: dict[int, bool]) -> list[int]:
    channels = [channel for channel in dict.fromkeys([*listed, *wanted]) if wanted.get(channel, True)]
    if not channels:
        raise Refusal(
            "That would leave no channel on my list. Name those where I should answer with allow_channel, "
            "or use reset to let me answer everywhere."
        )
    if len(channels) > MOST_LISTED:
        raise Refusal(f"At most {MOST_LISTED} channels can be listed. Use reset to let me answer everywhere.")
    return channels
