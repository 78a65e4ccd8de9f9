"""Write one side of a motion whole: two reasons, the best objection, and its answer.

A small model loses a "not" inside a long position. So a side that only denies the motion is told to oppose it.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from engine.checks.civility import uncivil
from engine.checks.facts import new_facts
from engine.checks.repeats import repeated
from engine.checks.side import off_side
from engine.models.lines import Line, hidden, line
from engine.models.registry import Models
from engine.models.task import Flaw, Task, worst
from engine.motions.affirmative import affirmative
from engine.text.words import words
from engine.values import Frame, Positions, Side, Strategy, other_side

REASONS = ("practical", "moral")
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
        motion = ("", other) if set(words(other)) < set(words(ours)) else (ours, "")
        angle = f"{frame.id} ({frame.description})" if frame else ""
        return cls(slide, tuple(theirs), tuple(made), *motion, angle, plain, side)


@dataclass(frozen=True)
class Case:
    """Asked for reasons of two kinds, a small model does not give the same one twice."""

    practical: str = line("one short sentence that says what happens, and to whom")
    moral: str = line("one short sentence on a different matter, which says who is wronged or what they are owed")
    objection: str = line("the other side's best reason, in one short sentence")
    answer: str = line("one short sentence that defeats that very reason, and concedes nothing")

    @property
    def points(self) -> list[str]:
        return [self.practical, self.moral]


@dataclass(frozen=True)
class MovingCase:
    practical: str = line("one short sentence that says what happens, and to whom")
    plea: str = line("one short, heartfelt sentence on what one such person deserves")
    moral: str = line("one short, heartfelt sentence on a different matter, which says who is wronged")
    objection: str = line("the other side's best reason, in one short sentence")
    answer: str = line("one short sentence that defeats that very reason, and concedes nothing")

    @property
    def points(self) -> list[str]:
        return [f"{self.practical} {self.plea}", self.moral]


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


# Each is a motion, a reason, its plea, another reason put plainly and movingly, an objection and its answer.
SUPPORTING = (
    (
        "We should regret the rise of unpaid internships",
        "Only young people with rich parents can afford to work for free, so the best careers close to everyone else.",
        "No girl should have to give up the job of her dreams because her parents cannot pay her rent.",
        "Anyone whose work makes money for a firm has earned a share of it, and interns are denied theirs.",
        "It is shameful that rich firms work our children to exhaustion and send them home with nothing.",
        "Unpaid internships give beginners experience that employers would never pay for.",
        "Firms that need the work done would still take on beginners, and would have to pay them as they learn.",
    ),
    (
        "We should prefer a world where museums are free",
        "Poor families can visit when there is nothing to pay, so their children meet art and science at first hand.",
        "Every child deserves the joy of standing under a dinosaur, whatever is in his father's pocket.",
        "A nation's treasures belong to all its people, who have a right to see what is already theirs.",
        "Our grandparents saved these treasures for all of us, and we betray them when we put a price on the door.",
        "Museums need the money from tickets to look after their collections.",
        "Bigger crowds give more in donations and attract more sponsors, which helps to pay for that care.",
    ),
)
OPPOSING = (
    (
        "As a city council, we should switch off street lights at night",
        "Dark streets hide attackers, so people who work late would be in more danger on their way home.",
        "We must not leave a nurse to walk home in terror of every footstep behind her.",
        "Older people have the same right to go out as anyone else, and darkness would take it from them.",
        "Our old people have given this city their lives, and we owe them more than lonely nights behind a door.",
        "Switching off the lights would save money for schools and libraries.",
        "Much of the money saved on electricity would be spent on more accidents and more policing.",
    ),
    (
        "Universities should admit students by interview rather than by examination",
        "Pupils would work less hard with no examination ahead of them, so they would arrive knowing less.",
        "No student should sit in tears through her first term because we let her come unprepared.",
        "Applicants deserve to be judged on their work, and an interview judges their accent and manners.",
        "It is cruel to crush a shy boy's hopes because a stranger does not like the way he speaks.",
        "Examinations make pupils anxious, and one bad day can ruin them.",
        "An interview puts even more weight on one nervous hour, and it cannot be marked again.",
    ),
)


def task_for(given: Assignment, appeal: Strategy) -> Task[Assignment, Any]:
    return _task(bool(given.motion_to_oppose), appeal == "pathos")


@cache
def _task(opposes: bool, moves: bool) -> Task[Assignment, Any]:
    way, rivals = ("against", "supporters") if opposes else ("for", "opponents")

    def example(motion: str, *said: str) -> tuple[Assignment, Case | MovingCase]:
        given = Assignment(motion_to_oppose=motion) if opposes else Assignment(motion_to_support=motion)
        if moves:
            return given, MovingCase(*said[:2], *said[3:])
        return given, Case(said[0], said[2], *said[4:])

    return Task(
        f"You are a {'passionate ' * moves}debater. Write a short {'and moving ' * moves}case {way} the motion, with "
        "two different reasons. Use everyday words, and no metaphors. Agree with the other side on plain facts. Say "
        "only what is true, with no figures, studies or quotations.",
        MovingCase if moves else Case,
        tuple(example(*lines) for lines in (OPPOSING if opposes else SUPPORTING)),
        check,
        reminder=lambda given: (
            f"You are arguing {way} this motion: {given.motion_to_oppose or given.motion_to_support}."
        ),
        labels={
            "practical": f"Practical reason {way}",
            "moral": f"Moral reason {way}",
            "objection": f"Its {rivals} say",
            "answer": "Why they are wrong",
        },
        max_tokens=360,
    )
