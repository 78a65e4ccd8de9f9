"""The record of a practice match, from which its coaching is read."""

from dataclasses import dataclass, replace
from typing import Literal

from engine.critique.values import Finding
from engine.values import Unit

ROUNDS = 5
Level = Literal["easy", "even", "hard"]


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
    pressed: bool = False  # whether it has been put to them again
    is_second: bool = False  # in its round

    @property
    def is_open(self) -> bool:
        return not (self.answered or self.concession)


@dataclass(frozen=True)
class Match:
    points: tuple[Point, ...] = ()
    arguments: tuple[str, ...] = ()  # the member's turns that argued something
    assertions: tuple[str, ...] = ()  # their turns that only denied
    admitted: tuple[str, ...] = ()  # their words that Rostrum had no answer to
    over: bool = False
    level: Level = "even"
    advice: Finding | None = None  # the weakest place in their arguments, when they were last summed up

    @property
    def round(self) -> int:
        return sum(not point.is_second for point in self.points)

    @property
    def latest(self) -> int:
        """The place of this round's first point."""
        return len(self.points) - 1 - self.points[-1].is_second

    @property
    def faced(self) -> tuple[Point, ...]:
        """The points on which the member has had a turn."""
        return self.points if self.over or not self.points else self.points[: self.latest]

    @property
    def answered(self) -> list[Point]:
        return [point for point in self.points if point.answered]

    @property
    def conceded(self) -> list[Point]:
        return [point for point in self.points if point.concession and not point.answered]

    @property
    def dropped(self) -> list[Point]:
        return [point for point in self.faced if point.is_open]

    def amended(self, place: int, point: Point) -> "Match":
        return replace(self, points=(*self.points[:place], point, *self.points[place + 1 :]))


@dataclass(frozen=True)
class Move:
    """What Rostrum says next, and the match after it."""

    text: str
    match: Match
    question: str = ""
    answers: str = ""  # the member's words that it answers
    units: tuple[Unit, ...] = ()  # none if it makes no new point
    hint: str = ""
