"""Finding and deleting what is held about a member, a channel or a server. The pool keeps its own queries."""

import json
from collections.abc import Callable, Collection
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, Executable, Text, cast, delete, exists, func, or_, select, update

from storage.database import upsert
from storage.schema import (
    ballots,
    changes,
    choices,
    claims,
    debaters,
    debates,
    links,
    listed_motions,
    now,
    points,
    reports,
    servers,
    sessions,
)

Rows = list[dict[str, Any]]


def about_member(connection: Connection, user_id: int) -> dict[str, Rows]:
    own = (
        sessions.c[name] for name in ("guild_id", "channel_id", "command", "request", "result", "state", "created_at")
    )
    taken_as_motion = select(sessions.c.guild_id, sessions.c.request["topic"], sessions.c.created_at).filter_by(
        motion_author_id=user_id, parent_id=None
    )
    queries: dict[str, Executable] = {
        "sessions": select(*own).filter_by(user_id=user_id).order_by(sessions.c.id),
        # Only the member's own words: who worked on them, and what came of it, is that other member's data.
        "quoted_by_others": select(sessions.c.guild_id, sessions.c.request["text"].label("text"), sessions.c.created_at)
        .filter_by(author_id=user_id, parent_id=None)
        .union_all(taken_as_motion)
        .order_by("created_at"),
        "debate_points": select(debates.c.guild_id, debates.c.motion, *points.c["author", "text", "side", "frames"])
        .add_columns(points.c.created_at)
        .join_from(points, debates)
        .where(points.c.user_id == user_id)
        .order_by(points.c.id),
        "debate_claims": select(*claims.c["key", "claim", "quote", "frames"])
        .join_from(claims, points)
        .where(points.c.user_id == user_id)
        .order_by(points.c.id, claims.c.place),
        "debate_links": select(links)
        .join_from(links, claims, links.c.source == claims.c.key)
        .join(points)
        .where(points.c.user_id == user_id),
        "debates_joined": select(*debates.c["guild_id", "motion"], *debaters.c["side", "team", "seat", "spoke"])
        .join_from(debaters, debates)
        .where(debaters.c.user_id == user_id),
        "ballots": select(*debates.c["guild_id", "motion", "format"], ballots.c.team)
        .join_from(ballots, debates)
        .where(ballots.c.user_id == user_id),
        "added_for_others": select(debates.c.guild_id, debates.c.motion, points.c.created_at)
        .join_from(points, debates)
        .where(points.c.added_by == user_id),
        "debates_started": select(*debates.c["guild_id", "channel_id", "motion", "slide"]).filter_by(user_id=user_id),
        "moderator_changes": select(*changes.c["guild_id", "summary", "created_at"]).filter_by(user_id=user_id),
    }
    return {name: [row._asdict() for row in connection.execute(query)] for name, query in queries.items()}


def quoting(connection: Connection, texts: Collection[str], after: int = 0) -> list[int]:
    """The sessions past the id `after` whose results hold one of the texts. It reads them all, so hold no lock."""
    holds = [cast(sessions.c.result, Text).contains(json.dumps(text), autoescape=True) for text in texts]
    queries = (select(sessions.c.id).where(sessions.c.id > after, condition) for condition in holds)
    return [number for query in queries for number in connection.scalars(query)]


def last_session(connection: Connection) -> int:
    return connection.scalar(select(func.max(sessions.c.id))) or 0


def erase_member(connection: Connection, user_id: int, quoting_sessions: Collection[int]) -> int:
    """`quoting_sessions` are other members' results that quote this member's words in the pool."""
    has_others = or_(*(exists().where(table.c.debate_id == debates.c.id) for table in (points, debaters)))
    statements = [
        delete(sessions).where((sessions.c.user_id == user_id) | (sessions.c.author_id == user_id)),
        delete(sessions).filter_by(motion_author_id=user_id),
        *(delete(sessions).filter_by(id=number) for number in quoting_sessions),
        *(delete(table).filter_by(user_id=user_id) for table in (points, debaters, ballots)),
        delete(debates).where(debates.c.user_id == user_id, ~has_others),
        update(points).filter_by(added_by=user_id).values(added_by=None),
    ]
    unsigned = [update(table).filter_by(user_id=user_id).values(user_id=None) for table in (debates, changes)]
    return sum(connection.execute(statement).rowcount for statement in [*statements, *unsigned])


def expire(connection: Connection, before: datetime) -> None:
    for column in (sessions.c.created_at, debates.c.active_at, reports.c.created_at):
        connection.execute(delete(column.table).where(column < before))


def delete_debates(connection: Connection, channel_id: int) -> None:
    connection.execute(delete(debates).filter_by(channel_id=channel_id))


def mark_server(connection: Connection, guild_id: int, removed: bool) -> None:
    values = {"removed_at": now() if removed else None}
    row = upsert(connection, servers).values(guild_id=guild_id, **values)
    connection.execute(row.on_conflict_do_update(index_elements=["guild_id"], set_=values))


def take_roll(connection: Connection, present: Collection[int], watched: Callable[[int], bool]) -> None:
    """Catch up with the servers that added or removed the bot while it was offline."""
    known = {row.guild_id: row.removed_at is None for row in connection.execute(select(servers)) if row.guild_id}
    for guild_id in {*known, *present}:
        if watched(guild_id) and known.get(guild_id) != (guild_id in present):
            mark_server(connection, guild_id, removed=guild_id not in present)


def removed_before(connection: Connection, before: datetime) -> list[int]:
    return list(connection.scalars(select(servers.c.guild_id).where(servers.c.removed_at <= before)))


def delete_server(connection: Connection, guild_id: int) -> None:
    for table in (sessions, choices, changes, debates, listed_motions, reports, servers):
        connection.execute(delete(table).filter_by(guild_id=guild_id))
