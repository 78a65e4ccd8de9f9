"""Put right the slips in a point that people wrote."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.checks.civility import uncivil
from engine.checks.facts import new_facts
from engine.models.lines import Line, hidden, line
from engine.models.registry import Models
from engine.models.task import Flaw, Task, TaskFailed
from engine.text.words import negations, stems, words

MOST_ADDED = 6  # words: enough to name a subject, and too few for a conclusion


@dataclass(frozen=True)
class RoughPoint:
    motion: str
    point: str
    slips: int = hidden(0)


@dataclass(frozen=True)
class Correction:
    corrected: str = line("the point")


def check(models: Models, given: RoughPoint, said: Line, earlier: Sequence[Line]) -> Flaw | None:
    """Asked to mend a point that it dislikes, a model hedges it or turns it round. So it may add no new idea."""
    before, after = given.point, said.value
    only_corrects = (
        len(stems(after) - stems(f"{before} {given.motion}")) <= given.slips
        and len(stems(before) - stems(after)) <= given.slips + 1
        and len(words(after)) <= len(words(before)) + MOST_ADDED
        and len(negations(before)) == len(negations(after))
    )
    if not only_corrects:
        return Flaw("changed what the point says")
    return new_facts(after, before.title(), given.motion) or uncivil(after)


MEND_POINT = Task(
    "Correct the spelling and grammar so that the point can be said aloud in a debate. "
    'Replace an unclear "it" or "they" with its subject. Add nothing.',
    Correction,
    (
        (
            RoughPoint("We should ban fireworks", "They scare alot of pets, its not fair on there owners"),
            Correction("Fireworks scare many pets, which is not fair on their owners."),
        ),
    ),
    check,
    calls=1,
)


def mended(models: Models, motion: str, point: str, slips: int) -> str:
    """The point as it was, if the model changes more than its `slips` misspelt words."""
    try:
        return MEND_POINT.run(models, RoughPoint(motion, point, slips)).corrected
    except TaskFailed:
        return point
