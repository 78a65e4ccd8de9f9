"""Which of the other side's points a passage answers or concedes."""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np

from engine.flow.meanings import Meanings
from engine.flow.passages import Passage
from engine.flow.sheet import Sheet
from engine.flow.values import Point, Speech
from engine.text.markup import plain
from engine.text.words import stems
from engine.values import Vectors

# Closeness is a cosine, plus this weight times the share of rare words in common.
WORDS_WEIGHT = 2.2
TARGET_WEIGHT = 0.3  # of the words in which the speaker says what they are answering
ALREADY_MET = 0.15  # taken from a point that the speaker's side has dealt with, since debaters move on
# The closeness that a link needs, by what the passage seems to be.
MIN_FOR_REBUTTAL = 0.2
MIN_FOR_REPLY = 0.42
MIN_FOR_OPENING = 0.65
MIN_FOR_OWN_CASE = 0.9
# A second link needs both of these.
MIN_FOR_SECOND = 0.55
NEARLY_AS_CLOSE = 0.8
MIN_IN_PASSING = 0.68


class Linker:
    """Links the passages of one speech to the other side's points before it."""

    def __init__(self, meanings: Meanings, speech: Speech, earlier: Sequence[Point]) -> None:
        sheet = Sheet(earlier)
        self._meanings, self._speech = meanings, speech
        self._points = [point for point in earlier if point.side != speech.side and not point.only_concedes]
        self._side_has_spoken = any(point.side == speech.side for point in earlier)
        self._met = np.array([sheet.state(point) != "open" for point in self._points])
        self._replied_to = np.array([point.speech == speech.replies_to for point in self._points])
        self._quotes = [plain(point.quote) for point in self._points]
        self._stems = [stems(quote) for quote in self._quotes]
        self._spread = Counter(stem for held in self._stems for stem in held)

    def conceded(self, passage: Passage) -> tuple[str, ...]:
        if not self._points or not passage.makes("concession"):
            return ()
        closeness = self.closeness(passage.granted or self._said(passage))
        return self._chosen(closeness, MIN_FOR_REBUTTAL)[:1]

    def answered(self, passages: Sequence[Passage], place: int) -> tuple[str, ...]:
        """For the passage at that place in the speech. The main target comes first."""
        passage = passages[place]
        if not self._points or (passage.makes("concession") and not passage.makes("turn")):
            return ()
        closeness = self.closeness(self._said(passage))
        if passage.target:
            closeness += TARGET_WEIGHT * (self.closeness(passage.target) - closeness)
        least = _least(passages, place, self._side_has_spoken or bool(self._replied_to.any()))
        # Only a reply's sole point is sure to answer the message: a longer reply may bring new points too.
        chosen = self._chosen(closeness - ALREADY_MET * self._met, least, len(passages) == 1 or passage.rebuts)
        if chosen and len(passage.own) > 1:  # one sentence may deal with another point in passing
            for remark in passage.own:
                closeness = np.where(self._met, -np.inf, self.closeness(remark.own))
                chosen += self._chosen(closeness, max(least, MIN_IN_PASSING), False)[:1]
        return tuple(dict.fromkeys(chosen))

    def closeness(self, text: str) -> Vectors:
        """To each point: in meaning, and in the words that few of the other points use."""
        said = stems(text)
        shared = [self._mass(said & held) / math.sqrt(self._mass(said) * self._mass(held) or 1) for held in self._stems]
        cosines = self._meanings.of(self._quotes) @ self._meanings.of([text])[0]
        return cosines + WORDS_WEIGHT * np.array(shared, dtype=np.float32)

    def _chosen(self, closeness: Vectors, least: float, must_meet_reply: bool = True) -> tuple[str, ...]:
        if self._replied_to.any():
            closeness = np.where(self._replied_to, closeness, -np.inf)
            least = -np.inf if must_meet_reply else least
        best, *others = np.argsort(-closeness, kind="stable")
        if closeness[best] < least:
            return ()
        floor = max(least, MIN_FOR_SECOND, NEARLY_AS_CLOSE * closeness[best])
        seconds = [other for other in others[:1] if closeness[other] >= floor and not self._met[other]]
        return tuple(self._points[place].id for place in (best, *seconds))

    def _said(self, passage: Passage) -> str:
        return plain(passage.quote(self._speech.text))

    def _mass(self, held: frozenset[str]) -> float:
        return math.fsum(math.log((len(self._points) + 2) / (self._spread[stem] + 1)) ** 2 for stem in held)


def _least(passages: Sequence[Passage], place: int, is_replying: bool) -> float:
    passage = passages[place]
    if passage.makes("case", "extension"):
        return MIN_FOR_OWN_CASE
    if passage.rebuts:
        return MIN_FOR_REBUTTAL
    # Once speakers have turned to their own case, they stay with it until they say otherwise.
    turns = [before for before in passages[:place] if before.makes("case") or before.rebuts]
    if turns and turns[-1].makes("case"):
        return MIN_FOR_OPENING
    return MIN_FOR_REPLY if is_replying or len(passages) == 1 or passage.makes("heading") else MIN_FOR_OPENING
