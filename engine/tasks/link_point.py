"""Say which of the other side's points a point responds to, if any."""

from dataclasses import dataclass

from engine.models.lines import Numbered, line
from engine.models.task import Task


@dataclass(frozen=True)
class Clash:
    first_speakers_points: Numbered
    second_speakers_point: str


@dataclass(frozen=True)
class Link:
    number: int = line()


LINK_POINT: Task[Clash, Link] = Task(
    "You are a debate judge.",
    Link,
    request="Which of the first speaker's points does the second speaker directly contradict or concede? Give only its "
    'number, labelled "Number:", or 0 if they talk about something else.',
    max_tokens=8,
    calls=1,
)
