"""Reading one streamed response of a chat server."""

import logging
from dataclasses import replace

from engine.models.language.back_end import Call
from engine.models.language.dialect import THINKING_ROOM, Dialect
from engine.models.language.exchange import Json
from engine.models.language.interface import CutOff, WriterDown
from engine.models.language.thinking import Sieve

CHARACTERS_A_TOKEN = 8  # more than any model writes, so that a server that ignores the cap meets it here

log = logging.getLogger(__name__)


class ServerFault(WriterDown):
    """`cause` is for the operator, and holds no text of the request or the answer."""

    def __init__(self, cause: str) -> None:
        super().__init__("The language model did not answer. Try again in a minute.")
        self.cause = cause


class Withheld(ServerFault):
    """The server works, but its model said nothing, or was stopped by a filter."""


class NeedsRoom(Exception):
    """The model thinks, or may do, so the call is made again with a cap that allows for it."""

    def __init__(self, is_sure: bool = True) -> None:
        self.is_sure = is_sure


class Response:
    def __init__(self, call: Call, dialect: Dialect, sieve: Sieve) -> None:
        self.call, self.dialect, self.sieve = call, dialect, sieve
        self._pieces = self._heard = self._said = 0
        self._has_thought = False
        self._finish = ""
        self._usage: Json = {}
        self._timings: Json = {}

    def take(self, chunk: Json) -> bool:
        """Whether it shows the server at work."""
        self._usage, self._timings = chunk.get("usage") or self._usage, chunk.get("timings") or self._timings
        choice = (chunk.get("choices") or [{}])[0]
        self._finish = choice.get("finish_reason") or self._finish
        delta = choice.get("delta") or {}
        text, thought = delta.get("content") or "", delta.get("reasoning") or delta.get("reasoning_content") or ""
        self._pieces += bool(text or thought)
        self._heard += len(text) + len(thought)
        self._say(self.sieve.take(text))
        self._has_thought |= bool(thought.strip()) or self.sieve.has_thought
        if self._has_thought and not (self.dialect.room or self.sieve.is_answering):
            raise NeedsRoom
        if self._heard > (self.call.prompt.max_tokens + THINKING_ROOM) * CHARACTERS_A_TOKEN:
            raise fault("its answer had no end")
        return bool(text or thought or "prompt_progress" in chunk)

    def end(self, may_be_empty: bool) -> None:
        is_cut = self._finish == "length"
        if is_cut and not (self.dialect.room or self.sieve.is_answering):
            if self.sieve.is_undecided:
                raise NeedsRoom(is_sure=False)
            if not self._heard:
                raise NeedsRoom
        if not (is_cut and self.sieve.is_undecided and self.dialect.starts_in_thought):
            self._say(self.sieve.rest())
        if self._finish in ("error", "content_filter"):
            raise fault(f"it broke off its answer ({self._finish})", Withheld)
        if not self._said and not (may_be_empty and self._finish and not self._has_thought):
            raise fault("its answer was empty, or held only the model's thinking", Withheld)
        if is_cut:
            raise CutOff

    def learnt(self) -> Dialect:
        hidden = (self._usage.get("completion_tokens_details") or {}).get("reasoning_tokens")
        starts_in_thought = self.sieve.started_in_thought or bool(self.dialect.starts_in_thought)
        was_sure = self.dialect.thinks and self.dialect.effort != "none"
        thinks = self._has_thought or bool(hidden) or was_sure
        return replace(self.dialect, thinks=thinks, starts_in_thought=starts_in_thought)

    def usage(self) -> dict[str, float]:
        return {
            "tokens_read": self._timings.get("prompt_n") or self._usage.get("prompt_tokens") or 0,
            "tokens_written": self._usage.get("completion_tokens") or self._timings.get("predicted_n") or self._pieces,
            "seconds_reading": self._timings.get("prompt_ms", 0) / 1000,
            "seconds_writing": self._timings.get("predicted_ms", 0) / 1000,
        }

    def _say(self, piece: str) -> None:
        if piece:
            if self._said > self.call.prompt.max_tokens * CHARACTERS_A_TOKEN:
                raise CutOff
            self._said += len(piece)
            self.call.say(piece)


def fault(cause: str, kind: type[ServerFault] = ServerFault) -> ServerFault:
    log.warning("The language model's server failed: %s", cause)
    return kind(cause)
