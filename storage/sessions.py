"""Stored requests and their results."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, delete, insert, select, update

from storage.schema import now, sessions


@dataclass(frozen=True)
class Session:
    id: int
    user_id: int | None
    author_id: int | None
    motion_author_id: int | None
    guild_id: int | None
    channel_id: int | None
    parent_id: int | None
    command: str
    request: dict[str, Any]
    result: dict[str, Any] | None
    state: dict[str, Any]
    posted_at: datetime | None
    created_at: datetime


def add(connection: Connection, **values: Any) -> int:
    return connection.execute(insert(sessions).values(created_at=now(), **values).returning(sessions.c.id)).scalar_one()


def get(connection: Connection, session_id: int, since: datetime) -> Session | None:
    row = connection.execute(
        select(sessions).where(sessions.c.id == session_id, sessions.c.created_at >= since)
    ).first()
    return Session(**row._mapping) if row else None


def latest(connection: Connection, since: datetime, limit: int, **equal: int | None) -> list[Session]:
    """Those with a result whose columns have the given values, newest first."""
    query = select(sessions).filter_by(**equal).where(sessions.c.created_at >= since, sessions.c.result.is_not(None))
    return [Session(**row._mapping) for row in connection.execute(query.order_by(sessions.c.id.desc()).limit(limit))]


def set_state(connection: Connection, session_id: int, state: dict[str, Any]) -> None:
    connection.execute(update(sessions).filter_by(id=session_id).values(state=state))


def claim_post(connection: Connection, session_id: int) -> bool:
    """True for only one of several presses."""
    claim = update(sessions).filter_by(id=session_id, posted_at=None).values(posted_at=now())
    return connection.execute(claim).rowcount == 1


def release_post(connection: Connection, session_id: int) -> None:
    connection.execute(update(sessions).filter_by(id=session_id).values(posted_at=None))


def expire(connection: Connection, before: datetime) -> int:
    return connection.execute(delete(sessions).where(sessions.c.created_at < before)).rowcount
