"""What the first words of a clause are doing in a debate, found from the nearest of many examples."""

import tomllib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from typing import Any, Literal

import numpy as np

from engine.library import ASSETS
from engine.models.registry import Models
from engine.text.words import STOP_WORDS, is_negation, words

Move = Literal[
    "courtesy", "heading", "topic", "signpost", "case", "extension", "report", "allowance", "concession", "denial",
    "attack", "turn", "support", "conclusion", "filler", "reference", "plain",
]  # fmt: skip

ANY = "*"
LONGEST_CUE = 8  # words
MIN_SIMILARITY = 0.82
# These have many wordings, so an opening that means nearly the same will do. The rest must be met word for word.
LOOSE: frozenset[Move] = frozenset({"courtesy", "heading", "case", "report", "concession", "denial", "plain"})


@dataclass(frozen=True)
class Cue:
    move: Move
    length: int  # in words


@dataclass(frozen=True)
class Example:
    words: tuple[str, ...]
    move: Move
    is_whole_clause: bool


class Cues:
    """`names` are the opposing speakers'."""

    def __init__(self, models: Models, names: Iterable[str]) -> None:
        self._encoder = models.encoder
        self._loose = [one for one in _examples() if one.move in LOOSE and len(one.words) > 1 and ANY not in one.words]
        self._vectors = models.load("cues", lambda: self._encoder.embed([" ".join(one.words) for one in self._loose]))
        full_names = [tuple(words(name)) for name in names]
        known = {
            *full_names,
            *(name[:1] for name in full_names),
            *(tuple(words(name)) for name in _file()["opponents"]),
        }
        self._opponents = {name for name in known if not STOP_WORDS.issuperset(name)}

    def opening(self, clause: Sequence[str]) -> Cue:
        """The move that a clause's first words make. The longest example that fits wins."""
        openings = [self._anonymous(clause[:length]) for length in range(1, min(len(clause), LONGEST_CUE) + 1)]
        found = Cue("plain", 0)
        for length, opening in enumerate(openings, 1):
            example = _matching(opening)
            if example and (length == len(clause) or not example.is_whole_clause):
                found = Cue(example.move, length)
        if found.move == "reference" and self._name_at(clause, 0):
            found = Cue("attack", found.length)
        if found.move not in ("plain", "reference"):
            return found
        return self._nearest(openings, found.length, len(clause)) or found

    def names_opponent(self, clause: Sequence[str]) -> bool:
        return any(self._name_at(clause, place) for place in range(len(clause)))

    def _nearest(self, openings: list[tuple[str, ...]], settled: int, clause_length: int) -> Cue | None:
        """Among the openings of more than `settled` words. A denied cue is not that cue, however near it lies."""
        lengths = range(max(settled, 1) + 1, len(openings) + 1)
        similarities = self._encoder.embed([" ".join(openings[length - 1]) for length in lengths]) @ self._vectors.T
        for row, column in sorted(np.argwhere(similarities >= MIN_SIMILARITY), key=lambda at: -similarities[*at]):
            example, length = self._loose[column], lengths[row]
            same_sign = any(map(is_negation, example.words)) == any(map(is_negation, openings[length - 1]))
            if same_sign and (length == clause_length or not example.is_whole_clause):
                return None if example.move == "plain" else Cue(example.move, length)
        return None

    def _anonymous(self, opening: Sequence[str]) -> tuple[str, ...]:
        for place in range(len(opening)):
            if end := self._name_at(opening, place):
                pronoun = "their" if opening[end - 1].endswith("'s") else "they"
                return (*opening[:place], pronoun, *opening[end:])
        return tuple(opening)

    def _name_at(self, clause: Sequence[str], place: int) -> int:
        """Where the name of an opponent that starts at this word ends, or 0."""
        bare = tuple(word.removesuffix("'s") for word in clause[place : place + LONGEST_CUE])
        return max((place + len(name) for name in self._opponents if bare[: len(name)] == name), default=0)


def is_joint(word: str) -> bool:
    """Whether the word starts a clause even with no comma before it."""
    return word in _file()["joints"]


def is_first(signpost: Sequence[str]) -> bool:
    """Whether the signpost numbers its point first, so that all before it was introduction."""
    said = f" {' '.join(_standard(tuple(signpost)))} "
    return any(f" {first} " in said for first in _file()["firsts"])


def points_back(word: str) -> bool:
    """Whether the word stands for something that was named before."""
    return word in _file()["pointers"]


def is_reason(word: str) -> bool:
    """Whether the word, by itself, brings in a reason."""
    example = _matching((word,))
    return example is not None and example.move == "support" and not example.is_whole_clause


@cache
def _file() -> dict[str, Any]:
    return tomllib.loads((ASSETS / "debate-cues.toml").read_text("utf-8"))


@cache
def _examples() -> list[Example]:
    moves = _file()["moves"].items()
    return [
        Example(tuple(text.removesuffix(",").split()), move, text.endswith(","))
        for move, texts in moves
        for text in texts
    ]


def _matching(opening: tuple[str, ...]) -> Example | None:
    """The example with these words or their likes, and with as few stars as may be."""
    said = _standard(opening)
    for stars in range(3):
        for places in combinations(range(1, len(said)), stars):
            if example := _by_words().get(tuple(ANY if at in places else word for at, word in enumerate(said))):
                return example
    return None


def _standard(opening: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(_alike().get(word, word) for word in opening)


@cache
def _alike() -> dict[str, str]:
    return {word: line.split()[0] for line in _file()["alike"] for word in line.split()}


@cache
def _by_words() -> dict[tuple[str, ...], Example]:
    return {_standard(example.words): example for example in _examples()}
