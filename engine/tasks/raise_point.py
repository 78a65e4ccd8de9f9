"""Give one new reason for a side: the first line of a case, with the same input and checks."""

from dataclasses import dataclass
from functools import cache

from engine.models.lines import line
from engine.models.task import Task
from engine.tasks.write_case import LONGEST_LINE, Assignment, check


@dataclass(frozen=True)
class Point:
    reason: str = line()


def task_for(given: Assignment) -> Task[Assignment, Point]:
    return _task(given.way)


@cache
def _task(way: str) -> Task[Assignment, Point]:
    return Task(
        f"You are a debater. Give one new reason {way} the motion, in one or two short sentences of everyday words, "
        "with no figures or studies.",
        Point,
        check=check,
        labels={"reason": f"Reason {way}"},
        most_words=LONGEST_LINE,
        max_tokens=110,
    )
