"""Say whether a name or a term is known, so that a case is not made up around it."""

from dataclasses import dataclass

from engine.models.lines import line
from engine.models.task import Task


@dataclass(frozen=True)
class Term:
    motion: str
    term: str


@dataclass(frozen=True)
class Familiarity:
    known: bool = line("Yes or No")


KNOW_TERM = Task(
    "Say whether the term is a real name or word that you could explain, or one that the motion itself makes clear.",
    Familiarity,
    (
        (Term("We should revive the Kyoto Protocol", "Kyoto Protocol"), Familiarity(True)),
        (Term("We should sign the Harlow Accord", "Harlow Accord"), Familiarity(False)),
        (Term("Hogwarts should admit adults", "Hogwarts"), Familiarity(True)),
        (Term("We should recognise Mirevia", "Mirevia"), Familiarity(False)),
    ),
    max_tokens=8,
    calls=1,
)
