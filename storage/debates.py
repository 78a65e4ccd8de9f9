"""Debates, and the speeches that members add to them."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal

from sqlalchemy import Connection, delete, func, insert, select, update

from engine.values import Side
from storage.schema import debaters, debates, now, points, recusals

# "read" has passed the guards and has its frames, and "corrected" has links that its speaker chose.
Stage = Literal["new", "read", "flowed", "corrected", "refused"]
AWAITS_FLOW = (points.c.stage == "new") | ((points.c.stage == "read") & points.c.side.is_not(None))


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
    format: str
    slide: str
    shares_feedback: bool


@dataclass(frozen=True)
class Speech:
    id: int
    debate_id: int
    user_id: int
    author: str
    text: str
    side: Side | None
    frames: list[str]
    created_at: datetime
    stage: Stage
    refusal: str
    side_given: bool
    added_by: int | None
    said: int | None
    message_id: int | None
    reply_to: int | None
    critique: dict[str, Any] | None

    @property
    def awaits_flow(self) -> bool:
        return self.stage == "new" or (self.stage == "read" and self.side is not None)


def start(connection: Connection, **values: Any) -> int:
    return connection.execute(insert(debates).values(active_at=now(), **values).returning(debates.c.id)).scalar_one()


def latest(connection: Connection, **equal: int | None) -> Debate | None:
    """The newest debate whose columns have the given values."""
    row = connection.execute(select(debates).filter_by(**equal).order_by(debates.c.id.desc()).limit(1)).first()
    return Debate(**row._mapping) if row else None


def every(connection: Connection, **equal: int | None) -> list[Debate]:
    """Newest first."""
    query = select(debates).filter_by(**equal).order_by(debates.c.id.desc())
    return [Debate(**row._mapping) for row in connection.execute(query)]


def change(connection: Connection, debate_id: int, **values: Any) -> None:
    connection.execute(update(debates).filter_by(id=debate_id).values(**values))


def unflowed(connection: Connection) -> list[Debate]:
    """Those with flow work left. A debate that ended before there were flows gets one only when it is asked for."""
    wanted = debates.c.ended_at.is_(None) | points.c.said.is_not(None)
    waiting = select(points.c.id).where(points.c.debate_id == debates.c.id, AWAITS_FLOW, wanted).exists()
    return [Debate(**row._mapping) for row in connection.execute(select(debates).where(waiting))]


def count_unflowed(connection: Connection, debate_id: int) -> int:
    return connection.execute(select(func.count()).where(points.c.debate_id == debate_id, AWAITS_FLOW)).scalar_one()


def keep_alive(connection: Connection, debate_id: int) -> None:
    connection.execute(update(debates).filter_by(id=debate_id).values(active_at=now()))


def end(connection: Connection, channel_id: int) -> None:
    connection.execute(update(debates).filter_by(channel_id=channel_id, ended_at=None).values(ended_at=now()))
    connection.execute(
        delete(recusals).where(recusals.c.debate_id.in_(select(debates.c.id).filter_by(channel_id=channel_id)))
    )


def side_taken(connection: Connection, channel_id: int | None, topic: str, user_id: int | None) -> Side | None:
    """The side that a member has given in the channel's running debate, if that debate is on this topic."""
    query = select(debaters.c.side).join_from(debaters, debates).where(debaters.c.user_id == user_id)
    here = (debates.c.channel_id == channel_id, debates.c.ended_at.is_(None), debates.c.topic == topic)
    return connection.scalar(query.where(*here))


def add_speech(connection: Connection, debate_id: int, **values: Any) -> int:
    keep_alive(connection, debate_id)
    speech = insert(points).values(debate_id=debate_id, created_at=now(), **values)
    return connection.execute(speech.returning(points.c.id)).scalar_one()


def speeches(connection: Connection, **equal: int) -> list[Speech]:
    """In the order spoken, which need not be the order added."""
    query = select(points).filter_by(**equal).order_by(points.c.said.nulls_first(), points.c.id)
    return [Speech(**row._mapping) for row in connection.execute(query)]


def speeches_quoting(connection: Connection, guild_id: int, words: str) -> list[Speech]:
    query = select(points).join_from(points, debates).where(debates.c.guild_id == guild_id)
    rows = connection.execute(query.where(points.c.text.icontains(words, autoescape=True)))
    return [Speech(**row._mapping) for row in rows]


def change_speech(connection: Connection, speech_id: int, **values: Any) -> None:
    connection.execute(update(points).filter_by(id=speech_id).values(**values))


def forget_critiques(connection: Connection, speech: Speech) -> None:
    """Those of its speaker in its debate, since any of them may quote it."""
    connection.execute(
        update(points).filter_by(debate_id=speech.debate_id, user_id=speech.user_id).values(critique=None)
    )


def remove_speech(connection: Connection, speech_id: int) -> None:
    connection.execute(delete(points).filter_by(id=speech_id))
