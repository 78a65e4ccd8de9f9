"""One argument to be reframed, and the drafts that answer it."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from engine.config import PaperSettings
from engine.frames.spans import Tagger, Tagging
from engine.models.task import Flaw
from engine.motions.positions import position
from engine.text.markup import plain
from engine.text.words import words
from engine.values import FrameSet, Motion, Pool, Side, Unit

Method = Literal["paper", "edit", "clause", "bridge", "sentence"]
Origin = Literal["pool", "model"]

PASSED = {
    "Civility": "attacks nobody",
    "Facts": "no new number, name, study or quotation",
    "Novelty": "says something that you had not",
    "Frame": "the new words argue from the frame",
    "Side": "the stance classifier does not read it as against you",
    "Your words": "your links, mentions and markup are kept, and so is all that no edit names",
    "Removal": "what rests most on the removed frame is gone",
    "Fluency": "the rejoined clauses read no worse than yours",
}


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
    is_side_sure: bool = True
    audience: str = ""
    concern: str = ""  # what the audience values, if that chose the frame to add

    @property
    def target(self) -> set[str]:
        """The frames that the rewrite should evoke."""
        return set(self.tagging.evoked) - set(self.remove) | set(self.add)

    @property
    def position(self) -> str:
        return position(self.motion, self.side)

    def repeats(self, rewrite: str) -> bool:
        """Whether it is empty, the text itself, or a rewrite that was given before."""
        return words(plain(rewrite)) in (words(plain(text)) for text in (self.text, "", *self.avoid))

    @property
    def own_points(self) -> list[int]:
        """The pool's rows that hold a point for the member's side, which answers nothing that must be said first."""
        side, units = self.motion.translate(self.side), self.pool.units if self.pool else ()
        return [row for row, unit in enumerate(units) if (unit.side, unit.role, unit.part) == (side, "point", "")]


@dataclass(frozen=True)
class Check:
    """A check that ran, and what it found, in words for the member."""

    name: str
    found: str
    passed: bool = True

    @classmethod
    def of(cls, name: str, flaw: Flaw | None) -> "Check":
        """A flaw's first sentence says what was wrong, and the rest is advice for the model."""
        return cls(name, flaw.why.partition(". ")[0], passed=False) if flaw else cls(name, PASSED[name])

    def __str__(self) -> str:
        return f"{self.name}: {self.found}"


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
    removed: tuple[str, ...] = ()  # the member's words that were cut or reworded
    grammar: float | None = None  # once it has been scored

    @property
    def doubts(self) -> list[Check]:
        """The checks that it stands in spite of."""
        return [check for check in self.checks if not check.passed]
