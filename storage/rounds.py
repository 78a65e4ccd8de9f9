"""Who takes part in a debate, its clock, and its ballots."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from datetime import datetime

from sqlalchemy import Connection, Table, delete, select

from engine.values import Side
from storage.database import upsert
from storage.marks import mark
from storage.schema import ballots, clocks, debaters, debates, points, recusals


@dataclass(frozen=True)
class Debater:
    """A member who has joined, given a side or spoken."""

    user_id: int
    side: Side | None = None
    team: int | None = None
    seat: int | None = None
    spoke: bool = False

    @property
    def joined(self) -> bool:
        return self.team is not None


@dataclass(frozen=True)
class Clock:
    """Running while it has `ends_at`, paused while it has `seconds_left`, and otherwise out of time."""

    slot: int  # from 0, and one past the last when the speeches are over
    ends_at: datetime | None = None
    seconds_left: int | None = None
    warned: bool = False
    opened: bool = False  # whether points of information have been called
    seat: int | None = None  # of the speaker, where the team chose them


def roster(connection: Connection, debate_id: int) -> dict[int, Debater]:
    query = select(*debaters.c["user_id", "side", "team", "seat", "spoke"]).filter_by(debate_id=debate_id)
    return {row.user_id: Debater(*row) for row in connection.execute(query.order_by(debaters.c.seat))}


def put_debater(connection: Connection, debate_id: int, debater: Debater) -> None:
    """Whoever joins or speaks is no longer a judge, so their ballot goes."""
    _put(connection, debaters, debate_id=debate_id, **asdict(debater))
    if debater.joined or debater.spoke:
        connection.execute(delete(ballots).filter_by(debate_id=debate_id, user_id=debater.user_id))


def recuse(connection: Connection, user_id: int) -> None:
    """Before an erasure, mark the running debates that the member has spoken in."""
    spoke = select(debaters.c.debate_id).filter_by(user_id=user_id, spoke=True)
    given = select(points.c.debate_id).where(points.c.user_id == user_id, points.c.stage != "refused")
    running = select(debates.c.id).where(debates.c.ended_at.is_(None), debates.c.id.in_(spoke.union(given)))
    for debate_id in connection.scalars(running).all():
        _put(connection, recusals, debate_id=debate_id, member=mark(debate_id, user_id))


def recused(connection: Connection, debate_id: int) -> frozenset[str]:
    return frozenset(connection.scalars(select(recusals.c.member).filter_by(debate_id=debate_id)))


def clock(connection: Connection, debate_id: int) -> Clock | None:
    query = select(*clocks.c["slot", "ends_at", "seconds_left", "warned", "opened", "seat"]).filter_by(
        debate_id=debate_id
    )
    row = connection.execute(query).first()
    return Clock(*row) if row else None


def set_clock(connection: Connection, debate_id: int, clock: Clock) -> None:
    _put(connection, clocks, debate_id=debate_id, **asdict(clock))


def running_clocks(connection: Connection) -> dict[int, int]:
    """Each timed debate's id, and its server's."""
    query = select(debates.c.id, debates.c.guild_id).join_from(debates, clocks)
    running = query.where(clocks.c.ends_at.is_not(None), debates.c.ended_at.is_(None))
    return {row.id: row.guild_id for row in connection.execute(running)}


def cast(connection: Connection, debate_id: int, user_id: int, teams: Sequence[int]) -> bool:
    """The teams from the first down. False if the member has voted before."""
    row = upsert(connection, ballots).values(
        debate_id=debate_id, user_id=user_id, team=teams[0], runners_up=list(teams[1:])
    )
    return connection.execute(row.on_conflict_do_nothing().returning(ballots.c.team)).first() is not None


def counted(connection: Connection, debate_id: int) -> list[tuple[int, ...]]:
    """Each ballot's teams, from the first down. One whose voter has a speech that was not refused is void."""
    speakers = select(points.c.user_id).where(points.c.debate_id == debate_id, points.c.stage != "refused")
    cast = (
        select(*ballots.c["team", "runners_up"])
        .filter_by(debate_id=debate_id)
        .where(ballots.c.user_id.not_in(speakers))
    )
    return sorted((first, *others) for first, others in connection.execute(cast))


def _put(connection: Connection, table: Table, **values: object) -> None:
    row = upsert(connection, table).values(values)
    connection.execute(row.on_conflict_do_update(index_elements=list(table.primary_key), set_=values))
