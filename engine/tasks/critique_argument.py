"""Find the weakest places in a member's own argument, and what to say there.

A small model takes the motion for the member's own view. So it is told their position in place of the motion.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from engine.checks.civility import uncivil
from engine.checks.facts import new_facts
from engine.checks.repeats import repeated
from engine.checks.side import off_side
from engine.guards.disowning import reported
from engine.models.lines import Line, Numbered, hidden, line
from engine.models.registry import Models
from engine.models.task import Flaw, Task
from engine.values import Positions, Side

ABOUT_IT = 0.3  # the cosine that a question must have with the motion or some sentence
Missing = Literal["a reason", "a step", "an example", "why it matters", "an answer"]


@dataclass(frozen=True)
class Draft:
    motion: str  # only if their side is not known
    argument: Numbered
    the_student_wants_to_show: str
    positions: Positions = hidden(None)
    side: Side | None = hidden(None)


@dataclass(frozen=True)
class Gap:
    sentence: int = line("the number of one of their own claims")
    missing: Missing = line("one of: a reason, a step, an example, why it matters, an answer")
    question: str = line("one short question to them about that claim, which they do not answer")
    say: str = line("one short sentence for their speech, which answers it in their favour")


@dataclass(frozen=True)
class Gaps:
    verdict: Literal["has gaps", "sound"] = line("has gaps, or sound")
    gaps: tuple[Gap, ...] = line(default=(), most=2)


def check(models: Models, given: Draft, said: Line, earlier: Sequence[Line]) -> Flaw | None:
    before = [one.value for one in earlier if one.name == said.name]
    if said.name == "sentence":
        return _not_their_claim(models, given, said.value)
    if said.name not in ("question", "say"):
        return None
    flaw = uncivil(said.value) or new_facts(said.value, given.positions.pro, *given.argument)
    if flaw or said.name == "question":
        return (
            flaw
            or _about_another_text(models, given, said.value)
            or (repeated(models, said.value, before, "") if before else None)
        )
    return repeated(models, said.value, [*before, *given.argument], "", may_be_alike=True) or (
        off_side(models, said.value, given.positions, given.side) if given.side else None
    )


def _not_their_claim(models: Models, given: Draft, number: int) -> Flaw | None:
    if not 0 < number <= len(given.argument):
        return Flaw("named no sentence of the argument")
    if is_theirs(models, given, number):
        return None
    return Flaw("named the other side's view. Choose a claim of theirs")


def is_theirs(models: Models, given: Draft, number: int) -> bool:
    """False of a sentence that gives the other side's view."""
    sentence = given.argument[number - 1]
    if reported(sentence) and len(given.argument) > 1:
        return False
    return not (given.side and off_side(models, sentence, given.positions, given.side))


def _about_another_text(models: Models, given: Draft, question: str) -> Flaw | None:
    """Asked again, a small model may go back to the example."""
    vectors = models.encoder.embed([question, given.positions.pro, *given.argument])
    return Flaw("was not about this argument") if (vectors[1:] @ vectors[0]).max() < ABOUT_IT else None


CRITIQUE = Task(
    "You are a debate judge, coaching a student. Find the two places where their own argument is weakest, the most "
    "important first: a claim that their case depends on, and that they never explain or never defend against the "
    "obvious objection. Do not fault a view that they only report. Use everyday words, and no figures, names or "
    "studies. If each claim has its reason, an example and why it matters, the argument is sound.",
    Gaps,
    (
        (
            Draft(
                "",
                Numbered(
                    (
                        "Fines drive the poorest readers away, because someone who cannot pay is ashamed to come back.",
                        "My neighbour stopped taking her son over one lost picture book.",
                        "Such children have no other books, so they fall behind at school for good.",
                        "Some fear that books would never come back, but pausing new loans until then works too.",
                    )
                ),
                "Libraries should scrap late fines",
            ),
            Gaps("sound"),
        ),
        (
            Draft(
                "",
                Numbered(
                    (
                        "They said that a ban would clean the air.",
                        "However, shops in the centre will close.",
                        "Many people like to drive, and buses are slow.",
                        "Keeping the shops is more important, so cars should stay.",
                    )
                ),
                "We should allow cars in the city centre",
            ),
            Gaps(
                "has gaps",
                (
                    Gap(
                        2,
                        "a step",
                        "How do you know that shoppers would stay away, when they could come on foot or by bus?",
                        "People with heavy bags will drive to a retail park instead, and small shops cannot pay their "
                        "rent without them.",
                    ),
                    Gap(
                        4,
                        "why it matters",
                        "Why are the shops more important than the clean air that the other side wants?",
                        "Engines get cleaner every year, but a family that loses its shop loses its living for good.",
                    ),
                ),
            ),
        ),
    ),
    check,
    max_tokens=240,
    calls=4,
)
