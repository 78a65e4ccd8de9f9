"""Which sentences of a piece of prose are claims for or against a position."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from engine.models.lines import Line, Numbered, line
from engine.models.registry import Models
from engine.models.task import Flaw, Task

MOST_CLAIMS = 6


@dataclass(frozen=True)
class Prose:
    position: str
    sentences: Numbered


@dataclass(frozen=True)
class Claim:
    sentence: int = line("its number")
    side: Literal["for", "against"] = line("for or against the position")


@dataclass(frozen=True)
class Claims:
    claims: tuple[Claim, ...] = line(default=(), most=MOST_CLAIMS, drops=True)


def _is_new_sentence(models: Models, prose: Prose, said: Line, earlier: Sequence[Line]) -> Flaw | None:
    if said.name == "sentence" and (not 1 <= said.value <= len(prose.sentences) or said in earlier):
        return Flaw("named no new sentence")
    return None


FIND_CLAIMS = Task(
    "Pick the sentences that a debater could say as a claim for or against the position, the best first. A claim says "
    "in general what good or harm the thing does. Skip history, laws, definitions, polls, details and "
    "who favours what.",
    Claims,
    (
        (
            Prose(
                "Cities should charge drivers to enter the centre.",
                Numbered(
                    [
                        "Congestion charges have long been controversial.",
                        "Several mayors have opposed the charge, and one repealed it.",
                        "Charging drivers cuts the fumes that give children asthma.",
                        "Drivers who do not pay can be fined.",
                        "Critics argue that the charge falls hardest on poor workers.",
                        "Supporters and opponents disagree about its effects on trade.",
                    ]
                ),
            ),
            Claims((Claim(5, "against"), Claim(3, "for"))),
        ),
        (
            Prose(
                "We should ban fireworks.",
                Numbered(
                    [
                        "Fireworks are banned in some towns for reasons of safety.",
                        "Most people in one survey favoured a ban.",
                        "Injuries are usually treated with cold water.",
                        "Studies find that fireworks terrify pets and livestock.",
                    ]
                ),
            ),
            Claims((Claim(4, "for"),)),
        ),
    ),
    _is_new_sentence,
    max_tokens=120,
    calls=1,
)
