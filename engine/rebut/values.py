"""What goes into a rebuttal, and what comes out."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Literal

from engine.errors import Refusal
from engine.motions.positions import positions_of
from engine.values import WRITTEN_FOR_YOU, Motion, Pool, Positions, Side, Unit


class NoAnswer(Refusal):
    """The text was understood, but nothing answers it well."""


@dataclass(frozen=True)
class Debate:
    """The motion, and what may be said on it."""

    motion: Motion
    pool: Pool | None = None
    disabled: frozenset[str] = frozenset()  # frames that the server does not allow
    said: Sequence[str] = ()  # answers that were given already, and must not come again
    recent: Collection[str] = ()  # units lately used nearby, which lose a close contest
    last_point: str = ""  # ours, if the text is a reply to it
    seed: int = 0

    @property
    def positions(self) -> Positions:
        return positions_of(self.motion)

    def allows(self, unit: Unit) -> bool:
        return unit.frame not in self.disabled and not any(unit.text in said for said in self.said)


@dataclass(frozen=True)
class Rebuttal:
    text: str
    question: str
    answers: str  # the reason that it answers, exactly as it stands in the opponent's text
    side: Side  # the rebuttal's own, on the motion as given
    unit: Unit  # the point that it makes, with its source

    @property
    def origin(self) -> Literal["pool", "model"]:
        return "model" if self.unit.source == WRITTEN_FOR_YOU else "pool"
