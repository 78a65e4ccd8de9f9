"""Queries on drafted briefs."""

from dataclasses import asdict, dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, delete, func, literal, select, update

from engine.values import Unit
from storage.database import upsert
from storage.pool_schema import brief_drafts, brief_users, briefs
from storage.schema import now

TERMINAL = 0


@dataclass(frozen=True)
class StoredBrief:
    id: str
    place: str
    motion_key: str
    motion: str
    slide: str
    pro: str
    con: str


@dataclass(frozen=True)
class StoredDraft:
    attempt: str
    unit: Unit | None = None
    vector: bytes | None = None


def place_of(guild_id: int | None, user_id: int | None) -> str:
    return f"server {guild_id}" if guild_id else f"member {user_id}" if user_id else "terminal"


def find(connection: Connection, since: datetime, user_id: int | None, **where: str) -> StoredBrief | None:
    """The one used last. One with a slide is found only by its id, or for a member who gave that slide."""
    query = select(*(column for column in briefs.c if column.name != "used_at")).filter_by(**where)
    if "id" not in where:
        given = select(brief_users.c.brief_id).filter_by(user_id=user_id or TERMINAL)
        query = query.where((briefs.c.slide == "") | briefs.c.id.in_(given))
    row = connection.execute(query.where(briefs.c.used_at >= since).order_by(briefs.c.used_at.desc())).first()
    return StoredBrief(**row._asdict()) if row else None


def use(connection: Connection, brief: StoredBrief, user_id: int | None) -> None:
    """Store the brief if it is new, and count the member among those who keep it alive."""
    used = {"used_at": now()}
    row = upsert(connection, briefs).values(**asdict(brief), **used)
    connection.execute(row.on_conflict_do_update(index_elements=["id"], set_=used))
    user = upsert(connection, brief_users).values(brief_id=brief.id, user_id=user_id or TERMINAL, **used)
    connection.execute(user.on_conflict_do_update(index_elements=["brief_id", "user_id"], set_=used))


def trim(connection: Connection, place: str, most: int) -> None:
    newest = select(briefs.c.id).filter_by(place=place).order_by(briefs.c.used_at.desc()).limit(most)
    connection.execute(delete(briefs).where(briefs.c.place == place, briefs.c.id.not_in(newest)))


def drafts(connection: Connection, brief_id: str) -> list[StoredDraft]:
    rows = connection.execute(select(brief_drafts).filter_by(brief_id=brief_id).order_by(brief_drafts.c.position))
    return [
        StoredDraft(row.attempt, row.unit and Unit(**row.unit | {"answers": tuple(row.unit["answers"])}), row.vector)
        for row in rows
    ]


def add_draft(connection: Connection, brief_id: str, draft: StoredDraft) -> bool:
    """False if the brief is gone. An attempt that is stored already stays as it is."""
    if not connection.scalar(select(literal(1)).where(briefs.c.id == brief_id)):
        return False
    count = connection.scalar(select(func.count()).select_from(brief_drafts).filter_by(brief_id=brief_id))
    row = upsert(connection, brief_drafts).values(brief_id=brief_id, position=count, **asdict(draft))
    connection.execute(row.on_conflict_do_nothing())
    return True


def withdraw(connection: Connection, brief_id: str, attempt: str) -> None:
    """The attempt stays, so that the same words are not drafted again."""
    its_row = update(brief_drafts).filter_by(brief_id=brief_id, attempt=attempt)
    connection.execute(its_row.values(unit=None, vector=None))


def of_member(connection: Connection, user_id: int) -> list[dict[str, Any]]:
    query = select(*briefs.c["place", "motion", "slide"], brief_users.c.used_at).join_from(briefs, brief_users)
    rows = connection.execute(query.where(brief_users.c.user_id == user_id))
    return [row._asdict() | {"used_at": row.used_at.isoformat()} for row in rows]


def erase_member(connection: Connection, user_id: int) -> int:
    erased = connection.execute(delete(brief_users).filter_by(user_id=user_id)).rowcount
    _delete_unused(connection)
    return erased


def expire(connection: Connection, before: datetime) -> None:
    if connection.execute(delete(brief_users).where(brief_users.c.used_at < before)).rowcount:
        _delete_unused(connection)


def delete_on(connection: Connection, place: str, motion_key: str) -> None:
    connection.execute(delete(briefs).filter_by(place=place, motion_key=motion_key))


def delete_place(connection: Connection, place: str) -> None:
    connection.execute(delete(briefs).filter_by(place=place))


def _delete_unused(connection: Connection) -> None:
    connection.execute(delete(briefs).where(briefs.c.id.not_in(select(brief_users.c.brief_id))))
