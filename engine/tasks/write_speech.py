"""Write a speech whole. A small model that is given one point to develop says it again, and here it moves on."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from engine.checks.civility import uncivil
from engine.checks.facts import new_facts
from engine.checks.side import off_side
from engine.models.lines import Line, as_material, line
from engine.models.registry import Models
from engine.models.task import Flaw, Task, worst
from engine.tasks import write_case
from engine.tasks.write_case import MANNERS, Assignment, exchange_labels, listed
from engine.text.sentences import first_sentences, sentences
from engine.text.words import STOP_WORDS
from engine.values import Strategy

LONGEST_PARAGRAPH, LONGEST_CLAIM = 130, 45  # words
TOKENS_A_PARAGRAPH = 200
NUMBERING = re.compile(r"^(?:First|Second|Third|Fourth|Fifth|Sixth|Last|Final)(?:ly)?, ")  # the composer signposts


@dataclass(frozen=True)
class Speech:
    opening: str = line()
    arguments: tuple[str, ...] = line()
    objection: str = line()
    answer: str = line()
    close: str = line()


def without_heading(argument: str) -> str:
    first, *rest = sentences(argument) or [""]
    is_heading = rest and all(word[0].isupper() for word in first.split() if word.lower() not in STOP_WORDS)
    return " ".join(rest) if is_heading else argument


def claim_and_rest(argument: str) -> tuple[str, str]:
    """The claim has to serve a short case too, so it takes a second sentence if that fits."""
    argument = without_heading(argument)
    claim = first_sentences(argument, min(LONGEST_CLAIM, len(argument.split()) - 1))
    return NUMBERING.sub("", claim), argument.removeprefix(claim).strip()


def stand(given: Assignment) -> str:
    """The speech is started with this, which holds a small model to its side. The thesis then takes its place."""
    return f"{as_material(given.positions.of(given.side))}."


def check(models: Models, given: Assignment, said: Line, earlier: Sequence[Line]) -> Flaw | None:
    if said.name in ("opening", "close"):  # either may only sum up
        known = (stand(given), given.background, *(one.value for one in earlier))
        return uncivil(said.value) or new_facts(said.value, *known, may_name=True)
    said = Line(said.name, without_heading(said.value))
    astray = off_side(models, said.value, given.positions, given.side) if said.name == "arguments" else None
    return worst(write_case.check(models, given, said, earlier), astray)


def task_for(given: Assignment, appeal: Strategy, arguments: int) -> Task[Assignment, Speech]:
    return _task(given.way, appeal, arguments)


@cache
def _task(way: str, appeal: Strategy, arguments: int) -> Task[Assignment, Speech]:
    labels = {"arguments": "Argument", **exchange_labels(way), "close": "Last sentence"}
    numbered = (f"Argument {number}" for number in range(1, arguments + 1))
    return Task(
        f"You are a debater. Write a speech {way} the motion, {MANNERS[appeal]}, with no greeting, figures, studies, "
        "names or quotations. Each argument is about a different thing. State it, explain how it happens, and give "
        "an everyday example. Never repeat a point. The rebuttal must answer what they say with a new point. Write "
        f"these labelled paragraphs: {listed(['Opening', *numbered, *list(labels.values())[1:]])}.",
        Speech,
        check=check,
        opening=stand,
        reminder=lambda given: given.reminder,
        labels=labels,
        repeats=arguments,
        most_words=LONGEST_PARAGRAPH,
        max_tokens=(arguments + 3) * TOKENS_A_PARAGRAPH,
    )
