"""Which of the other side's points a passage answers or concedes."""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np

from engine.flow.meanings import Meanings
from engine.flow.passages import Passage
from engine.flow.values import Point, Speech
from engine.text.markup import plain
from engine.text.words import stems
from engine.values import Vectors

WORDS_WEIGHT = 2.0  # of shared rare words, against the cosine
TARGET_WEIGHT = 0.5
MIN_FOR_REBUTTAL = 0.3
MIN_FOR_STATEMENT = 0.62
MIN_FOR_NEW_POINT = 0.8
NEARLY_AS_CLOSE = 0.85


class Opposition:
    """The other side's points so far."""

    def __init__(self, meanings: Meanings, points: Sequence[Point]) -> None:
        self.points = points
        self._meanings = meanings
        quotes = [plain(point.quote) for point in points]
        self._vectors = meanings.of(quotes)
        self._stems = [stems(quote) for quote in quotes]
        self._spread = Counter(stem for held in self._stems for stem in held)

    def closeness(self, text: str) -> Vectors:
        """To each point: in meaning, and in the words that few of the other points use."""
        said = stems(text)
        shared = [self._mass(said & held) / math.sqrt(self._mass(said) * self._mass(held) or 1) for held in self._stems]
        return self._vectors @ self._meanings.of([text])[0] + WORDS_WEIGHT * np.array(shared, dtype=np.float32)

    def _mass(self, held: frozenset[str]) -> float:
        return sum(math.log((len(self.points) + 2) / (self._spread[stem] + 1)) ** 2 for stem in held)


def links(
    opposition: Opposition, passage: Passage, speech: Speech, is_only: bool
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The ids of the points that the passage answers, and of those that it concedes."""
    if not opposition.points:
        return (), ()
    conceded: list[int] = []
    if passage.makes("concession"):
        conceded = _closest(
            opposition.closeness(passage.granted or plain(passage.quote(speech.text))), MIN_FOR_REBUTTAL
        )
    closeness = opposition.closeness(plain(passage.quote(speech.text)))
    if passage.target:
        closeness += TARGET_WEIGHT * (opposition.closeness(passage.target) - closeness)
    rebuts = passage.makes("report", "allowance", "denial", "attack") or any(r.names_opponent for r in passage.remarks)
    least = MIN_FOR_REBUTTAL if rebuts or is_only else MIN_FOR_STATEMENT
    replied = np.array([point.speech == speech.replies_to for point in opposition.points])
    if replied.any():
        closeness, least = np.where(replied, closeness, -np.inf), -1
    answered = [place for place in _closest(closeness, least) if place not in conceded] if passage.own or rebuts else []
    return tuple(opposition.points[at].id for at in answered), tuple(opposition.points[at].id for at in conceded)


def _closest(closeness: Vectors, least: float) -> list[int]:
    best = int(closeness.argmax())
    return [best] if closeness[best] >= least else []
