"""Members suggest units, and moderators approve or reject them. Only `approve` uses the models."""

import uuid

from sqlalchemy import Connection

from bot.context import Context
from bot.services.messages import Caller
from bot.services.pool import editing
from engine.errors import Refusal
from engine.importers.entries import Entry
from engine.text.normalise import fingerprint
from storage import choices, suggestions
from storage.schema import now
from storage.suggestions import Status
from storage.suggestions import Suggestion as Suggestion

SUGGESTED = "suggested by a member"
MAX_PENDING_A_MEMBER = 10
MAX_PENDING_A_SERVER = 200
GONE = "That suggestion has been reviewed or withdrawn. Run /pool review for the ones that are waiting."


def suggest(
    context: Context, caller: Caller, topic: str, stance: str, text: str, role: str = "point", link: str = ""
) -> Suggestion:
    guild_id, user_id = _member(caller)
    entry = editing.checked_entry(topic, stance, text, role, link, SUGGESTED)
    suggestion = Suggestion(
        uuid.uuid4().hex,
        guild_id,
        user_id,
        entry.topic,
        entry.side,
        entry.role,
        entry.text,
        entry.link,
        now(),
    )
    with context.database.write() as connection:
        choices.lock(connection, guild_id)
        waiting = suggestions.pending(connection, guild_id)
        if any(fingerprint(other.text) == fingerprint(entry.text) for other in waiting):
            raise Refusal("That has been suggested already, and is waiting for a moderator.")
        if sum(other.author_id == user_id for other in waiting) >= MAX_PENDING_A_MEMBER:
            raise Refusal(f"You have {MAX_PENDING_A_MEMBER} suggestions waiting. Ask a moderator to run /pool review.")
        if len(waiting) >= MAX_PENDING_A_SERVER:
            raise Refusal("This server's queue of suggestions is full. Ask a moderator to run /pool review.")
        suggestions.add(connection, suggestion)
    return suggestion


def pending(context: Context, caller: Caller) -> list[Suggestion]:
    """Oldest first."""
    with context.database.read() as connection:
        return suggestions.pending(connection, _member(caller)[0])


def approve(context: Context, caller: Caller, suggestion_id: str) -> editing.Added:
    found = _waiting(context, caller, suggestion_id)
    entry = Entry(found.topic, found.side, found.text, found.role, SUGGESTED, found.link, line=1)
    job, added = editing.staged(context, caller, entry)
    with context.database.write() as connection:
        _decide(connection, caller, found, "approved")
        job.write(connection, found.author_id)
    return added


def reject(context: Context, caller: Caller, suggestion_id: str) -> Suggestion:
    found = _waiting(context, caller, suggestion_id)
    with context.database.write() as connection:
        return _decide(connection, caller, found, "rejected")


def _member(caller: Caller) -> tuple[int, int]:
    if caller.guild_id is None or caller.user_id is None:
        raise Refusal("Suggestions belong to a server. Use this command in one.")
    return caller.guild_id, caller.user_id


def _waiting(context: Context, caller: Caller, suggestion_id: str) -> Suggestion:
    with context.database.read() as connection:
        found = suggestions.get(connection, _member(caller)[0], suggestion_id)
    if not found or found.status != "pending":
        raise Refusal(GONE)
    return found


def _decide(connection: Connection, caller: Caller, found: Suggestion, status: Status) -> Suggestion:
    if not suggestions.decide(connection, found.id, status, caller.user_id):
        raise Refusal(GONE)
    return suggestions.get(connection, found.guild_id, found.id) or found
