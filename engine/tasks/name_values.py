"""What an audience cares about."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.checks.civility import uncivil
from engine.models.lines import Line, line
from engine.models.registry import Models
from engine.models.task import Flaw, Task
from engine.text.markup import plain


@dataclass(frozen=True)
class Audience:
    audience: str


@dataclass(frozen=True)
class Values:
    they_value: str = line("three things, in plain words, with commas between")

    @property
    def each(self) -> list[str]:
        return [value for said in plain(self.they_value).split(",") if (value := said.strip(" .").removeprefix("and "))]


def check(models: Models, given: Audience, said: Line, earlier: Sequence[Line]) -> Flaw | None:
    return uncivil(said.value)


NAME_VALUES: Task[Audience, Values] = Task(
    "Name what this audience is best known for caring about in public debates.",
    Values,
    (
        (Audience("farmers"), Values("food prices, healthy land, less red tape")),
        (Audience("my aunt, a nurse"), Values("patients' health, decent pay, safety at work")),
    ),
    check,
    max_tokens=60,
    calls=2,
)
