"""Write one side of a motion whole: two reasons, the best objection, and its answer.

A small model loses a "not" inside a long position. So a side that only denies the motion is told to oppose it.
"""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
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
from engine.text.capitals import mid_sentence
from engine.text.sentences import first_sentences
from engine.text.words import words
from engine.values import Frame, Positions, Side, Strategy, other_side

REASONS = ("reason", "second_reason")
FEELING = "After the first reason, ask the listener to think of one person whom your side would help. "
LONGEST_LINE = 45  # words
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
    """The lines have no descriptions. Given any, a small model writes longer and worse ones."""

    reason: str = line()
    second_reason: str = line()
    objection: str = line()
    answer: str = line()


@dataclass(frozen=True)
class MovingCase:
    reason: str = line()
    think_of: str = line()
    second_reason: str = line()
    objection: str = line()
    answer: str = line()


def as_spoken(said: Line) -> str:
    """One label is the start of its sentence. A line that runs on is cut, since that is where a small model strays."""
    text = first_sentences(said.value, LONGEST_LINE)
    return f"Think of {mid_sentence(text.removeprefix('Think of '))}" if said.name == "think_of" else text


def spoken(case: Case | MovingCase) -> list[str]:
    """Its two points, its objection and its answer."""
    lines = {name: as_spoken(Line(name, text)) for name, text in asdict(case).items()}
    lines["reason"] = f"{lines['reason']} {lines.pop('think_of', '')}".strip()
    return list(lines.values())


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


# Each is a motion, a reason, a person whom it touches, a second plainly and movingly, an objection and its answer.
SUPPORTING = (
    (
        "We should regret the rise of unpaid internships",
        "Only young people with rich parents can afford to work for free, so the best careers close to everyone else.",
        "the cleaner's daughter who wins her dream placement, and cries as she turns it down to pay the rent.",
        "Anyone whose work makes money for a firm has earned a share of it, and interns are denied theirs.",
        "It is shameful that rich firms work our children to exhaustion and send them home with nothing.",
        "Unpaid internships give beginners experience that employers would never pay for.",
        "Firms that need the work done would still take on beginners, and would have to pay them as they learn.",
    ),
    (
        "We should prefer a world where museums are free",
        "Poor families can visit when there is nothing to pay, so their children meet art and science at first hand.",
        "the boy who has never left his estate, gazing up at a dinosaur and forgetting to breathe.",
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
        "the nurse who walks home after her shift, in terror of every footstep behind her.",
        "Older people have the same right to go out as anyone else, and darkness would take it from them.",
        "Our old people have given this city their lives, and we owe them more than lonely nights behind a door.",
        "Switching off the lights would save money for schools and libraries.",
        "Much of the money saved on electricity would be spent on more accidents and more policing.",
    ),
    (
        "Universities should admit students by interview rather than by examination",
        "Pupils would work less hard with no examination ahead of them, so they would arrive knowing less.",
        "the student who sits in tears through her first term, because we let her come unprepared.",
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
        f"You are a debater. Write a short case {way} the motion, in the lines that the examples have. Each line is "
        f"one plain sentence that says what happens, and to whom. {FEELING * moves}Use everyday words. Say only what "
        "is true, with no figures, studies or quotations.",
        MovingCase if moves else Case,
        tuple(example(*lines) for lines in (OPPOSING if opposes else SUPPORTING)),
        check,
        reminder=lambda given: (
            f"You are arguing {way} this motion: {given.motion_to_oppose or given.motion_to_support}."
        ),
        labels={
            "reason": f"Reason {way}",
            "second_reason": f"Different reason {way}",
            "objection": f"Its {rivals} say",
            "answer": "Why they are wrong",
        },
        max_tokens=360,
    )
