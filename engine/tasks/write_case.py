"""Write one side of a motion whole: two reasons, the best objection, and its answer."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from engine.checks.civility import uncivil
from engine.checks.facts import new_facts
from engine.checks.repeats import repeated
from engine.checks.side import off_side
from engine.models.lines import Line, hidden, line
from engine.models.registry import Models
from engine.models.task import Flaw, Task
from engine.motions.affirmative import affirmative
from engine.values import Frame, Positions, Side, Strategy, other_side


@dataclass(frozen=True)
class Assignment:
    background: str = ""
    the_other_side_has_said: tuple[str, ...] = ()
    you_have_already_said: tuple[str, ...] = ()
    your_position: str = ""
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
        angle = f"{frame.id} ({frame.description})" if frame else ""
        return cls(slide, tuple(theirs), tuple(made), plain.of(side), angle, plain, side)


@dataclass(frozen=True)
class Case:
    reason: tuple[str, ...] = line(least=2, most=2)
    objection: str = line()
    answer: str = line()

    @property
    def points(self) -> list[str]:
        return list(self.reason)


@dataclass(frozen=True)
class MovingPoint:
    reason: str = line()
    plea: str = line()


@dataclass(frozen=True)
class MovingCase:
    reasons: tuple[MovingPoint, ...] = line(least=2, most=2)
    objection: str = line()
    answer: str = line()

    @property
    def points(self) -> list[str]:
        return [f"{point.reason} {point.plea}" for point in self.reasons]


def check(models: Models, given: Assignment, said: Line, earlier: Sequence[Line]) -> Flaw | None:
    text, position = said.value, given.your_position
    before = [one.value for one in earlier]
    is_reason = said.name == "reason"
    side = other_side(given.side) if said.name == "objection" else given.side
    return (
        uncivil(text)
        or new_facts(text, position, given.background, *given.the_other_side_has_said, *before)
        or repeated(models, text, [*before, *given.you_have_already_said], position, may_be_alike=not is_reason)
        or off_side(models, text, given.positions, side)
    )


AGREEING = "Agree with the other side on plain facts. Say only what is true, with no figures, studies or quotations."
INTERNSHIPS = Assignment(your_position="We should regret the rise of unpaid internships")
LIGHTS = Assignment(your_position="As a city council, we should not switch off street lights at night")
EXPERIENCE = "Unpaid internships give beginners experience that employers would never pay for."
SAVINGS = "Switching off the lights would save money for schools and libraries."

WRITE_CASE: dict[Strategy, Task[Assignment, Any]] = {
    "logos": Task(
        "You are a debater. Write a short case for your position on this very motion. Give two different reasons, then "
        "the other side's best objection, then an answer to that very objection. Each reason is one plain sentence "
        f"that says what happens, and to whom. Use everyday words. {AGREEING}",
        Case,
        (
            (
                INTERNSHIPS,
                Case(
                    (
                        "Only young people with rich parents can afford to work for free, so the best careers close "
                        "to everyone else.",
                        "Firms replace paid junior jobs with free labour, which drags down the wage of every beginner.",
                    ),
                    EXPERIENCE,
                    "Firms that need the work done would still take on beginners, and would have to pay them while "
                    "they gain that experience.",
                ),
            ),
            (
                LIGHTS,
                Case(
                    (
                        "Dark streets hide attackers, so people who work late would be in more danger on their way "
                        "home.",
                        "People stop going out when the streets are dark, which takes trade away from pubs, "
                        "restaurants and theatres.",
                    ),
                    SAVINGS,
                    "Much of the money saved on electricity would be spent on more accidents and more policing, and "
                    "efficient lamps can cut the bill without the darkness.",
                ),
            ),
        ),
        check,
        max_tokens=300,
    ),
    "pathos": Task(
        "You are a passionate debater. Write a short, moving case for your position on this very motion. Give two "
        "different reasons, each followed by a plea: one sentence of anger, fear, pity or hope about the very people "
        "whom that reason touches. Then give the other side's best objection, and answer that very objection. Use "
        f"everyday words, and no metaphors or comparisons. {AGREEING}",
        MovingCase,
        (
            (
                INTERNSHIPS,
                MovingCase(
                    (
                        MovingPoint(
                            "Unpaid internships shut the poor out of the best careers.",
                            "It breaks a young woman's heart to win the job of her dreams, and then turn it down "
                            "because her parents cannot pay her rent.",
                        ),
                        MovingPoint(
                            "Firms use interns to replace paid staff.",
                            "It is shameful that rich companies work our children to exhaustion and send them home "
                            "with nothing.",
                        ),
                    ),
                    EXPERIENCE,
                    "Firms that need the work done would still take on beginners, and no young person should have to "
                    "go hungry to gain that experience.",
                ),
            ),
            (
                LIGHTS,
                MovingCase(
                    (
                        MovingPoint(
                            "Dark streets hide attackers from their victims.",
                            "No nurse should have to walk home from her shift in terror of every footstep behind her.",
                        ),
                        MovingPoint(
                            "Older people would stop going out after sunset.",
                            "They have given this city their whole lives, and we owe them better than lonely evenings "
                            "behind a locked door.",
                        ),
                    ),
                    SAVINGS,
                    "The money saved would soon be spent on more accidents and more policing, and no saving can "
                    "comfort a family whose child never came home.",
                ),
            ),
        ),
        check,
        max_tokens=360,
    ),
}
