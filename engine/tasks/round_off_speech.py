"""Write what stands around a speech's arguments: its opening, its weighing and its close."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.checks.civility import uncivil
from engine.checks.facts import new_facts
from engine.checks.repeats import repeated
from engine.checks.side import off_side
from engine.models.lines import Line, hidden, line
from engine.models.registry import Models
from engine.models.task import Flaw, Task, worst
from engine.values import Positions, Side, Strategy

TONES: dict[Strategy, str] = {"logos": "calm and reasoned", "pathos": "moving"}


@dataclass(frozen=True)
class Outline:
    background: str
    your_position: str
    your_point: tuple[str, ...]
    tone: str
    positions: Positions = hidden(None)
    side: Side = hidden("pro")


@dataclass(frozen=True)
class Surround:
    opening: str = line("two sentences that set out the problem, with no greeting")
    weighing: str = line("two or three sentences on why your side wins even if the other is partly right")
    close: str = line("one last sentence")


def check(models: Models, given: Outline, said: Line, earlier: Sequence[Line]) -> Flaw | None:
    position = given.positions.of(given.side)
    before = [*given.your_point, *(one.value for one in earlier)]
    return worst(
        uncivil(said.value),
        new_facts(said.value, position, given.background, *given.your_point, may_name=True),
        repeated(models, said.value, before, position, may_be_alike=True),
        off_side(models, said.value, given.positions, given.side) if said.name == "close" else None,
    )


ROUND_OFF_SPEECH = Task(
    "You are a debater whose points are ready. Write the rest of your speech, in plain spoken words. Keep to your "
    "side, and do not list the points again. Say only what is true, with no figures, names, studies or quotations.",
    Surround,
    (
        (
            Outline(
                "",
                "We should regret the rise of unpaid internships",
                ("Only young people with rich parents can afford to work for free.", "Interns replace paid staff."),
                TONES["logos"],
            ),
            Surround(
                "A first job used to be something that you were paid to learn. In more and more professions it is now "
                "something that you pay to do.",
                "Some interns do gain a great deal, but they are the people who would have done well anyway. The cost "
                "falls on those who have no other way in, and their loss lasts for a whole career.",
                "Work that is worth doing is worth a wage, and we should regret that we ever forgot it.",
            ),
        ),
        (
            Outline(
                "",
                "As a city council, we should keep street lights on at night",
                ("Dark streets hide attackers.", "Older people would stop going out after sunset."),
                TONES["pathos"],
            ),
            Surround(
                "All of us have lain awake, listening for someone we love to come home. Tonight you are being asked to "
                "send them home in the dark.",
                "The other side wants to save money, and so do we. But a budget can be mended next year, and a person "
                "who has been attacked carries that night for life.",
                "Leave the lights on, and let this city see its people safely to their doors.",
            ),
        ),
    ),
    check,
    reminder=lambda given: f"Your position is: {given.your_position}.",
    max_tokens=220,
)
