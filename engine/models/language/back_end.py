"""What all back ends share: a call waits for a slot, and is written on a thread of its own.

So the slot is free as soon as the model is done, and the caller may take its time over a piece, or make another call.
"""

import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Generator
from contextlib import suppress
from dataclasses import dataclass, replace
from queue import SimpleQueue

from engine import ticket
from engine.models.language.interface import LanguageModel, Prompt, Usage
from engine.models.language.slots import Claim, Slots


@dataclass(frozen=True)
class Call:
    prompt: Prompt
    claim: Claim
    say: Callable[[str], None]  # takes each piece that follows the opening
    check: Callable[[], None]  # raises if the call is no longer wanted


class GaveWay(Exception):
    """An idle call was broken off for a member's."""


class Crowded(Exception):
    """The calls ran out of room together, so this one has to go on alone."""


class BackEnd(LanguageModel, ABC):
    def __init__(self, slots: Slots, usage: Usage) -> None:
        self.slots, self.usage = slots, usage

    @abstractmethod
    def write(self, call: Call) -> None:
        """Say the answer, checking often. Raises CutOff at the cap."""

    def stream(self, prompt: Prompt) -> Generator[str, None, None]:
        held, closed = ticket.current(), threading.Event()
        pieces: SimpleQueue[str | Exception | None] = SimpleQueue()

        def check() -> None:
            held.check()
            if closed.is_set():
                raise ticket.Stopped

        def work() -> None:
            try:
                self._write_in_turn(prompt, held, pieces.put, check)
                pieces.put(None)
            except Exception as error:  # raised again on the caller's thread
                pieces.put(error)

        thread = threading.Thread(target=work, daemon=True)
        thread.start()
        try:
            while (piece := pieces.get()) is not None:
                if isinstance(piece, Exception):
                    raise piece
                yield piece
        finally:
            closed.set()
            thread.join()

    def _write_in_turn(
        self, prompt: Prompt, held: ticket.Ticket, put: Callable[[str], None], check: Callable[[], None]
    ) -> None:
        """A call that is broken off goes on later from what it has said."""
        said: list[str] = []
        alone, started = False, prompt.opening
        if self.continues and prompt.so_far:  # asked in a new turn, a small model loses the form of its answer
            prompt = replace(prompt, messages=prompt.messages[:-2], opening=prompt.so_far + started, so_far="")

        def say(piece: str) -> None:
            if not said and self.continues and started:  # only now, so that a call that fails has said nothing
                put(started)
            said.append(piece)
            put(piece)

        def check_in_slot() -> None:
            check()
            if (self.continues or not said) and self.slots.must_yield(claim):
                raise GaveWay

        while True:
            tokens_left = max(1, prompt.max_tokens - len(said))
            rest = replace(prompt, opening=prompt.opening + "".join(said), max_tokens=tokens_left)
            with suppress(GaveWay), self.slots.taken(held, rest, check, alone) as claim:
                try:
                    return self.write(Call(rest, claim, say, check_in_slot))
                except Crowded:
                    alone = True
