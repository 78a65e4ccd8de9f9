"""The language model that the settings ask for: the operator's endpoint first, and the local model behind it."""

import time
from collections.abc import Callable, Sequence
from typing import TypeVar

from engine import progress, ticket
from engine.models.language.interface import LanguageModel, Prompt, WriterBusy, WriterDown

Answer = TypeVar("Answer")
REST = 30  # seconds for which a failed endpoint is left alone, so that each call does not wait for it again
FELL_BACK = "The writing endpoint failed, so this was written locally."


class Writer(LanguageModel):
    """`local` loads the local model when it is first needed."""

    def __init__(self, endpoint: LanguageModel | None, local: Callable[[], LanguageModel] | None) -> None:
        super().__init__()
        self.endpoint, self._local = endpoint, local
        self.exists = bool(endpoint or local)
        self._resting_until = 0.0
        if endpoint:
            endpoint.usage = self.usage

    def finish(self, prompts: Sequence[Prompt]) -> list[str]:
        return self._ask(lambda model: model.finish(prompts)) if prompts else []

    def odds(self, prompts: Sequence[Prompt]) -> list[float]:
        return self._ask(lambda model: model.odds(prompts)) if prompts else []

    def load(self) -> None:
        if self._local and not self.endpoint:
            ticket.step_aside()
            self._local().load()

    def _ask(self, question: Callable[[LanguageModel], Answer]) -> Answer:
        if seconds := ticket.current().busy_for:
            raise WriterBusy(seconds)
        ticket.current().check()
        ticket.current().reach(ticket.Stage.WRITING)
        if self.endpoint:
            if self._local is None or time.monotonic() >= self._resting_until:
                try:
                    return question(self.endpoint)
                except WriterDown:
                    self._resting_until = time.monotonic() + REST
            progress.note(FELL_BACK)
        if self._local is None:
            raise WriterDown("The writing endpoint failed, and this bot has no language model of its own.")
        return question(self._local())
