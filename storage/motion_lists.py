"""Each server's own list of motions."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from sqlalchemy import Connection, delete, insert, select, update

from storage.schema import listed_motions


@dataclass(frozen=True)
class ListedMotion:
    id: int
    guild_id: int
    text: str
    slide: str
    draws: int


def find(connection: Connection, guild_id: int | None, **equal: int) -> list[ListedMotion]:
    query = select(listed_motions).filter_by(guild_id=guild_id, **equal).order_by(listed_motions.c.id)
    return [ListedMotion(**row._mapping) for row in connection.execute(query)]


def add(connection: Connection, guild_id: int, motions: Iterable[tuple[str, str]], draws: int) -> None:
    """`motions` are texts with their slides."""
    if rows := [{"guild_id": guild_id, "text": text, "slide": slide, "draws": draws} for text, slide in motions]:
        connection.execute(insert(listed_motions), rows)


def change(connection: Connection, motion_id: int, **values: object) -> None:
    connection.execute(update(listed_motions).filter_by(id=motion_id).values(values))


def remove(connection: Connection, ids: Collection[int]) -> None:
    connection.execute(delete(listed_motions).where(listed_motions.c.id.in_(ids)))
