"""All that the engine asks of a language model."""

import threading
from collections.abc import Generator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace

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
    stop: tuple[str, ...] = ("\n",)
    temperature: float = 0.0
    seed: int = 0
    preamble: tuple[ChatMessage, ...] = ()  # the first messages, which hold no member's words and may be kept on disk

    @property
    def is_brief(self) -> bool:
        """Whether it asks for a word or two, such as Yes or No."""
        return self.max_tokens <= BRIEF_ANSWER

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


class LanguageModel:
    """Any thread may call."""

    continues = False  # whether it can carry on an answer that was started for it
    device = ""  # where it runs, if that is on this machine

    def __init__(self) -> None:
        self.usage = Usage()

    def stream(self, prompt: Prompt) -> Generator[str, None, None]:
        """The answer in pieces, without any thinking. Closing the generator stops the work. May end in CutOff."""
        raise NotImplementedError

    @property
    def is_alive(self) -> bool:
        return True

    def finish(self, prompts: Sequence[Prompt]) -> list[str]:
        """What follows each opening, up to a stop and without it. It may break off at `max_tokens`."""
        return [self._finished(prompt) for prompt in prompts]

    def odds(self, prompts: Sequence[Prompt]) -> list[float]:
        """For each prompt, high for a Yes and low for anything else."""
        answers = self.finish([replace(prompt, max_tokens=2, temperature=0.0) for prompt in prompts])
        return [9.0 if answer.lstrip(" *\"'").lower().startswith("yes") else -9.0 for answer in answers]

    def _finished(self, prompt: Prompt) -> str:
        asked, opening, text = prompt, prompt.opening, ""
        if opening and not self.continues:
            opening = opening.rpartition("\n")[2]
            request = f'{prompt.messages[-1]["content"]}\nBegin your answer with exactly these words: "{opening}"'
            messages = (*prompt.messages[:-1], {"role": "user", "content": request})
            asked = replace(prompt, messages=messages, opening=opening, max_tokens=prompt.max_tokens + len(opening))
        with suppress(CutOff), closing(self.stream(asked)) as pieces:
            for piece in pieces:
                text += piece
                if any(stop in text.removeprefix(opening) for stop in prompt.stop):
                    break
        text = text if self.continues else text.replace("**", "")
        return prompt.cut(text[len(opening) :] if text.lower().startswith(opening.lower()) else f" {text}")
