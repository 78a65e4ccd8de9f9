"""The terms on which the current job runs. Like progress, they follow the thread, so no function passes them on."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from enum import IntEnum

LONG_JOB = 1500  # tokens: more than a reframe with its retries, and less than a speech


class Stopped(Exception):
    """Nobody wants the result any more. It is no Refusal, so that no fallback takes it up and carries on."""


class Urgency(IntEnum):
    MEMBER = 0
    AWAITED = 1  # idle work whose result somebody waits for, such as an import
    BACKGROUND = 2


class Stage(IntEnum):
    """A job's stage never goes back."""

    STARTED = 0
    WAITING_FOR_WRITER = 1
    WRITING = 2


@dataclass(eq=False)
class Ticket:
    urgency: Urgency = Urgency.MEMBER
    busy_for: int = 0  # if the language model has no room for this job, the seconds after which it will have
    is_stopped: Callable[[], bool] = lambda: False
    on_stage: Callable[[Stage], None] = lambda stage: None
    stage: Stage = Stage.STARTED
    issued: float = field(default_factory=time.perf_counter)
    writer_seconds: float = 0.0  # its share of the language model's time so far
    has_drafted: bool = False  # and has not only asked yes-or-no questions
    tokens_asked: int = 0  # roughly what its calls so far have had the language model read, and allowed it to write
    is_held: bool = False  # by a job that is still running

    @property
    def is_long(self) -> bool:
        return self.tokens_asked > LONG_JOB

    def check(self) -> None:
        if self.is_stopped():
            raise Stopped

    def reach(self, stage: Stage) -> None:
        if stage > self.stage:
            self.stage = stage
            self.on_stage(stage)


_current: ContextVar[Ticket | None] = ContextVar("ticket", default=None)


def current() -> Ticket:
    return _current.get() or Ticket()


@contextmanager
def held(ticket: Ticket) -> Iterator[None]:
    token = _current.set(ticket)
    ticket.is_held = True
    try:
        yield
    finally:
        ticket.is_held = False
        _current.reset(token)


def step_aside() -> None:
    """Call this before waiting for what another job is writing, so that the queue does not wait too."""
    current().reach(Stage.WAITING_FOR_WRITER)
