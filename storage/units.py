"""Queries on the pool's topics and units. `guild_id` is None for the operator."""

import uuid
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, fields
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, Table, bindparam, delete, func, insert, select, update

from engine.values import Review, Unit
from storage.database import upsert
from storage.pool_schema import LIBRARY, OPERATOR, pool_topics, pool_units
from storage.schema import changes, now

UNIT_FIELDS = [field.name for field in fields(Unit) if field.name != "guild_id"]
UNIT_COLUMNS = [pool_units.c.owner, *(pool_units.c[name] for name in UNIT_FIELDS)]
SERVER_FIRST = (pool_units.c.owner <= OPERATOR, pool_units.c.owner, pool_units.c.position, pool_units.c.key)


@dataclass(frozen=True)
class StoredTopic:
    id: str
    name: str
    motion: str


def owner_of(guild_id: int | None) -> int:
    return OPERATOR if guild_id is None else guild_id


def _visible(table: Table, guild_id: int | None) -> ColumnElement[bool]:
    return table.c.owner.in_({LIBRARY, OPERATOR, owner_of(guild_id)})


def _imported(guild_id: int | None) -> ColumnElement[bool]:
    return pool_units.c.owner.in_({OPERATOR, owner_of(guild_id)})


def _owned(owner: int, topic_id: str) -> ColumnElement[bool]:
    return (pool_units.c.owner == owner) & (pool_units.c.topic == topic_id)


def _unit(row: Row[*tuple[Any, ...]]) -> Unit:
    values: dict[str, Any] = dict(zip(UNIT_FIELDS, row[1:], strict=False))
    values.update(answers=tuple(values["answers"]), guild_id=row.owner if row.owner > OPERATOR else None)
    return Unit(**values)


def imported_topics(connection: Connection, guild_id: int | None) -> list[StoredTopic]:
    """The topics on which the server or the operator has units. Where both have, the server's wording wins."""
    query = select(pool_topics).where(pool_topics.c.owner.in_({OPERATOR, owner_of(guild_id)}))
    rows = connection.execute(query.order_by(pool_topics.c.id, pool_topics.c.owner))
    return list({row.id: StoredTopic(row.id, row.name, row.motion) for row in rows}.values())


def revisions(connection: Connection, guild_id: int | None, topic_id: str) -> tuple[tuple[int, str], ...]:
    """Equal for two calls only if they would see the same units."""
    query = select(pool_topics).where(_visible(pool_topics, guild_id), pool_topics.c.id == topic_id)
    return tuple(sorted((row.owner, row.revision) for row in connection.execute(query)))


def imported(connection: Connection, guild_id: int | None, topic_id: str) -> list[Unit]:
    """The server's own units, then the operator's."""
    query = select(*UNIT_COLUMNS).where(_imported(guild_id), pool_units.c.topic == topic_id)
    return [_unit(row) for row in connection.execute(query.order_by(*SERVER_FIRST))]


def with_vectors(connection: Connection, guild_id: int | None, topic_id: str) -> list[tuple[Unit, bytes | None]]:
    query = select(*UNIT_COLUMNS, pool_units.c.vector)
    query = query.where(_visible(pool_units, guild_id), pool_units.c.topic == topic_id)
    return [(_unit(row), row.vector) for row in connection.execute(query.order_by(*SERVER_FIRST))]


def owned(connection: Connection, guild_id: int | None, containing: str = "", limit: int | None = None) -> list[Unit]:
    matches = pool_units.c.text.icontains(containing, autoescape=True) | (pool_units.c.key == containing)
    query = select(*UNIT_COLUMNS).where(pool_units.c.owner == owner_of(guild_id), matches)
    return [_unit(row) for row in connection.execute(query.order_by(pool_units.c.topic, *SERVER_FIRST).limit(limit))]


def counts(connection: Connection, guild_id: int | None) -> dict[str, Counter[str]]:
    """For each topic, how many imported theses and points are "pro" and "con", and how many are the caller's "own"."""
    group = (pool_units.c.topic, pool_units.c.side, pool_units.c.owner)
    query = select(*group, func.count()).where(_imported(guild_id), pool_units.c.develops == "").group_by(*group)
    totals: dict[str, Counter[str]] = {}
    for topic_id, side, owner, count in connection.execute(query):
        totals.setdefault(topic_id, Counter()).update({side: count, "own": count * (owner == owner_of(guild_id))})
    return totals


