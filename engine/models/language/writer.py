"""The language model that the settings ask for: the operator's endpoint, the local model, or one behind the other."""

import math
import threading
import time
from collections.abc import Callable, Generator
from contextlib import ExitStack, closing
from typing import TypeVar

from engine import loading, progress, ticket
from engine.models.language.interface import CannotConvert, LanguageModel, Prompt, WriterBusy, WriterDown

Answer = TypeVar("Answer")
REST = 30  # seconds for which a failed back end is left alone, so that each call does not wait for it again
LONGEST_REST = 900
FELL_BACK = "The writing endpoint failed, so this was written locally."


class Writer(LanguageModel):
    """`local` loads the local model: when it is first needed, and again after a crash."""

    def __init__(self, endpoint: LanguageModel | None, local: Callable[[], LanguageModel] | None) -> None:
        super().__init__()
        self.endpoint, self._load_local = endpoint, local
        self.exists = bool(endpoint or local)
        self._endpoint_rests_until = 0.0
        self._local: LanguageModel | None = None
        self._loading = threading.Lock()
        self._failure, self._failures, self._local_rests_until = "", 0, 0.0
        if endpoint:
            endpoint.usage = self.usage

    def stream(self, prompt: Prompt) -> Generator[str, None, None]:
        with ExitStack() as streams:

            def begin(model: LanguageModel) -> tuple[str, Generator[str, None, None]]:
                """Until its first piece has come, another model can still take the call."""
                pieces = streams.enter_context(closing(model.stream(prompt)))
                return next(pieces, ""), pieces

            first, rest = self._ask(begin)
            yield first
            yield from rest

    def load(self) -> None:
        """Do now whatever would slow the first answer."""
        if self._load_local and not self.endpoint:
            ticket.step_aside()
            self.local()

    def local(self) -> LanguageModel:
        if self._load_local is None:
            raise WriterDown('That takes a language model, and this bot runs without one (the "small" profile).')
        with loading.timed(), self._loading:
            if self._local is None or not self._local.is_alive:
                self._local = None
                if time.perf_counter() < self._local_rests_until:
                    raise WriterDown(self._failure)
                try:
                    self._local, self._failures = self._load_local(), 0
                except WriterDown as down:
                    rest = math.inf if isinstance(down, CannotConvert) else min(REST * 2**self._failures, LONGEST_REST)
                    self._failure, self._local_rests_until = str(down), time.perf_counter() + rest
                    self._failures += 1
                    raise
            return self._local

    def _ask(self, question: Callable[[LanguageModel], Answer]) -> Answer:
        held = ticket.current()
        if self.exists and held.busy_for:
            raise WriterBusy(held.busy_for)
        held.check()
        ticket.step_aside()
        if self.endpoint is None:
            return question(self.local())
        if self._load_local is None:
            return question(self.endpoint)
        if time.perf_counter() >= self._endpoint_rests_until:
            try:
                return question(self.endpoint)
            except WriterDown:
                self._endpoint_rests_until = time.perf_counter() + REST
        answer = question(self.local())
        progress.note(FELL_BACK)
        return answer
