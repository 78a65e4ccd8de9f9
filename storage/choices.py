"""What a server's moderators have chosen, and the log that lets them undo it."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal

from sqlalchemy import Connection, delete, insert, select, update

from storage.database import upsert
from storage.schema import changes, choices, now, servers

Kind = Literal["setting", "frameset", "disabled", "use", "default-topic", "off-limits"]
Edits = Mapping[tuple[Kind, str], Any]  # None deletes

OPERATOR = 0
UNDO_DEPTH = 20


@dataclass(frozen=True)
class Change:
    id: int
    user_id: int | None
    summary: str
    created_at: datetime


def lock(connection: Connection, guild_id: int) -> None:
    """Make other writers for this server wait until the transaction ends."""
    row = upsert(connection, servers).values(guild_id=guild_id)
    connection.execute(row.on_conflict_do_update(index_elements=["guild_id"], set_={"guild_id": guild_id}))


def get(connection: Connection, guild_id: int, kind: Kind, key: str) -> Any:
    return connection.scalar(select(choices.c.value).filter_by(guild_id=guild_id, kind=kind, key=key))


def keys(connection: Connection, guild_id: int, kind: Kind) -> list[str]:
    return sorted(connection.scalars(select(choices.c.key).filter_by(guild_id=guild_id, kind=kind)))


def of_kinds(connection: Connection, guild_id: int, kinds: Collection[Kind]) -> dict[Kind, dict[str, Any]]:
    found: dict[Kind, dict[str, Any]] = {kind: {} for kind in kinds}
    for row in connection.execute(select(choices).where(choices.c.guild_id == guild_id, choices.c.kind.in_(kinds))):
        found[row.kind][row.key] = row.value
    return found


def change(connection: Connection, guild_id: int, user_id: int | None, summary: str, edits: Edits) -> bool:
    """Apply and record the edits. False if they change nothing."""
    previous = [
        [kind, key, old] for (kind, key), new in edits.items() if (old := get(connection, guild_id, kind, key)) != new
    ]
    if previous:
        _apply(connection, guild_id, edits)
        _record(connection, guild_id, user_id, summary, previous)
    return bool(previous)


def last_undoable(connection: Connection, guild_id: int) -> tuple[Change, Edits] | None:
    """The newest change that still stands, and the edits that would take it back."""
    query = select(changes).where(changes.c.guild_id == guild_id, changes.c.previous.is_not(None))
    row = connection.execute(query.order_by(changes.c.id.desc()).limit(1)).first()
    if row is None:
        return None
    edits = {(kind, key): value for kind, key, value in row.previous}
    return Change(row.id, row.user_id, row.summary, row.created_at), edits


def undo(connection: Connection, guild_id: int, user_id: int | None, undone: Change, edits: Edits) -> None:
    _apply(connection, guild_id, edits)
    connection.execute(update(changes).filter_by(id=undone.id).values(previous=None))
    _record(connection, guild_id, user_id, f"Undid: {undone.summary}", None)


def log(connection: Connection, guild_id: int, limit: int) -> list[Change]:
    query = select(changes.c.id, changes.c.user_id, changes.c.summary, changes.c.created_at).filter_by(
        guild_id=guild_id
    )
    return [Change(*row) for row in connection.execute(query.order_by(changes.c.id.desc()).limit(limit))]


def _apply(connection: Connection, guild_id: int, edits: Edits) -> None:
    for (kind, key), value in edits.items():
        connection.execute(delete(choices).filter_by(guild_id=guild_id, kind=kind, key=key))
        if value is not None:
            connection.execute(insert(choices).values(guild_id=guild_id, kind=kind, key=key, value=value))


def _record(connection: Connection, guild_id: int, user_id: int | None, summary: str, previous: Any) -> None:
    values = {"guild_id": guild_id, "user_id": user_id, "summary": summary, "previous": previous, "created_at": now()}
    connection.execute(insert(changes).values(values))
    # An old value can be a whole frame set, so only the latest few are kept.
    undoable = select(changes.c.id).where(changes.c.guild_id == guild_id, changes.c.previous.is_not(None))
    stale = undoable.order_by(changes.c.id.desc()).offset(UNDO_DEPTH)
    connection.execute(update(changes).where(changes.c.id.in_(stale)).values(previous=None))
