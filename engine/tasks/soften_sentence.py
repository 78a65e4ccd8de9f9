"""Judge a sentence's rudest words, and say it without them. Shown the whole text, a small model rewords another."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from engine.checks.civility import uncivil
from engine.checks.facts import invented, new_facts
from engine.models.lines import Line, line
from engine.models.registry import Models
from engine.models.task import Flaw, Task, TaskFailed
from engine.text.words import stems

NAME_CALLING = "The writer calls people an insulting name."


@dataclass(frozen=True)
class Jibe:
    sentence: str
    words: str


@dataclass(frozen=True)
class Softened:
    kind: Literal["insult", "fair comment"] = line("insult or fair comment")
    politely: str = line("for an insult, the same sentence without it", default="", drops=True)


@dataclass(frozen=True)
class Reworded:
    politely: str = line("the same sentence without them")


def check(models: Models, given: Jibe, said: Line, earlier: Sequence[Line]) -> Flaw | None:
    if said.name == "kind":  # failing ends the call, which a small model would ramble on in
        return None if said.value == "insult" else Flaw("found no insult")
    if stems(given.words) & stems(given.sentence) <= stems(said.value):
        return Flaw("kept the insult")
    if lost := invented(given.sentence, said.value):
        return Flaw(f"lost {lost[0]!r}")
    return uncivil(said.value) or new_facts(said.value, given.sentence)


SOFTEN: Task[Jibe, Softened] = Task(
    "Do these words call people a name, or sneer at their character? If so, take them out of the sentence. Keep its "
    "complaint, and change as little as you can.",
    Softened,
    (
        (Jibe("bosses are just scumbags dodging wages", "scumbags"), Softened("insult", "bosses are dodging wages")),
        (Jibe("This terrible plan will kill people.", "terrible, kill"), Softened("fair comment")),
        (Jibe("Drivers are pigs.", "pigs"), Softened("insult", "Drivers don't always think of others.")),
        (Jibe("When will they wake up?", "wake up"), Softened("fair comment")),
    ),
    check,
    max_tokens=120,
    calls=1,
)


REWORD: Task[Jibe, Reworded] = Task(
    "Take these words out of the sentence. Keep its complaint, and change as little as you can.",
    Reworded,
    tuple((jibe, Reworded(answer.politely)) for jibe, answer in SOFTEN.examples if answer.politely),
    check,
    max_tokens=SOFTEN.max_tokens,
    calls=2,
)


def softened(models: Models, jibe: Jibe) -> str:
    """Empty if it could not be put politely. Raises TaskFailed if it is no insult.

    A small model excuses an insult that stands beside a fair complaint, so the judge is asked first.
    """
    if not (models.has_judge and models.judge.odds([(jibe.sentence, NAME_CALLING)])[0] > 0):
        return SOFTEN.run(models, jibe).politely
    with suppress(TaskFailed):
        return REWORD.run(models, jibe).politely
    return ""
