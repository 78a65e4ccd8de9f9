"""All that the engine asks of a language model."""

import math
import threading
from abc import ABC, abstractmethod
from collections.abc import Generator, Iterable, Sequence
from dataclasses import dataclass, replace

from engine.errors import Refusal

ChatMessage = dict[str, str]
UNSEEN = 1e-6  # the chance of an answer that is not among the likeliest tokens
TOO_LONG = "That is more than my language model can read at once. Send a shorter text."

_counting = threading.Lock()


@dataclass(frozen=True)
class Prompt:
    """A conversation, and the words that its answer must open with."""

    messages: tuple[ChatMessage, ...]
    opening: str = ""
    max_tokens: int = 60
    stop: tuple[str, ...] = ("\n",)
    temperature: float = 0.0
    seed: int = 0
    preamble: tuple[ChatMessage, ...] = ()  # the first messages, which hold no member's words and may be kept on disk

    def cut(self, answer: str) -> str:
        """The answer up to its first stop. After an opening it keeps its leading space, so that the two join."""
        for stop in self.stop:
            answer = answer.partition(stop)[0]
        return answer.rstrip() if self.opening else answer.strip()


@dataclass
class Usage:
    """Totals since the model was loaded. Tokens that came from the prompt cache are not counted as read."""

    calls: int = 0
    tokens_read: int = 0
    tokens_written: int = 0
    seconds_reading: float = 0.0
    seconds_writing: float = 0.0

    def add(self, **amounts: float) -> None:
        with _counting:
            for name, amount in amounts.items():
                setattr(self, name, getattr(self, name) + amount)


class WriterDown(Refusal):
    """The language model could not be loaded or did not answer. The message is for the member."""


class CannotConvert(WriterDown):
    """Not tried again until a restart, since each try takes a minute of every core."""


class WriterBusy(WriterDown):
    """The language model has more work than a member should wait for."""

    def __init__(self, seconds: int) -> None:
        super().__init__(f"My language model is busy, try again in about {seconds} s.")


class CutOff(Exception):
    """The answer reached `max_tokens` before its end."""


class LanguageModel(ABC):
    """Prompts that are given together are worked on together. Any thread may call."""

    def __init__(self) -> None:
        self.usage = Usage()

    def stream(self, prompt: Prompt) -> Generator[str, None, None]:
        """The answer in pieces, its opening included. Closing the generator stops the work. May end in CutOff."""
        yield prompt.opening + self.finish([replace(prompt, stop=())])[0]

    @abstractmethod
    def finish(self, prompts: Sequence[Prompt]) -> list[str]:
        """What follows each opening, up to a stop and without it. It may break off at `max_tokens`."""

    @abstractmethod
    def odds(self, prompts: Sequence[Prompt]) -> list[float]:
        """For each prompt, the log odds that the next word is Yes and not No."""

    @property
    def is_alive(self) -> bool:
        return True

    def load(self) -> None:  # noqa: B027
        """Do now whatever would slow the first answer."""


def yes_against_no(next_tokens: Iterable[tuple[str, float]]) -> float:
    """Log odds, from the likeliest next tokens and their log probabilities."""
    chances = {"yes": UNSEEN, "no": UNSEEN}
    for token, log_chance in next_tokens:
        if (word := token.strip().lower()) in chances:
            chances[word] += math.exp(log_chance)
    return math.log(chances["yes"] / chances["no"])
