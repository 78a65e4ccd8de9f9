"""The other members whose words a session holds, and the texts of theirs that a request can draw on."""

from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import Connection, insert, select

from engine.importers.placing import DERIVED
from storage.pool_schema import pool_suggestions, pool_topics, pool_units
from storage.schema import debates, listed_motions, session_authors


@dataclass(frozen=True)
class Shared:
    """A member's text that the bot may give to others."""

    user_id: int
    text: str
    topic: str = ""  # the pool's, if it is a unit there


def of_session(connection: Connection, session_id: int) -> set[int]:
    return set(connection.scalars(select(session_authors.c.user_id).filter_by(session_id=session_id)))


def record(connection: Connection, session_id: int, user_ids: Collection[int]) -> None:
    if user_ids:
        connection.execute(insert(session_authors), [{"session_id": session_id, "user_id": one} for one in user_ids])


def suggested(connection: Connection, guild_id: int) -> list[Shared]:
    """The approved suggestions, as they were given and as a language model mended them, and their links.

    One whose unit has been removed counts for as long as a result or a speech that quotes it could be kept.
    """
    approved = select(pool_suggestions).filter_by(guild_id=guild_id, status="approved")
    given = [Shared(row.author_id, row.text) for row in connection.execute(approved)]
    query = select(*pool_units.c["author_id", "topic", "text", "link", "review"])
    return given + [
        Shared(row.author_id, text, row.topic)
        for row in connection.execute(query.filter_by(owner=guild_id).where(pool_units.c.author_id.is_not(None)))
        for text in (row.text, row.link, (row.review or {}).get("mended"))
        if text
    ]


def suggested_topics(connection: Connection, guild_id: int) -> list[Shared]:
    """The motions that are in the pool only because one member suggested points on them."""
    its_topic = (pool_topics.c.owner == pool_units.c.owner) & (pool_topics.c.id == pool_units.c.topic)
    query = select(pool_topics.c.id, pool_topics.c.motion, pool_units.c.author_id).join_from(
        pool_topics, pool_units, its_topic
    )
    rows = connection.execute(query.where(pool_units.c.owner == guild_id, pool_units.c.source != DERIVED).distinct())
    found: dict[str, Shared | None] = {}
    for topic_id, motion, author_id in rows:
        found[topic_id] = Shared(author_id, motion, topic_id) if author_id and topic_id not in found else None
    return list(filter(None, found.values()))


def of_debates(connection: Connection, guild_id: int) -> tuple[list[Shared], list[Shared]]:
    """The motions and the slides that members typed to start a debate."""
    listed = connection.execute(select(*listed_motions.c["text", "slide"]).filter_by(guild_id=guild_id))
    servers_own = {"", *(text for row in listed for text in row)}
    query = select(debates).filter_by(guild_id=guild_id).where(debates.c.user_id.is_not(None))
    rows = connection.execute(query).all()
    motions = [Shared(row.user_id, row.motion) for row in rows if row.topic == row.motion not in servers_own]
    return motions, [Shared(row.user_id, row.slide) for row in rows if row.slide not in servers_own]


def servers_of(connection: Connection, user_id: int) -> set[int]:
    """Those in which the member has shared a text."""
    started = select(debates.c.guild_id).filter_by(user_id=user_id)
    offered = (
        select(column).filter_by(author_id=user_id) for column in (pool_units.c.owner, pool_suggestions.c.guild_id)
    )
    return set(connection.scalars(started.union(*offered)))
