"""Give one new reason for a side: the first line of a case, with the same input and checks."""

from dataclasses import dataclass
from functools import cache

from engine.models.lines import line
from engine.models.task import Task
from engine.tasks.write_case import OPPOSING, SUPPORTING, Assignment, check


@dataclass(frozen=True)
class Point:
    reason: str = line("one short sentence that says what happens, and to whom")


def task_for(given: Assignment) -> Task[Assignment, Point]:
    return _task(bool(given.motion_to_oppose))


@cache
def _task(opposes: bool) -> Task[Assignment, Point]:
    way = "against" if opposes else "for"
    examples = tuple(
        (Assignment(motion_to_oppose=motion) if opposes else Assignment(motion_to_support=motion), Point(reason))
        for motion, reason, *_ in (OPPOSING if opposes else SUPPORTING)
    )
    return Task(
        f"You are a debater. Give one new reason {way} the motion, in everyday words, with no figures or studies.",
        Point,
        examples,
        check,
        labels={"reason": f"Reason {way}"},
        max_tokens=80,
    )
