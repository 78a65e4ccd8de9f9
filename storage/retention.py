"""Finding and deleting what is held about a member, a channel or a server. The pool keeps its own queries."""

from collections.abc import Callable, Collection
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, Executable, delete, exists, or_, select, update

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
    session_authors,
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
        "drawn_on_by_others": select(*sessions.c["guild_id", "created_at"])
        .join_from(sessions, session_authors)
        .where(session_authors.c.user_id == user_id)
        .order_by(sessions.c.id),
        "debate_points": select(debates.c.guild_id, debates.c.motion, *points.c["author", "text", "side", "frames"])
        .add_columns(points.c.critique, points.c.created_at)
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
        "ballots": select(*debates.c["guild_id", "motion", "format"], *ballots.c["team", "runners_up"])
        .join_from(ballots, debates)
        .where(ballots.c.user_id == user_id),
        "added_for_others": select(debates.c.guild_id, debates.c.motion, points.c.created_at)
        .join_from(points, debates)
        .where(points.c.added_by == user_id),
        "debates_started": select(*debates.c["guild_id", "channel_id", "motion", "slide"]).filter_by(user_id=user_id),
        "moderator_changes": select(*changes.c["guild_id", "summary", "created_at"]).filter_by(user_id=user_id),
    }
    return {name: [row._asdict() for row in connection.execute(query)] for name, query in queries.items()}


def erase_member(connection: Connection, user_id: int) -> None:
    has_others = or_(*(exists().where(table.c.debate_id == debates.c.id) for table in (points, debaters)))
    statements = [
        delete(sessions).where((sessions.c.user_id == user_id) | (sessions.c.author_id == user_id)),
        delete(sessions).filter_by(motion_author_id=user_id),
        delete(sessions).where(sessions.c.id.in_(select(session_authors.c.session_id).filter_by(user_id=user_id))),
        *(delete(table).filter_by(user_id=user_id) for table in (points, debaters, ballots)),
        delete(debates).where(debates.c.user_id == user_id, ~has_others),
        update(points).filter_by(added_by=user_id).values(added_by=None),
    ]
    unsigned = [update(table).filter_by(user_id=user_id).values(user_id=None) for table in (debates, changes)]
    for statement in (*statements, *unsigned):
        connection.execute(statement)


def expire(connection: Connection, before: datetime) -> None:
    for column in (sessions.c.created_at, debates.c.active_at, reports.c.created_at):
        connection.execute(delete(column.table).where(column < before))


def delete_debates(connection: Connection, channel_id: int) -> None:
    connection.execute(delete(debates).filter_by(channel_id=channel_id))


def mark_server(connection: Connection, guild_id: int, removed: bool) -> None:
    values = {"removed_at": now() if removed else None}
    row = upsert(connection, servers).values(guild_id=guild_id, **values)
    connection.execute(row.on_conflict_do_update(index_elements=["guild_id"], set_=values))


def present_servers(connection: Connection) -> set[int]:
    return set(filter(None, connection.scalars(select(servers.c.guild_id).filter_by(removed_at=None))))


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
