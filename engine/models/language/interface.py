"""All that the engine asks of a language model."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Generator
from dataclasses import dataclass

from engine.errors import Refusal

ChatMessage = dict[str, str]
BRIEF_ANSWER = 16  # tokens
TOO_LONG = "That is more than my language model can read at once. Send a shorter text."

_counting = threading.Lock()


@dataclass(frozen=True)
class Prompt:
    """A conversation. A model that `continues` starts its answer with `opening`, and any other ignores that."""

    messages: tuple[ChatMessage, ...]
    opening: str = ""
    max_tokens: int = 60
    temperature: float = 0.0
    seed: int = 0
    preamble: tuple[ChatMessage, ...] = ()  # the first messages, which hold no member's words and may be kept on disk
    # The answer up to `opening`, which the last two messages hand back. A model that continues goes on from it instead.
    so_far: str = ""

    @property
    def is_brief(self) -> bool:
        """Whether it asks for a word or two, such as Yes or No."""
        return self.max_tokens <= BRIEF_ANSWER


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
    """Any thread may call."""

    continues = False  # whether it can carry on an answer that was started for it
    device = ""  # where it runs, if that is on this machine

    def __init__(self) -> None:
        self.usage = Usage()

    @abstractmethod
    def stream(self, prompt: Prompt) -> Generator[str, None, None]:
        """The answer in pieces, without any thinking. Closing the generator stops the work. May end in CutOff."""

    @property
    def is_alive(self) -> bool:
        return True
