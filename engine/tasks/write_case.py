"""Write one side of a motion whole: two reasons, the best objection, and its answer.

It has no examples: a small model copies their manner and loses the sense. It also loses a "not" inside a long
position, so a side that only denies the motion is told to oppose it.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import takewhile

from engine.checks.civility import uncivil
from engine.checks.facts import new_facts
from engine.checks.repeats import repeated
from engine.checks.side import off_side
from engine.guards.disowning import reported
from engine.models.lines import Line, hidden, line
from engine.models.registry import Models
from engine.models.task import Flaw, Task, worst
from engine.motions.affirmative import affirmative
from engine.text.sentences import sentences
from engine.text.words import negations, words
from engine.values import Frame, Positions, Side, Strategy, other_side

REASONS = ("reason", "second_reason")
MANNERS: dict[Strategy, str] = {
    "logos": "in plain spoken words",
    "pathos": "with passion, in vivid, emotional words",
}
# Whatever manner it is asked for, a small model reasons soberly unless it is started on somebody's plight.
OPENINGS: dict[Strategy, str] = {"logos": "", "pathos": "Think of the"}
LONGEST_LINE = 55  # words
OFF_SIDE = -0.2  # docs/measurements/cases.md says how it was set


@dataclass(frozen=True)
class Assignment:
    background: str = ""
    the_other_side_has_said: tuple[str, ...] = ()
    you_have_already_said: tuple[str, ...] = ()
    motion_to_support: str = ""
    motion_to_oppose: str = ""
    make_your_first_reason_about: str = ""
    positions: Positions = hidden(None)
    side: Side = hidden("pro")

    @classmethod
    def of(
        cls,
        positions: Positions,
        side: Side,
        slide: str = "",
        theirs: Sequence[str] = (),
        made: Sequence[str] = (),
        frame: Frame | None = None,
    ) -> "Assignment":
        plain = Positions(affirmative(positions.pro), affirmative(positions.con))
        ours, other = plain.of(side), plain.of(other_side(side))
        only_denies = len(negations(other)) < len(negations(ours)) or set(words(other)) < set(words(ours))
        motion = ("", other) if only_denies else (ours, "")
        angle = f"{frame.id} ({frame.description})" if frame else ""
        return cls(slide, tuple(theirs), tuple(made), *motion, angle, plain, side)

    @property
    def way(self) -> str:
        return "against" if self.motion_to_oppose else "for"

    @property
    def reminder(self) -> str:
        return f"You are arguing {self.way} this motion: {self.motion_to_oppose or self.motion_to_support}."


@dataclass(frozen=True)
class Case:
    """The lines have no descriptions, since a small model repeats them in its answer."""

    reason: str = line()
    second_reason: str = line()
    objection: str = line()
    answer: str = line()


def check(models: Models, given: Assignment, said: Line, earlier: Sequence[Line]) -> Flaw | None:
    """Labelled drafts show that the classifier tells the side of a reason or an objection, and of no other line."""
    text, position, is_reason = said.value, given.positions.of(given.side), said.name in REASONS
    before = [*(one.value for one in earlier), *given.you_have_already_said]
    astray = off_side(models, text, given.positions, given.side, OFF_SIDE) if is_reason else None
    if said.name == "objection" and (astray := off_side(models, text, given.positions, other_side(given.side))):
        astray = replace(astray, why="was on your own side")  # told the other position, it would answer for that too
    return worst(
        uncivil(text),
        new_facts(text, position, given.background, *given.the_other_side_has_said, *before, may_name=True),
        repeated(models, text, before, position, may_be_alike=not is_reason),
        astray,
    )


def as_reason(text: str, position: str) -> str:
    """Without the position, which the thesis has just said."""
    claim, _, reason = text.partition(" because ")
    return reason if reason and words(claim) == words(position) and not reason.startswith("of ") else text


def as_objection(text: str) -> str:
    """In the other side's own voice."""
    first, *more = sentences(text)
    return " ".join([reported(first) or first, *takewhile(lambda sentence: not reported(sentence), more)])


def exchange_labels(way: str) -> dict[str, str]:
    return {"objection": f"{'Supporters' if way == 'against' else 'Opponents'} say", "answer": "Rebuttal"}


def listed(labels: Iterable[str]) -> str:
    *first, last = (f'"{label}:"' for label in labels)
    return f"{', '.join(first)} and {last}"


def task_for(given: Assignment, appeal: Strategy) -> Task[Assignment, Case]:
    return _task(given.way, appeal)


@cache
def _task(way: str, appeal: Strategy) -> Task[Assignment, Case]:
    # Asked for a "different" reason, a small model gives one for the other side.
    another = f"Another reason to {'oppose' if way == 'against' else 'support'} it"
    labels = {"reason": f"Reason {way}", "second_reason": another, **exchange_labels(way)}
    return Task(
        f"You are a debater. Argue {way} the motion, {MANNERS[appeal]}, with no figures, studies or quotations. Write "
        f"four short lines, labelled {listed(labels.values())}. The rebuttal must answer what they say with a new "
        "point.",
        Case,
        check=check,
        opening=lambda given: OPENINGS[appeal],
        reminder=lambda given: given.reminder,
        labels=labels,
        most_words=LONGEST_LINE,
        max_tokens=450,
    )
