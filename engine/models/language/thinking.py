"""Telling a model's answer from the thinking that some write before it, as the text arrives."""

from engine.models.language.interface import Prompt
from engine.text.words import words

OPEN, CLOSE = "<think>", "</think>"


class Sieve:
    """Gives back the answer's share of each piece. It holds text only until it can tell which that is.

    With `may_start_in_thought`, all is held up to a closing tag, unless it starts the way that the prompt leads one to
    expect. `echo` is a started answer, which some servers repeat.
    """

    def __init__(self, prompt: Prompt, echo: str = "", may_start_in_thought: bool = False) -> None:
        examples = [message["content"] for message in prompt.preamble if message["role"] == "assistant"]
        self._expected = {word for text in (prompt.opening, *examples) for word in words(text)[:1]}
        self._echo, self._is_wary = echo, may_start_in_thought
        self._keeps_space = bool(echo)  # the answer goes on from other words
        self._held = ""
        self.has_thought = self.started_in_thought = self.is_answering = False

    @property
    def is_undecided(self) -> bool:
        """Whether it holds text that could be either."""
        return self._is_wary and bool(self._held.strip()) and not self._held.lstrip().startswith(OPEN)

    def take(self, piece: str) -> str:
        if self.is_answering:
            return piece
        self._held += piece
        if CLOSE in self._held:
            thought, _, self._held = self._held.partition(CLOSE)
            self.has_thought |= bool(thought.replace(OPEN, "").strip())
            self.started_in_thought = OPEN not in thought
            self._is_wary = self._keeps_space = False
        start = self._held.lstrip()
        if start.startswith(OPEN):
            self.has_thought |= not CLOSE.startswith(start.removeprefix(OPEN).strip())
            return ""
        if OPEN.startswith(start) or self._echo.startswith(self._held):
            return ""
        if self._is_wary and not (self._expected & set(words(start)[:1])):
            return ""
        return self.rest()

    def rest(self) -> str:
        """What is held, at the end of the text."""
        held, self._held = self._held.removeprefix(self._echo), ""
        if not held or held.lstrip().startswith(OPEN):
            return ""
        self.is_answering = True
        return held if self._keeps_space else held.lstrip()
