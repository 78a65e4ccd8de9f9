"""The values of a flow: what was said, and the points that it makes."""

from dataclasses import dataclass
from typing import Literal

from engine.values import Side

State = Literal["answered", "conceded", "open"]
ROUGH = "This flow is rough: it was made without the language model, by paragraphs and closeness."


@dataclass(frozen=True)
class Speech:
    """`id` is the caller's, and is unique in the debate. `replies_to` is the id of an earlier speech."""

    id: int
    speaker: str
    side: Side
    text: str
    replies_to: int | None = None


@dataclass(frozen=True)
class Point:
    """`quote` is an exact part of the speech. `answers` and `concedes` hold ids of the other side's earlier points."""

    id: str  # the speech's id and the point's place in it, such as "12.1"
    speech: int
    speaker: str
    side: Side
    claim: str
    quote: str
    answers: tuple[str, ...] = ()
    concedes: tuple[str, ...] = ()
    is_rough: bool = False  # whether it was found without the language model

    @property
    def only_concedes(self) -> bool:
        return bool(self.concedes) and not self.answers
