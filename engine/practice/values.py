"""The record of a practice match, from which its coaching is read."""

from dataclasses import dataclass

from engine.values import Unit

ROUNDS = 5


@dataclass(frozen=True)
class Point:
    """One of Rostrum's points, and what became of it."""

    text: str
    question: str = ""
    source: str = ""  # its unit's credit
    quote: str = ""  # the words of the document that it rests on
    source_given: bool = False
    answered: bool = False
    answer: str = ""  # the member's words that answered it
    concession: str = ""  # the member's words that granted it


@dataclass(frozen=True)
class Match:
    points: tuple[Point, ...] = ()
    assertions: tuple[str, ...] = ()  # the member's words where they gave no reason
    admitted: tuple[str, ...] = ()  # the member's words that Rostrum granted
    over: bool = False

    @property
    def answered(self) -> list[Point]:
        return [point for point in self.points if point.answered]

    @property
    def conceded(self) -> list[Point]:
        return [point for point in self.points if point.concession and not point.answered]

    @property
    def dropped(self) -> list[Point]:
        return [point for point in self.points if not (point.answered or point.concession)]


@dataclass(frozen=True)
class Move:
    """What Rostrum says next, and the match after it."""

    text: str
    match: Match
    question: str = ""
    answers: str = ""  # the member's words that it answers
    unit: Unit | None = None  # None if it makes no new point
