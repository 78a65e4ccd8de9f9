"""One argument to be reframed, and the drafts that answer it."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from engine.config import PaperSettings
from engine.frames.spans import Tagger, Tagging
from engine.motions.positions import position
from engine.values import FrameSet, Motion, Pool, Side, Unit

Method = Literal["paper", "edit", "clause", "bridge", "sentence"]
Origin = Literal["pool", "model"]


@dataclass(frozen=True)
class ReframeInput:
    """`side` is relative to `motion`, and `tagging` reads the text with its mentions, links and emoji blanked."""

    text: str
    motion: Motion
    side: Side
    frameset: FrameSet
    tagger: Tagger
    tagging: Tagging
    pool: Pool | None
    settings: PaperSettings
    seed: int
    add: tuple[str, ...] = ()
    remove: tuple[str, ...] = ()
    avoid: tuple[str, ...] = ()
    recent_units: tuple[str, ...] = ()
    view: str = ""  # the member's, if the language model has summed it up
    concern: str = ""  # what the audience values in the frame to add
    is_offer: bool = False  # the frame to add is Rostrum's choice, and another would do
    prefers_writer: bool = False

    @property
    def target(self) -> set[str]:
        """The frames that the rewrite should evoke."""
        return set(self.tagging.evoked) - set(self.remove) | set(self.add)

    @property
    def position(self) -> str:
        return position(self.motion, self.side)

    @property
    def own_points(self) -> list[int]:
        """The pool's rows that hold a point for the member's side."""
        side, units = self.motion.translate(self.side), self.pool.units if self.pool else ()
        return [row for row, unit in enumerate(units) if unit.side == side and unit.role == "point"]


@dataclass(frozen=True)
class Check:
    """A check that ran, and what it found, in words for the member."""

    name: str
    found: str
    passed: bool = True

    def __str__(self) -> str:
        return f"{self.name}: {self.found}"


@dataclass(frozen=True)
class Reason:
    """New words in a frame. `unit` is what they were lifted from, or what the language model was given to draw on."""

    text: str
    frame: str
    method: Method
    origin: Origin
    unit: Unit | None = None
    checks: tuple[Check, ...] = ()


class Edited(NamedTuple):
    text: str
    changes: tuple[tuple[int, int], ...]  # where the new words are


@dataclass(frozen=True)
class Draft:
    """`changes` locates the new words in `text`. `rejected` has the check that each earlier try failed."""

    text: str
    changes: tuple[tuple[int, int], ...]
    method: Method
    origin: Origin = "model"
    source_units: tuple[Unit, ...] = ()
    checks: tuple[Check, ...] = ()
    rejected: tuple[Check, ...] = ()
    grammar: float | None = None  # once it has been scored
