"""The points that each speech makes, and the links between them. Both go when their speech does."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from sqlalchemy import Connection, delete, insert, select

from engine.flow.values import Point
from storage.database import upsert
from storage.schema import claims, links, points


@dataclass(frozen=True)
class Claim:
    """A point as it is stored. Its speaker and side are its speech's."""

    key: str
    speech_id: int
    place: int
    claim: str
    quote: str
    is_rough: bool
    frames: list[str]
    answers: tuple[str, ...]
    concedes: tuple[str, ...]


def of_debate(connection: Connection, debate_id: int) -> dict[int, list[Claim]]:
    """By speech."""
    own = select(claims).join_from(claims, points).where(points.c.debate_id == debate_id)
    targets: dict[tuple[str, bool], tuple[str, ...]] = defaultdict(tuple)
    linked = select(links).where(links.c.source.in_(own.with_only_columns(claims.c.key))).order_by(links.c.target)
    for link in connection.execute(linked):
        targets[link.source, link.concedes] += (link.target,)
    found = defaultdict(list)
    for row in connection.execute(own.order_by(claims.c.place)):
        stored = Claim(**row._mapping, answers=targets[row.key, False], concedes=targets[row.key, True])
        found[row.speech_id].append(stored)
    return dict(found)


def save(connection: Connection, speech_id: int, made: Sequence[Point], frames: Sequence[list[str]]) -> None:
    """Replace a speech's points. Later speeches keep their links to a point whose words are the same as before."""
    quotes = {point.id: point.quote for point in made}
    before = connection.execute(select(claims.c.key, claims.c.quote).filter_by(speech_id=speech_id))
    changed = [key for key, quote in before if quotes.get(key) != quote]
    connection.execute(delete(claims).where(claims.c.key.in_(changed)))
    for place, (point, evoked) in enumerate(zip(made, frames, strict=True)):
        values = {"place": place, "claim": point.claim, "is_rough": point.is_rough, "frames": evoked}
        row = upsert(connection, claims).values(key=point.id, speech_id=speech_id, quote=point.quote, **values)
        connection.execute(row.on_conflict_do_update(index_elements=["key"], set_=values))
        link(connection, point.id, point.answers, point.concedes)


def link(connection: Connection, key: str, answers: Iterable[str], concedes: Iterable[str]) -> None:
    """Replace a point's links, leaving out any whose target has been erased meanwhile."""
    wanted = dict.fromkeys(concedes, True) | dict.fromkeys(answers, False)
    connection.execute(delete(links).filter_by(source=key))
    for target in connection.scalars(select(claims.c.key).where(claims.c.key.in_(wanted))).all():
        connection.execute(insert(links).values(source=key, target=target, concedes=wanted[target]))
