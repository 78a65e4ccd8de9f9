"""Judge a sentence's rudest words, and say it without them. Shown the whole text, a small model rewords another."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from engine.checks.civility import uncivil
from engine.checks.facts import invented, new_facts
from engine.models.lines import Line, line
from engine.models.registry import Models
from engine.models.task import Flaw, Task
from engine.text.words import stems


@dataclass(frozen=True)
class Jibe:
    sentence: str
    words: str


@dataclass(frozen=True)
class Softened:
    kind: Literal["insult", "fair comment"] = line("insult or fair comment")
    politely: str = line("for an insult, the same sentence without it", default="", drops=True)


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
