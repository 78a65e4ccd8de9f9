"""Write one side of a motion whole: two reasons, the best objection, and its answer.

A small model loses a "not" inside a long position. So a side that only denies the motion is told to oppose it.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from engine.checks.civility import uncivil
from engine.checks.facts import new_facts
from engine.checks.repeats import repeated
from engine.checks.side import off_side
from engine.models.lines import Line, hidden, line
from engine.models.registry import Models
from engine.models.task import Flaw, Task
from engine.motions.affirmative import affirmative
from engine.text.words import words
from engine.values import Frame, Positions, Side, Strategy, other_side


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
class Point:
    reason: str = line("one plain sentence that says what happens, and to whom")


@dataclass(frozen=True)
class MovingPoint(Point):
    plea: str = line("one heartfelt sentence on what we owe to the people whom your side would help")


@dataclass(frozen=True)
class Case:
    points: tuple[Point, ...] = line(least=2, most=2)
    objection: str = line("the other side's best reason, in one sentence")
    answer: str = line("one sentence that defeats that very reason, and concedes nothing")


@dataclass(frozen=True)
class MovingCase(Case):
    points: tuple[MovingPoint, ...] = line(least=2, most=2)


def check(models: Models, given: Assignment, said: Line, earlier: Sequence[Line]) -> Flaw | None:
    text, position = said.value, given.positions.of(given.side)
    before = [*(one.value for one in earlier), *given.you_have_already_said]
    side = other_side(given.side) if said.name == "objection" else given.side
    return (
        uncivil(text)
        or new_facts(text, position, given.background, *given.the_other_side_has_said, *before)
        or repeated(models, text, before, position, may_be_alike=said.name != "reason")
        or off_side(models, text, given.positions, side)
    )


# Each has its motion, two reasons with their pleas, and an objection with its answer.
SUPPORTING = (
    (
        "We should regret the rise of unpaid internships",
        "Only young people with rich parents can afford to work for free, so the best careers close to everyone else.",
        "No girl should have to give up the job of her dreams because her parents cannot pay her rent.",
        "Firms replace paid junior jobs with free labour, which drags down the wage of every beginner.",
        "Our children work themselves to exhaustion, and they deserve better than to go home with nothing.",
        "Unpaid internships give beginners experience that employers would never pay for.",
        "Firms that need the work done would still take on beginners, and would have to pay them as they learn.",
    ),
    (
        "We should prefer a world where museums are free",
        "Poor families can visit when there is nothing to pay, so their children meet art and science at first hand.",
        "Every child deserves the joy of standing under a dinosaur, whatever is in his father's pocket.",
        "Free museums give people somewhere to meet, which brings life back to a town centre.",
        "Let us give the widow who has spoken to nobody all week a place where she is welcome.",
        "Museums need the money from tickets to look after their collections.",
        "Bigger crowds give more in donations and attract more sponsors, which helps to pay for that care.",
    ),
)
OPPOSING = (
    (
        "As a city council, we should switch off street lights at night",
        "Dark streets hide attackers, so people who work late would be in more danger on their way home.",
        "We must not leave a nurse to walk home in terror of every footstep behind her.",
        "Older people stop going out when the streets are dark, which cuts them off from their friends.",
        "They have given this city their whole lives, and we owe them more than lonely evenings behind a locked door.",
        "Switching off the lights would save money for schools and libraries.",
        "Much of the money saved on electricity would be spent on more accidents and more policing.",
    ),
    (
        "Universities should admit students by interview rather than by examination",
        "Interviews reward polish and confidence, which favours applicants from expensive schools.",
        "A shy boy from a poor home deserves to be judged on his work, and never sneered at for his accent.",
        "Pupils would work less hard with no examination ahead of them, so they would arrive knowing less.",
        "We cheat our children if we let them start out on their hopes unprepared.",
        "Examinations make pupils anxious, and one bad day can ruin them.",
        "An interview puts even more weight on one nervous hour, and it cannot be marked again.",
    ),
)


def task_for(given: Assignment, appeal: Strategy) -> Task[Assignment, Any]:
    return _task(bool(given.motion_to_oppose), appeal == "pathos")


@cache
def _task(opposes: bool, moves: bool) -> Task[Assignment, Any]:
    way, rivals = ("against", "supporters") if opposes else ("for", "opponents")

    def example(motion: str, *said: str) -> tuple[Assignment, Case]:
        given = Assignment(motion_to_oppose=motion) if opposes else Assignment(motion_to_support=motion)
        if moves:
            return given, MovingCase((MovingPoint(*said[:2]), MovingPoint(*said[2:4])), *said[4:])
        return given, Case((Point(said[0]), Point(said[2])), *said[4:])

    return Task(
        f"You are a {'passionate ' * moves}debater. Write a short {'and moving ' * moves}case {way} the motion, with "
        "two different reasons. Use everyday words, and no metaphors. Agree with the other side on plain facts. Say "
        "only what is true, with no figures, studies or quotations.",
        MovingCase if moves else Case,
        tuple(example(*lines) for lines in (OPPOSING if opposes else SUPPORTING)),
        check,
        labels={"reason": f"Reason {way}", "objection": f"Its {rivals} say", "answer": "Why they are wrong"},
        max_tokens=360,
    )
