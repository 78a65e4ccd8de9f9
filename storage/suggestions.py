"""Queries on the units that members suggest and moderators review."""

import uuid
from dataclasses import asdict, dataclass
from datetime import datetime
from typing import Literal

from sqlalchemy import ColumnElement, Connection, delete, insert, select, update

from engine.values import Role, Side
from storage.pool_schema import pool_suggestions as table
from storage.pool_schema import pool_units
from storage.schema import now

Status = Literal["pending", "approved", "rejected"]


@dataclass(frozen=True)
class Suggestion:
    """`side` is relative to `topic`, which is as the member typed it. Times are UTC, without a zone."""

    id: str
    guild_id: int
    author_id: int
    topic: str
    side: Side
    role: Role
    text: str
    link: str
    suggested_at: datetime
    status: Status = "pending"
    reviewed_by: int | None = None
    reviewed_at: datetime | None = None


def _where(connection: Connection, *conditions: ColumnElement[bool]) -> list[Suggestion]:
    rows = connection.execute(select(table).where(*conditions).order_by(table.c.suggested_at, table.c.id))
    return [Suggestion(**row._asdict()) for row in rows]


def add(connection: Connection, suggestion: Suggestion) -> None:
    connection.execute(insert(table).values(asdict(suggestion)))


def get(connection: Connection, guild_id: int, suggestion_id: str) -> Suggestion | None:
    return next(iter(_where(connection, table.c.guild_id == guild_id, table.c.id == suggestion_id)), None)


def pending(connection: Connection, guild_id: int) -> list[Suggestion]:
    return _where(connection, table.c.guild_id == guild_id, table.c.status == "pending")


def decide(connection: Connection, suggestion_id: str, status: Status, reviewer_id: int | None) -> bool:
    """False if someone else decided first, or the author erased it."""
    undecided = update(table).where(table.c.id == suggestion_id, table.c.status == "pending")
    decided = undecided.values(status=status, reviewed_by=reviewer_id, reviewed_at=now())
    return connection.execute(decided).rowcount == 1


def remember(connection: Connection, guild_id: int | None, topic_id: str, key: str) -> None:
    """Before a member's unit is removed. Its words are in others' hands, and their erasure must still find them."""
    its_row = select(pool_units).filter_by(owner=guild_id, topic=topic_id, key=key)
    if unit := connection.execute(its_row.where(pool_units.c.author_id.is_not(None))).first():
        same = {"guild_id": guild_id, "author_id": unit.author_id, "text": unit.text, "status": "approved"}
        connection.execute(delete(table).filter_by(**same))
        rest = {name: getattr(unit, name) for name in ("topic", "side", "role", "link")}
        times = {"suggested_at": unit.added_at, "reviewed_at": now()}
        connection.execute(insert(table).values(id=uuid.uuid4().hex, **same, **rest, **times))


def by_author(connection: Connection, user_id: int) -> list[Suggestion]:
    return _where(connection, table.c.author_id == user_id)


def by_reviewer(connection: Connection, user_id: int) -> list[Suggestion]:
    return _where(connection, table.c.reviewed_by == user_id)


def erase_member(connection: Connection, user_id: int) -> int:
    connection.execute(update(table).where(table.c.reviewed_by == user_id).values(reviewed_by=None))
    return connection.execute(delete(table).where(table.c.author_id == user_id)).rowcount


def delete_server(connection: Connection, guild_id: int) -> None:
    connection.execute(delete(table).where(table.c.guild_id == guild_id))


def expire(connection: Connection, before: datetime) -> None:
    connection.execute(delete(table).where(table.c.reviewed_at < before))
