"""What every writer is told, and the one method that they share."""

from dataclasses import dataclass
from typing import Protocol

from engine.values import Frame


@dataclass(frozen=True)
class Brief:
    """The member's old reason is left out on purpose: a model that can see it copies it."""

    position: str
    frame: Frame
    source_unit: str  # a unit or general reason to draw on; may be empty for a moderator's frame
    seed: int = 0


class Writer(Protocol):
    def write(self, brief: Brief) -> list[str]:
        """Clauses that could follow "POSITION because", best first. Every one is checked afterwards."""
