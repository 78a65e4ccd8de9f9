"""Queries on the imports that are under way or wait for a moderator."""

from dataclasses import asdict, dataclass, fields
from datetime import datetime
from typing import Literal

from sqlalchemy import ColumnElement, Connection, delete, insert, select, update

from storage.pool_schema import pool_imports as table

# "motion" and "side" wait for that answer. "ended" holds an outcome that nobody has seen yet.
State = Literal["reading", "motion", "side", "review", "ended"]


@dataclass(frozen=True)
class WaitingImport:
    id: str
    guild_id: int
    user_id: int
    filename: str
    topic: str
    side: str
    created_at: datetime
    state: State = "reading"
    content: str = ""


def _where(connection: Connection, *conditions: ColumnElement[bool]) -> list[WaitingImport]:
    query = select(*(table.c[field.name] for field in fields(WaitingImport))).where(*conditions)
    return [WaitingImport(**row._asdict()) for row in connection.execute(query.order_by(table.c.created_at))]


def add(connection: Connection, waiting: WaitingImport, data: bytes) -> None:
    connection.execute(insert(table).values(**asdict(waiting), data=data))


def get(connection: Connection, guild_id: int, import_id: str) -> WaitingImport | None:
    return next(iter(_where(connection, table.c.guild_id == guild_id, table.c.id == import_id)), None)


def file_of(connection: Connection, import_id: str) -> bytes | None:
    return connection.scalar(select(table.c.data).filter_by(id=import_id))


def of_server(connection: Connection, guild_id: int) -> list[WaitingImport]:
    return _where(connection, table.c.guild_id == guild_id)


def of_member(connection: Connection, user_id: int) -> list[WaitingImport]:
    return _where(connection, table.c.user_id == user_id)


def save(connection: Connection, waiting: WaitingImport) -> bool:
    """False if it is gone. The file is let go once it has been read."""
    values = asdict(waiting) | ({"data": None} if waiting.state in ("review", "ended") else {})
    return connection.execute(update(table).filter_by(id=waiting.id).values(values)).rowcount == 1


def remove(connection: Connection, guild_id: int, import_id: str) -> None:
    connection.execute(delete(table).filter_by(guild_id=guild_id, id=import_id))


def erase_member(connection: Connection, user_id: int) -> int:
    return connection.execute(delete(table).filter_by(user_id=user_id)).rowcount


def delete_server(connection: Connection, guild_id: int) -> None:
    connection.execute(delete(table).filter_by(guild_id=guild_id))


def expire(connection: Connection, before: datetime) -> None:
    connection.execute(delete(table).where(table.c.created_at < before))
