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
        self.refreshed: set[str] = set()  # the topics whose stored copy of the library is known to be current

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
    with loading.timed(), _first_use:
        cache = _caches.setdefault(context.database, PoolCache())
        if topic.id not in cache.refreshed:
            _refresh(context.database, topic.id)
            cache.refreshed.add(topic.id)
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


def units_on(context: Context, guild_id: int | None, topic_id: str) -> list[Unit]:
    """The server's own units, then the operator's, then the library's. Needs no model."""
    with context.database.read() as connection:
        return [*units.imported(connection, guild_id, topic_id), *library.units(topic_id)]


def _refresh(database: Database, topic_id: str) -> None:
    """A library topic is copied to the database when it is first used, so that its embeddings can be kept there."""
    shipped = library.units(topic_id)
    digest = hashlib.sha256(repr(shipped).encode()).hexdigest() if shipped else None
    with database.read() as connection:
        if dict(units.revisions(connection, None, topic_id)).get(LIBRARY) == digest:
            return
    with database.write() as connection:
        units.remove(connection, LIBRARY, topic_id)
        if shipped:
            topic = units.StoredTopic(topic_id, topic_id, library.topics()[topic_id].motion)
            units.add(connection, LIBRARY, topic, [(unit, None) for unit in shipped], revision=digest)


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
