"""Develop one point: why it is true, an example, and why it matters."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.checks.civility import uncivil
from engine.checks.facts import new_facts
from engine.checks.repeats import repeated
from engine.checks.side import off_side
from engine.models.lines import Line, hidden, line
from engine.models.registry import Models
from engine.models.task import Flaw, Task, worst
from engine.values import Positions, Side


@dataclass(frozen=True)
class BarePoint:
    background: str
    your_position: str
    your_point: str
    evidence: tuple[str, ...] = ()
    positions: Positions = hidden(None)
    side: Side = hidden("pro")


@dataclass(frozen=True)
class Development:
    why_it_is_true: str = line("three short sentences that explain it step by step")
    example: str = line("two sentences that show it in one everyday, imagined case")
    why_it_matters: str = line("one or two sentences on who gains or loses, and why that supports your position")


def check(models: Models, given: BarePoint, said: Line, earlier: Sequence[Line]) -> Flaw | None:
    position = given.positions.of(given.side)
    before = [given.your_point, *(one.value for one in earlier)]
    context = "" if said.name == "why_it_matters" else given.your_point  # which would hide a moral for the other side
    return worst(
        uncivil(said.value),
        new_facts(said.value, position, given.background, given.your_point, *given.evidence, may_name=True),
        repeated(models, said.value, before, position, may_be_alike=True),
        off_side(models, f"{context} {said.value}".strip(), given.positions, given.side),
    )


DEVELOP_ARGUMENT = Task(
    "You are a debater. Develop your point for a speech, in plain spoken words. Keep to this one point and to your "
    "side. Say only what is true, with no figures, names, studies or quotations of your own.",
    Development,
    (
        (
            BarePoint(
                "",
                "We should regret the rise of unpaid internships",
                "Only young people with rich parents can afford to work for free, so the best careers close to "
                "everyone else.",
            ),
            Development(
                "An intern still has to pay for rent, food and travel. With no wage, that money has to come from home. "
                "Employers then hire from among their interns, so anyone who could not pay never gets considered.",
                "Take two graduates who are offered the same placement at a newspaper. One lives in a flat that her "
                "parents own and says yes, and the other has to go back to his job in a warehouse.",
                "A whole career is then decided by a family's money, and the professions lose talented people whom "
                "they will never even meet.",
            ),
        ),
        (
            BarePoint(
                "",
                "As a city council, we should keep street lights on at night",
                "People stop going out when the streets are dark, which takes trade away from pubs and theatres.",
            ),
            Development(
                "People decide whether to go out by thinking about the journey home. If that walk feels unsafe, they "
                "stay in. Each person who stays in leaves the streets emptier, which puts off the next.",
                "Suppose you run a small restaurant that depends on its late sitting. Once the road outside goes dark, "
                "those tables stay empty, and your rent is the same as ever.",
                "Waiters, cooks and drivers lose their shifts, and the city loses the evening life that makes it worth "
                "living in.",
            ),
        ),
    ),
    check,
    reminder=lambda given: f"Your point is: {given.your_point}",
    max_tokens=260,
)
