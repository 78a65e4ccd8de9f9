"""The pool's part of privacy export, erasure, expiry and server deletion. Each runs in the caller's transaction."""

from datetime import datetime
from typing import Any

from sqlalchemy import Connection

from bot.services.pool import editing
from storage import briefs, suggestions, units, waiting_imports


def export_member(connection: Connection, user_id: int) -> dict[str, list[dict[str, Any]]]:
    """What the pool holds about the member, ready for JSON. It names nobody else."""
    return {
        "briefs": briefs.of_member(connection, user_id),
        "suggestions": [
            {name: getattr(own, name) for name in ("guild_id", "topic", "side", "role", "text", "link", "status")}
            | {"suggested_at": own.suggested_at.isoformat()}
            for own in suggestions.by_author(connection, user_id)
        ],
        "waiting_imports": [
            {name: getattr(own, name) for name in ("guild_id", "filename", "topic", "side", "state", "content")}
            for own in waiting_imports.of_member(connection, user_id)
        ],
        "reviews": [
            {"guild_id": other.guild_id, "status": other.status, "reviewed_at": other.reviewed_at.isoformat()}
            for other in suggestions.by_reviewer(connection, user_id)
            if other.reviewed_at
        ],
        "units": [
            {
                "guild_id": row.owner,
                "topic": row.topic,
                "text": row.text,
                "part": "suggested" if row.author_id == user_id else "added",
                "added_at": row.added_at.isoformat(),
            }
            for row in units.of_member(connection, user_id)
        ],
    }


def erase_member(connection: Connection, user_id: int) -> None:
    """Delete the member's waiting imports, suggestions and units made from those.

    What they added or reviewed as a moderator is the server's. It stays, without their id.
    """
    for row in units.of_member(connection, user_id):
        if row.author_id == user_id:
            editing.withdraw(connection, row.owner, row.topic, row.key)
    units.forget_moderator(connection, user_id)
    for kind in (suggestions, waiting_imports, briefs):
        kind.erase_member(connection, user_id)


def delete_server(connection: Connection, guild_id: int) -> None:
    units.delete_server(connection, guild_id)
    briefs.delete_place(connection, briefs.place_of(guild_id, None))
    suggestions.delete_server(connection, guild_id)
    waiting_imports.delete_server(connection, guild_id)


def expire(connection: Connection, before: datetime) -> None:
    """Forget the briefs used, the suggestions reviewed and the imports begun before then. Units from them stay."""
    for kind in (briefs, suggestions, waiting_imports):
        kind.expire(connection, before)
