"""Name the motion that a text argues for, when nobody has given one."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.checks.facts import new_facts
from engine.models.lines import Line, line
from engine.models.registry import Models
from engine.models.task import Flaw, Task
from engine.text.words import content_words, stems

LONGEST = 24  # words


@dataclass(frozen=True)
class Message:
    text: str


@dataclass(frozen=True)
class Opinion:
    opinion: str = line("one sentence of under 12 words")


def _check(models: Models, given: Message, said: Line, before: Sequence[Line]) -> Flaw | None:
    if len(said.value.split()) > LONGEST:
        return Flaw("was too long. Leave out the reasons")
    if len(content_words(said.value)) < 2 or not stems(said.value) & stems(given.text):
        return Flaw("did not name the writer's subject")
    return new_facts(said.value, given.text)


NAME_MOTION = Task(
    "State the writer's main opinion as a debate motion that they would support. Name its subject. Give no reasons.",
    Opinion,
    (
        (
            Message("they said the tram would fix traffic lol. cost a fortune and its always empty"),
            Opinion("The tram was a waste of money."),
        ),
        (
            Message("My son walks home in the dark. People moan about the bill, but street lights keep him safe."),
            Opinion("We should keep the street lights on."),
        ),
    ),
    _check,
    max_tokens=48,
    calls=2,
)
