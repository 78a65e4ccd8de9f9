"""Sharing a language model's few slots: members first, oldest request first, and idle work only when they are done."""

import math
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from os.path import commonprefix

from engine.ticket import Stage, Ticket, Urgency

CHECK_SECONDS = 0.25
BETWEEN_CALLS = 2.0  # seconds in which a member's job is likely to ask again, so idle work does not start


@dataclass(eq=False)
class Claim:
    ticket: Ticket
    tokens: int
    is_brief: bool
    is_question: bool
    slot: int = -1

    @property
    def rank(self) -> tuple[Urgency, bool, float]:
        return self.ticket.urgency, not self.is_brief, self.ticket.issued


class Slots:
    """`count` calls run at once. Drafts and yes-or-no questions each have that many slots, since a job asks a question
    between two drafts, and would otherwise have to read its draft's prompt again.

    With `keeps_places`, only `count` members' jobs are under way at a time. One more, let in between another's calls,
    would take the slot that holds that job's prompt.
    """

    def __init__(self, count: int, tokens: float = math.inf, keeps_places: bool = False) -> None:
        self.count, self.tokens = count, tokens  # the slots share these tokens
        self._numbers = {False: range(count), True: range(count, 2 * count)}  # by whether they are for questions
        self._changed = threading.Condition()
        self._waiting: list[Claim] = []
        self._serving: list[Claim] = []
        self._last_read = dict.fromkeys(range(2 * count), "")  # least recently used first
        self._counted = time.perf_counter()
        self._member_left = -math.inf
        self._keeps_places = keeps_places
        self._kept_until: dict[Ticket, float] = {}

    def __len__(self) -> int:
        return len(self._last_read)

    @contextmanager
    def taken(
        self,
        ticket: Ticket,
        check: Callable[[], None],
        tokens: int = 0,
        text: str = "",
        *,
        is_question: bool = False,
        is_brief: bool = False,
    ) -> Iterator[Claim]:
        """Waits for the free slot that last read most of `text`. `check` may end the wait by raising.

        A brief call goes ahead of older ones, since it may be all that its job needs of the model.
        """
        claim = Claim(ticket, tokens, is_brief, is_question)
        with self._changed:
            self._waiting.append(claim)
        try:
            check()
            while not self._try(claim, text):
                ticket.reach(Stage.WAITING_FOR_WRITER)
                check()
            ticket.reach(Stage.WRITING)
            yield claim
        finally:
            with self._changed:
                self._count_time()
                (self._serving if claim in self._serving else self._waiting).remove(claim)
                if ticket.urgency == Urgency.MEMBER:
                    self._member_left = time.perf_counter()
                    if self._keeps_places and claim.slot >= 0 and (not is_brief or ticket in self._kept_until):
                        self._kept_until[ticket] = self._member_left + BETWEEN_CALLS
                self._changed.notify_all()

    def must_yield(self, claim: Claim) -> bool:
        with self._changed:
            return claim.ticket.urgency != Urgency.MEMBER and self._has_members()

    def _has_members(self) -> bool:
        return any(claim.ticket.urgency == Urgency.MEMBER for claim in (*self._serving, *self._waiting))

    def _try(self, claim: Claim, text: str) -> bool:
        with self._changed:
            if not self._changed.wait_for(lambda: self._is_next(claim), CHECK_SECONDS):
                return False
            claim.slot = self._best_free(claim, text)
            del self._last_read[claim.slot]
            self._last_read[claim.slot] = text
            self._count_time()
            self._waiting.remove(claim)
            self._serving.append(claim)
            self._changed.notify_all()
            return True

    def _best_free(self, claim: Claim, text: str) -> int:
        """One of the call's own kind, unless another has just read most of the text."""
        busy = {other.slot for other in self._serving}
        shared = {slot: len(commonprefix([read, text])) for slot, read in self._last_read.items() if slot not in busy}
        usable = [slot for slot in shared if slot in self._numbers[claim.is_question] or 2 * shared[slot] > len(text)]
        return max(usable, key=shared.__getitem__)

    def _is_next(self, claim: Claim) -> bool:
        first = min(self._with_places(), key=lambda other: other.rank, default=None)
        if len(self._serving) >= self.count or claim is not first:
            return False
        members_about = self._has_members() or time.perf_counter() - self._member_left < BETWEEN_CALLS
        if claim.ticket.urgency != Urgency.MEMBER and members_about:
            return False
        return not self._serving or claim.tokens + sum(other.tokens for other in self._serving) <= self.tokens

    def _with_places(self) -> list[Claim]:
        asking, now = {claim.ticket for claim in (*self._serving, *self._waiting)}, time.perf_counter()
        self._kept_until = {
            job: until for job, until in self._kept_until.items() if job.is_held and (until > now or job in asking)
        }
        under_way = {*self._kept_until, *(claim.ticket for claim in self._serving if not claim.is_brief)}
        if not self._keeps_places or len(under_way) < self.count:
            return self._waiting
        return [claim for claim in self._waiting if claim.is_brief or claim.ticket in under_way]

    def _count_time(self) -> None:
        now = time.perf_counter()
        for claim in self._serving:
            claim.ticket.writer_seconds += (now - self._counted) / len(self._serving)
        self._counted = now
