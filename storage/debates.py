"""Debates and the points that members add to them."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, delete, insert, select, update

from engine.values import Side
from storage.schema import debates, now, points


@dataclass(frozen=True)
class Debate:
    id: int
    guild_id: int
    channel_id: int
    user_id: int | None
    topic: str
    motion: str
    frameset: str
    active_at: datetime
    ended_at: datetime | None


@dataclass(frozen=True)
class Point:
    id: int
    debate_id: int
    user_id: int
    author: str
    text: str
    side: Side | None
    frames: list[str]
    created_at: datetime


def start(connection: Connection, **values: Any) -> int:
    return connection.execute(insert(debates).values(active_at=now(), **values).returning(debates.c.id)).scalar_one()


def latest(connection: Connection, **equal: int | None) -> Debate | None:
    """The newest debate whose columns have the given values."""
    row = connection.execute(select(debates).filter_by(**equal).order_by(debates.c.id.desc()).limit(1)).first()
    return Debate(**row._mapping) if row else None


def end(connection: Connection, channel_id: int) -> None:
    connection.execute(update(debates).filter_by(channel_id=channel_id, ended_at=None).values(ended_at=now()))


def add_point(connection: Connection, debate_id: int, **values: Any) -> int:
    connection.execute(update(debates).filter_by(id=debate_id).values(active_at=now()))
    point = insert(points).values(debate_id=debate_id, created_at=now(), **values)
    return connection.execute(point.returning(points.c.id)).scalar_one()


def find_points(connection: Connection, **equal: int) -> list[Point]:
    return [
        Point(**row._mapping) for row in connection.execute(select(points).filter_by(**equal).order_by(points.c.id))
    ]


def set_side(connection: Connection, point_id: int, side: Side) -> None:
    connection.execute(update(points).filter_by(id=point_id).values(side=side))


def remove_point(connection: Connection, point_id: int) -> None:
    connection.execute(delete(points).filter_by(id=point_id))
