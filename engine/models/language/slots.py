"""Sharing a language model's few slots.

Members go first, oldest request first, and idle work runs only when they are done. A job that has asked for much is
*long*. Long jobs take turns to have a call in the line, and that call joins at the back. So a short request waits for
at most one call of theirs, and they are never starved.
"""

import math
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from os.path import commonprefix

from engine.models.language.interface import Prompt
from engine.ticket import Stage, Ticket, Urgency

CHECK_SECONDS = 0.05
BETWEEN_CALLS = 2.0  # seconds in which a member's job is likely to ask again
BYTES_A_TOKEN = 3.5  # a little under English's
TOKENS_A_MESSAGE = 6
SLOTS_A_LONG_CALL = 4


@dataclass(eq=False)
class Slot:
    number: int
    text: str = ""  # what it last read
    job: Ticket | None = None  # for which it is kept between calls
    left: float = -math.inf

    def is_kept_from(self, job: Ticket) -> bool:
        is_fresh = time.perf_counter() - self.left < BETWEEN_CALLS
        return self.job is not None and self.job is not job and self.job.is_held and is_fresh

    def holds(self, text: str) -> bool:
        """Whether the text repeats most of what the slot last read."""
        return 2 * len(commonprefix([self.text, text])) > len(self.text)


@dataclass(eq=False)
class Claim:
    ticket: Ticket
    text: str
    tokens: int
    is_brief: bool
    is_long: bool
    in_line_since: float  # infinite while it waits for other long jobs
    slot: Slot = field(init=False)
    is_returning: bool = False  # to a slot that holds most of its prompt

    @property
    def rank(self) -> tuple[Urgency, bool, float]:
        """A brief call goes ahead of older ones, since it may be all that its job needs of the model."""
        return self.ticket.urgency, self.is_long or not self.is_brief, self.in_line_since


class Slots:
    """`count` calls run at once, and share `tokens`. A short job keeps its slot between its calls."""

    def __init__(self, count: int, tokens: float = math.inf) -> None:
        self.tokens = tokens
        self._slots = [Slot(number) for number in range(count)]
        self._most_long = max(1, count // SLOTS_A_LONG_CALL)
        self._changed = threading.Condition()
        self._waiting: list[Claim] = []
        self._serving: list[Claim] = []
        self._counted = time.perf_counter()
        self._member_left = -math.inf

    @contextmanager
    def taken(self, ticket: Ticket, prompt: Prompt, check: Callable[[], None], alone: bool = False) -> Iterator[Claim]:
        """Waits for a slot. `check` may end the wait by raising. A call that is `alone` takes all the tokens."""
        claim = _claim(ticket, prompt)
        claim.tokens = int(self.tokens) if alone else claim.tokens
        with self._changed:
            self._waiting.append(claim)
            self._let_long_calls_in()
        try:
            check()
            while not self._try(claim):
                ticket.reach(Stage.WAITING_FOR_WRITER)
                check()
            ticket.reach(Stage.WRITING)
            yield claim
        finally:
            self._leave(claim)

    def must_yield(self, claim: Claim) -> bool:
        with self._changed:
            return claim.ticket.urgency != Urgency.MEMBER and self._has_members()

    def unused(self) -> list[Slot]:
        """Those in which no call is running, the least lately used first."""
        with self._changed:
            busy = [claim.slot for claim in self._serving]
            return sorted((slot for slot in self._slots if slot not in busy), key=lambda slot: slot.left)

    def _try(self, claim: Claim) -> bool:
        with self._changed:
            if not self._changed.wait_for(lambda: self._is_next(claim), CHECK_SECONDS):
                return False
            claim.slot = max(self._open_to(claim), key=lambda slot: slot.holds(claim.text))
            claim.is_returning = claim.slot.holds(claim.text)
            claim.slot.text = claim.text
            for slot in self._slots:
                slot.job = None if slot.job is claim.ticket or slot is claim.slot else slot.job
            self._count_time()
            self._waiting.remove(claim)
            self._serving.append(claim)
            self._changed.notify_all()
            return True

    def _leave(self, claim: Claim) -> None:
        with self._changed:
            self._count_time()
            is_members = claim.ticket.urgency == Urgency.MEMBER
            if claim in self._serving:
                self._serving.remove(claim)
                claim.slot.left = time.perf_counter()
                claim.slot.job = claim.ticket if is_members and not claim.is_long else None
            else:
                self._waiting.remove(claim)
            if is_members:
                self._member_left = time.perf_counter()
            self._let_long_calls_in()
            self._changed.notify_all()

    def _let_long_calls_in(self) -> None:
        long = [claim for claim in (*self._serving, *self._waiting) if claim.is_long]
        outside = [claim for claim in long if claim.in_line_since == math.inf]
        for claim in outside[: self._most_long - (len(long) - len(outside))]:
            claim.in_line_since = time.perf_counter()

    def _is_next(self, claim: Claim) -> bool:
        ready = [other for other in self._waiting if other.in_line_since < math.inf and self._open_to(other)]
        if claim is not min(ready, key=lambda other: other.rank, default=None):
            return False
        members_about = self._has_members() or time.perf_counter() - self._member_left < BETWEEN_CALLS
        if claim.ticket.urgency != Urgency.MEMBER and members_about:
            return False
        return not self._serving or claim.tokens + sum(other.tokens for other in self._serving) <= self.tokens

    def _open_to(self, claim: Claim) -> list[Slot]:
        return [slot for slot in self.unused() if not slot.is_kept_from(claim.ticket)]

    def _has_members(self) -> bool:
        return any(claim.ticket.urgency == Urgency.MEMBER for claim in (*self._serving, *self._waiting))

    def _count_time(self) -> None:
        now = time.perf_counter()
        for claim in self._serving:
            claim.ticket.writer_seconds += (now - self._counted) / len(self._serving)
        self._counted = now


def _claim(ticket: Ticket, prompt: Prompt) -> Claim:
    """Also adds the call to what its job has asked for."""
    texts = [*(message["content"] for message in prompt.messages), prompt.opening]
    sizes = [round(len(text.encode()) / BYTES_A_TOKEN) + TOKENS_A_MESSAGE for text in texts]
    ticket.tokens_asked += sum(sizes[-2:]) + prompt.max_tokens  # earlier messages have been read before
    ticket.has_drafted |= not prompt.is_brief
    is_long = ticket.is_long and ticket.urgency == Urgency.MEMBER
    preamble, rest = texts[: len(prompt.preamble)], texts[len(prompt.preamble) :]
    text = "\n".join([str(hash(tuple(preamble))), *rest])
    since = math.inf if is_long else ticket.issued
    return Claim(ticket, text, sum(sizes) + prompt.max_tokens, prompt.is_brief, is_long, since)
