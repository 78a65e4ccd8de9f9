"""The briefs that one server, one member's direct messages or the terminal has had drafted."""

import hashlib
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from weakref import WeakValueDictionary

from bot.context import Context
from bot.services.messages import Caller
from bot.services.server import servers
from engine import library, ticket
from engine.models.task import Budget
from engine.motions.imported import motion_of, topic_id
from engine.pool.drafting.brief import Brief, Drafted
from engine.pool.drafting.brief_writer import BriefWriter
from engine.pool.vectors import pack, unpack
from engine.text.normalise import fingerprint
from engine.values import Motion, Pool, Positions, Topic
from storage import briefs
from storage.briefs import StoredBrief, StoredDraft

MOST_BRIEFS = 200  # in one place; the one that has gone unused longest makes way
UNIT_MARK = " #"  # each unit is stored under its attempt's name, this, and its number
CHECK_SECONDS = 0.5  # how often a job that waits for another looks whether it has been cancelled

_attempts: WeakValueDictionary[tuple[str, str], threading.Semaphore] = WeakValueDictionary()
_attempts_guard = threading.Lock()


def may_draft(context: Context, caller: Caller, motion: Motion) -> bool:
    """The library's topics need no brief."""
    in_library = motion.topic is not None and motion.topic.id in library.topics()
    return not in_library and servers.rules(context, caller.guild_id).drafting == "on"


def latest(context: Context, caller: Caller, motion: Motion) -> Brief | None:
    """The brief on this motion, with no slide or with one that the caller gave."""
    if not may_draft(context, caller, motion):
        return None
    stored = _find(context, caller, motion_key=fingerprint(_stated(motion)))
    return load(context, stored) if stored else None


def with_slide(context: Context, caller: Caller, motion: Motion, slide: str) -> StoredBrief | None:
    return _find(context, caller, id=_id(caller, motion, slide))


def by_id(context: Context, caller: Caller, brief_id: str) -> StoredBrief | None:
    return _find(context, caller, id=brief_id)


def founded(caller: Caller, motion: Motion, slide: str, positions: Positions) -> StoredBrief:
    """`positions` are those of the motion's topic, where it has one."""
    stated = _stated(motion)
    identity = _id(caller, motion, slide), _place(caller), fingerprint(stated)
    return StoredBrief(*identity, stated, slide, positions.pro, positions.con)


def use(context: Context, caller: Caller, stored: StoredBrief) -> None:
    with context.database.write() as connection:
        briefs.expire(connection, context.cutoff)  # here too, since the terminal has no sweeper
        briefs.use(connection, stored, caller.user_id)
        briefs.trim(connection, stored.place, MOST_BRIEFS)


def load(context: Context, stored: StoredBrief) -> Brief:
    with context.database.read() as connection:
        drafts = briefs.drafts(connection, stored.id)
    topic = Topic(topic_id(stored.motion), stored.motion, opposite=stored.con)
    drafted = list(filter(None, map(_drafted, drafts)))
    return Brief(topic, Positions(stored.pro, stored.con), stored.slide, drafted, set(map(_attempt_of, drafts)))


def writer(context: Context, stored: StoredBrief, pool: Pool | None, calls: int) -> BriefWriter:
    """One that may make that many calls to the language model."""
    return BriefWriter(context.models, load(context, stored), pool, partial(_once, context, stored.id), Budget(calls))


def _once(context: Context, brief_id: str, attempt: str, draft: Callable[[], list[Drafted]]) -> list[Drafted]:
    with _alone(brief_id, attempt):
        if not _stored(context, brief_id, attempt):
            made = [
                StoredDraft(f"{attempt}{UNIT_MARK}{number}", drafted.unit, *pack(drafted.vector[None]))
                for number, drafted in enumerate(draft())
            ]
            with context.database.write() as connection:
                is_first = all(_attempt_of(one) != attempt for one in briefs.drafts(connection, brief_id))
                if is_first and not all(briefs.add_draft(connection, brief_id, one) for one in made):
                    raise ticket.Stopped  # its last user has erased it meanwhile
    return list(filter(None, map(_drafted, _stored(context, brief_id, attempt))))


@contextmanager
def _alone(brief_id: str, attempt: str) -> Iterator[None]:
    """Members who need the same draft wait for the first one's. Nobody waits for idle work, which can be held up."""
    if ticket.current().urgency != ticket.Urgency.MEMBER:
        yield
        return
    with _attempts_guard:
        turn = _attempts.setdefault((brief_id, attempt), threading.Semaphore())
    if not turn.acquire(blocking=False):
        ticket.step_aside()
        while not turn.acquire(timeout=CHECK_SECONDS):
            ticket.current().check()
    try:
        yield
    finally:
        turn.release()


def _stored(context: Context, brief_id: str, attempt: str) -> list[StoredDraft]:
    with context.database.read() as connection:
        return [draft for draft in briefs.drafts(connection, brief_id) if _attempt_of(draft) == attempt]


def _attempt_of(draft: StoredDraft) -> str:
    return draft.attempt.partition(UNIT_MARK)[0]


def _drafted(draft: StoredDraft) -> Drafted | None:
    return Drafted(draft.unit, unpack([draft.vector])[0]) if draft.unit and draft.vector else None


def _find(context: Context, caller: Caller, **where: str) -> StoredBrief | None:
    with context.database.read() as connection:
        return briefs.find(connection, context.cutoff, caller.user_id, place=_place(caller), **where)


def _stated(motion: Motion) -> str:
    return motion.topic.motion if motion.topic else motion_of(motion.text)


def _place(caller: Caller) -> str:
    return briefs.place_of(caller.guild_id, caller.user_id)


def _id(caller: Caller, motion: Motion, slide: str) -> str:
    identity = f"{_place(caller)} {fingerprint(_stated(motion))} {fingerprint(slide)}"
    return hashlib.blake2b(identity.encode(), digest_size=16).hexdigest()
