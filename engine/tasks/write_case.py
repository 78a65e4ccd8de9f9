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
MUSEUMS = Assignment(your_position="We should prefer a world where museums are free")
EXPERIENCE = "Unpaid internships give beginners experience that employers would never pay for."
SAVINGS = "Switching off the lights would save money for schools and libraries."
UPKEEP = "Museums need the money from tickets to look after their collections."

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
                    "Much of the money saved on electricity would be spent on more accidents and more policing.",
                ),
            ),
            (
                MUSEUMS,
                Case(
                    (
                        "Poor families can visit when there is nothing to pay, so their children meet the art and "
                        "science that richer children take for granted.",
                        "Free museums draw crowds into a town, and those visitors spend money in its shops and hotels.",
                    ),
                    UPKEEP,
                    "Bigger crowds give more in donations and attract more sponsors, which helps to pay for that care.",
                ),
            ),
        ),
        check,
        max_tokens=300,
    ),
    "pathos": Task(
        "You are a passionate debater. Write a short, moving case for your position on this very motion. Give two "
        "different reasons, each followed by a plea: one heartfelt sentence on what we owe to the people whom your "
        "position would help. Then give the other side's best objection, and answer that very objection. Use everyday "
        f"words, and no metaphors or comparisons. {AGREEING}",
        MovingCase,
        (
            (
                INTERNSHIPS,
                MovingCase(
                    (
                        MovingPoint(
                            "Unpaid internships shut young people from poor homes out of the best careers.",
                            "No girl should have to give up the job of her dreams because her parents cannot pay her "
                            "rent.",
                        ),
                        MovingPoint(
                            "Firms use interns to replace paid staff.",
                            "Our children work themselves to exhaustion, and they deserve better than to go home with "
                            "nothing.",
                        ),
                    ),
                    EXPERIENCE,
                    "Firms that need the work done would still take on beginners, and nobody would have to go hungry "
                    "to gain that experience.",
                ),
            ),
            (
                LIGHTS,
                MovingCase(
                    (
                        MovingPoint(
                            "Dark streets hide attackers from their victims.",
                            "We must not leave a nurse to walk home in terror of every footstep behind her.",
                        ),
                        MovingPoint(
                            "Older people would stop going out after sunset.",
                            "They have given this city their whole lives, and we owe them more than lonely evenings "
                            "behind a locked door.",
                        ),
                    ),
                    SAVINGS,
                    "The money saved would soon be spent on more accidents, and no saving can comfort a family whose "
                    "child never came home.",
                ),
            ),
            (
                MUSEUMS,
                MovingCase(
                    (
                        MovingPoint(
                            "Poor families can visit a museum when there is nothing to pay.",
                            "Every child deserves the joy of standing under a dinosaur, whatever is in his father's "
                            "pocket.",
                        ),
                        MovingPoint(
                            "Free museums give lonely people somewhere to meet.",
                            "Let us give the widow who has spoken to nobody all week a place where she is welcome.",
                        ),
                    ),
                    UPKEEP,
                    "Bigger crowds give more in donations, because people will gladly care for a place that they love.",
                ),
            ),
        ),
        check,
        max_tokens=360,
    ),
}
