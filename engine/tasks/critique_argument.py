"""Find the weak places in a member's own argument, and what to say there.

Asked what a member never explains, a small model names the claim that they do explain. So it is asked what a doubter
would ask about their reasons, one gap at a time, and its answer is started. It is told their position, since it takes
the motion for their view.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.checks.civility import uncivil
from engine.checks.facts import new_facts
from engine.checks.repeats import repeated
from engine.checks.side import off_side
from engine.models.lines import Line, hidden, line
from engine.models.registry import Models
from engine.models.task import Flaw, Task
from engine.text.sentences import sentences
from engine.text.words import words
from engine.values import Positions, Side

COACH = "You are a debate judge, coaching a student. You write plainly, and give no figures, studies or names."
LONGEST_LINE = 40  # words


@dataclass(frozen=True)
class Draft:
    the_motion: str  # only if their side is not known
    i_think: str
    the_other_side: str  # the views that they only report
    i_wrote: str
    positions: Positions = hidden(None)
    side: Side | None = hidden(None)
    found: tuple[str, ...] = hidden(())  # the lines of earlier gaps


@dataclass(frozen=True)
class Judgement:
    is_sound: bool = line()


@dataclass(frozen=True)
class Gap:
    gap: str = line()
    say: str = line()


class NoGap(Exception):
    """The model finds none of this kind, or only one that it has named already."""


def check(models: Models, given: Draft, said: Line, earlier: Sequence[Line]) -> Flaw | None:
    text, motion = said.value, given.positions.pro
    if said.name == "gap" and (words(text) == ["none"] or repeated(models, text, given.found, motion)):
        raise NoGap
    flaw = uncivil(text) or new_facts(text, motion, given.the_other_side, given.i_wrote)
    if flaw or said.name == "gap":
        return flaw
    return repeated(models, text, [*given.found, *sentences(given.i_wrote)], "", may_be_alike=True) or (
        off_side(models, text, given.positions, given.side) if given.side else None
    )


def _probe(question: str, start: str) -> Task[Draft, Gap]:
    return Task(
        COACH,
        Gap,
        check=check,
        opening=lambda given: start,
        request=f'{question} Tell me in one short sentence, labelled "Gap:", or write "Gap: None". Then answer it for '
        "me, on my side, with one short sentence of my speech, in everyday words and with no quotation marks, labelled "
        '"My new sentence:".',
        labels={"say": "My new sentence"},
        most_words=LONGEST_LINE,
        max_tokens=160,
    )


JUDGE_ARGUMENT: Task[Draft, Judgement] = Task(
    COACH,
    Judgement,
    request="Be strict. Do I give a concrete example, and explain step by step why each claim is true? Write "
    '"Verdict: Yes" or "Verdict: No".',
    labels={"is_sound": "Verdict"},
    max_tokens=6,
    calls=1,
)
# By what is missing, in the order in which they are asked.
PROBES = {
    "a step": _probe(
        "Take the reason that I give for my view. What is the first question that a doubter would ask about that "
        "reason, which I leave unanswered?",
        "You say that",
    ),
    "an answer": _probe(
        "What is the most obvious objection to my main claim that I leave unanswered?",
        "You do not answer the objection that",
    ),
}