def add(
    connection: Connection,
    owner: int,
    topic: StoredTopic,
    units: Sequence[tuple[Unit, bytes | None]],
    added_by: int | None = None,
    authors: Mapping[str, int] | None = None,
    revision: str | None = None,
) -> None:
    """Store units on one topic. `authors` maps a suggested unit's key to its author. A key already there is kept."""
    revision = revision or uuid.uuid4().hex
    row = {"owner": owner, "id": topic.id, "name": topic.name, "motion": topic.motion, "revision": revision}
    listing = upsert(connection, pool_topics).values(row)
    connection.execute(listing.on_conflict_do_update(index_elements=["owner", "id"], set_={"revision": revision}))
    last = connection.scalar(select(func.max(pool_units.c.position)).where(_owned(owner, topic.id))) or 0
    shared = {"owner": owner, "added_by": added_by, "added_at": now()}
    rows = [
        {name: getattr(unit, name) for name in UNIT_FIELDS}
        | shared
        | {"position": position, "vector": vector, "author_id": (authors or {}).get(unit.key)}
        for position, (unit, vector) in enumerate(units, last + 1)
    ]
    if rows:
        connection.execute(upsert(connection, pool_units).on_conflict_do_nothing(), rows)


def remove(connection: Connection, owner: int, topic_id: str, keys: Iterable[str] | None = None) -> None:
    """Delete some of an owner's units on a topic, or all of them. A topic left with none goes too."""
    chosen = _owned(owner, topic_id) if keys is None else _owned(owner, topic_id) & pool_units.c.key.in_(list(keys))
    connection.execute(delete(pool_units).where(chosen))
    topic = (pool_topics.c.owner == owner) & (pool_topics.c.id == topic_id)
    if connection.scalar(select(func.count()).where(_owned(owner, topic_id))):
        connection.execute(update(pool_topics).where(topic).values(revision=uuid.uuid4().hex))
    else:
        connection.execute(delete(pool_topics).where(topic))


def log(connection: Connection, guild_id: int | None, user_id: int | None, summary: str) -> None:
    """Note who changed the pool and when, in the server's log. The summary must hold nobody's words."""
    values = {"guild_id": owner_of(guild_id), "user_id": user_id, "summary": summary, "created_at": now()}
    connection.execute(insert(changes).values(values))


def set_library_vectors(connection: Connection, units: Sequence[tuple[Unit, bytes]]) -> None:
    """Matched on the text too, in case another process has loaded a newer library meanwhile."""
    same = [pool_units.c[name] == bindparam(f"its_{name}") for name in ("topic", "key", "text")]
    connection.execute(
        update(pool_units).where(pool_units.c.owner == LIBRARY, *same).values(vector=bindparam("its_vector")),
        [
            {"its_topic": unit.topic, "its_key": unit.key, "its_text": unit.text, "its_vector": vector}
            for unit, vector in units
        ],
    )


def sources(connection: Connection, owner: int, topic_id: str) -> set[str]:
    return set(connection.scalars(select(pool_units.c.source).where(_owned(owner, topic_id)).distinct()))


def credits(connection: Connection, guild_id: int | None) -> list[str]:
    """Every link and citation that the server's pool has."""
    query = select(pool_units.c.link, pool_units.c.citation).where(_visible(pool_units, guild_id)).distinct()
    return [" ".join(row) for row in connection.execute(query)]


def of_member(connection: Connection, user_id: int) -> list[Row[*tuple[Any, ...]]]:
    """The units that the member suggested or added, with who did which and when."""
    columns = [pool_units.c[name] for name in ("owner", "topic", "key", "text", "author_id", "added_by", "added_at")]
    involved = (pool_units.c.author_id == user_id) | (pool_units.c.added_by == user_id)
    return list(connection.execute(select(*columns).where(involved).order_by(pool_units.c.topic, *SERVER_FIRST)))


def motion_if_suggested(connection: Connection, owner: int, topic_id: str, key: str) -> str | None:
    """The motion of the unit's topic, if the unit is a member's."""
    its_row = select(pool_units).where(_owned(owner, topic_id), pool_units.c.key == key)
    suggested = its_row.where(pool_units.c.author_id.is_not(None)).exists()
    return connection.scalar(select(pool_topics.c.motion).filter_by(owner=owner, id=topic_id).where(suggested))


def forget_moderator(connection: Connection, user_id: int) -> None:
    connection.execute(update(pool_units).where(pool_units.c.added_by == user_id).values(added_by=None))


def delete_server(connection: Connection, guild_id: int) -> None:
    for table in (pool_units, pool_topics):
        connection.execute(delete(table).where(table.c.owner == guild_id))


def reviews(connection: Connection, guild_id: int | None, topic_id: str) -> dict[str, Review]:
    """By unit key."""
    query = select(pool_units.c.key, pool_units.c.review).where(_visible(pool_units, guild_id))
    query = query.where(pool_units.c.topic == topic_id, pool_units.c.review.is_not(None))
    return {row.key: Review(**row.review) for row in connection.execute(query.order_by(pool_units.c.owner))}


def set_review(connection: Connection, unit: Unit, review: Review) -> None:
    its_row = _owned(owner_of(unit.guild_id), unit.topic) & (pool_units.c.key == unit.key)
    connection.execute(update(pool_units).where(its_row).values(review=asdict(review)))
