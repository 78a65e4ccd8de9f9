"""The topics and units that one server sees: its own, the starter library and the operator's imports."""

import hashlib
import threading
from collections import OrderedDict
from collections.abc import Hashable
from weakref import WeakKeyDictionary

from bot.context import Context
from bot.services.messages import Caller
from bot.services.pool import kept_briefs
from engine import library, loading
from engine.motions.imported import topic_for
from engine.pool.vectors import pack, unpack
from engine.text.normalise import fingerprint
from engine.values import Motion, Pool, Topic, Unit
from storage import units
from storage.database import Database
from storage.pool_schema import LIBRARY

CACHED_UNITS = 20_000  # about 45 MB


class PoolCache:
    """The pools used most lately. A pool's key holds its revisions, so a changed pool is simply not found."""

    def __init__(self) -> None:
        self._pools: OrderedDict[Hashable, Pool] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: Hashable) -> Pool | None:
        with self._lock:
            if key in self._pools:
                self._pools.move_to_end(key)
            return self._pools.get(key)

    def put(self, key: Hashable, pool: Pool) -> None:
        with self._lock:
            self._pools[key] = pool
            while len(self._pools) > 1 and sum(len(kept.units) + 1 for kept in self._pools.values()) > CACHED_UNITS:
                self._pools.popitem(last=False)


_caches: WeakKeyDictionary[Database, PoolCache] = WeakKeyDictionary()
_first_use = threading.Lock()


def topics(context: Context, guild_id: int | None) -> list[Topic]:
    """The library's topics, then the imported ones. Needs no model."""
    shipped = library.topics()
    with context.database.read() as connection:
        imported = units.imported_topics(connection, guild_id)
    return [*shipped.values(), *(topic_for(topic.id, topic.motion) for topic in imported if topic.id not in shipped)]


def pool(context: Context, guild_id: int | None, topic: Topic) -> Pool:
    """The same object for as long as the units stay the same, so callers may cache by it."""
    with loading.timed():
        load_library(context)
    cache = _caches[context.database]
    with context.database.read() as connection:
        key = (topic, units.revisions(connection, guild_id, topic.id))
        if cached := cache.get(key):
            return cached
        stored = units.with_vectors(connection, guild_id, topic.id)
    distinct: dict[str, tuple[Unit, bytes]] = {}
    for unit, vector in _embedded(context, [row for row in stored if row[0].stands_alone]):
        distinct.setdefault(fingerprint(unit.text), (unit, vector))
    vectors, development = unpack([row for _, row in distinct.values()]), (u for u, _ in stored if not u.stands_alone)
    found = Pool(topic, tuple(unit for unit, _ in distinct.values()), vectors, tuple(development))
    cache.put(key, found)
    return found


def pool_for(context: Context, caller: Caller, motion: Motion) -> Pool | None:
    """Every unit that the caller may draw on for the motion, if there is any. Drafts nothing."""
    stored = pool(context, caller.guild_id, motion.topic) if motion.topic else None
    brief = kept_briefs.latest(context, caller, motion)
    found = brief.joined_to(stored) if brief and brief.drafted else stored
    return found if found and found.units else None


def load_library(context: Context) -> None:
    """Bring the stored library in line with the shipped files, once a process."""
    with _first_use:
        if context.database not in _caches:
            _store_library(context.database)
            _caches[context.database] = PoolCache()


def _store_library(database: Database) -> None:
    shipped = library.topics()
    digests = {topic_id: hashlib.sha256(repr(library.units(topic_id)).encode()).hexdigest() for topic_id in shipped}
    with database.read() as connection:
        stored = units.library_revisions(connection)
    if stored == digests:
        return
    with database.write() as connection:
        for topic_id in sorted({topic_id for topic_id, _ in stored.items() ^ digests.items()}):
            units.remove(connection, LIBRARY, topic_id)
            if topic_id in shipped:
                topic = units.StoredTopic(topic_id, topic_id, shipped[topic_id].motion)
                rows = [(unit, None) for unit in library.units(topic_id)]
                units.add(connection, LIBRARY, topic, rows, revision=digests[topic_id])


def _embedded(context: Context, stored: list[tuple[Unit, bytes | None]]) -> list[tuple[Unit, bytes]]:
    """Fill in and store the embeddings of a library topic that is needed for the first time."""
    missing = [unit for unit, vector in stored if vector is None]
    fresh: dict[Unit, bytes] = {}
    if missing:
        with loading.timed():
            fresh = dict(zip(missing, pack(context.models.encoder.embed([unit.text for unit in missing])), strict=True))
            with context.database.write() as connection:
                units.set_library_vectors(connection, list(fresh.items()))
    return [(unit, vector or fresh[unit]) for unit, vector in stored]
