"""The plain values that every layer shares."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, TypeAlias

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Side = Literal["pro", "con"]
Strategy = Literal["logos", "pathos"]
Style = Literal["speech", "outline"]
Role = Literal["thesis", "point"]
# What a unit is to the point that it develops, or to the thesis, for the last three. A "reading" is a link.
Part = Literal[
    "",
    "why",
    "example",
    "evidence",
    "reading",
    "matters",
    "moving",
    "objection",
    "answer",
    "opening",
    "weighing",
    "close",
]
CaseRole = Literal["thesis", "pro", "con"]  # in a case, "con" is the objection
Vectors: TypeAlias = "NDArray[np.float32]"

SIDES: tuple[Side, Side] = ("pro", "con")
STRATEGIES: tuple[Strategy, Strategy] = ("logos", "pathos")
MODEL_WRITTEN = "model-written"
MODEL_DRAFTED = "model-drafted, unreviewed"
WRITTEN_FOR_YOU = "written for you"
# The kinds of part in a message, in the order of the stance classifier's outputs.
PARTS = ("other", "claim", "clause", "predicate", "phrase", "concession")


def other_side(side: Side) -> Side:
    return "con" if side == "pro" else "pro"


@dataclass(frozen=True)
class Frame:
    id: str
    description: str
    examples: tuple[str, ...] = ()


@dataclass(frozen=True)
class FrameSet:
    name: str
    frames: tuple[Frame, ...]
    disabled: frozenset[str] = frozenset()

    @property
    def ids(self) -> tuple[str, ...]:
        """The frames that may be offered and accepted."""
        return tuple(frame.id for frame in self.frames if frame.id not in self.disabled)

    def frame(self, frame_id: str) -> Frame:
        return next(frame for frame in self.frames if frame.id == frame_id)


@dataclass(frozen=True)
class Topic:
    """A motion that has a pool. docs/library.md explains the fields; an import may know only the first two."""

    id: str
    motion: str
    opposite: str = ""
    frameset: str = "general"
    subject: str = ""
    favours_subject: Side = "pro"
    subject_names: tuple[str, ...] = ()
    theme: str = ""


@dataclass(frozen=True)
class Positions:
    """What each side of a motion maintains, as a sentence without its full stop."""

    pro: str
    con: str

    def of(self, side: Side) -> str:
        return self.pro if side == "pro" else self.con


@dataclass(frozen=True)
class Motion:
    """What a request is about, as the user put it, and the pool's topic if there is one."""

    text: str
    topic: Topic | None = None
    reversed: bool = False
    claimed: bool = field(default=False, kw_only=True)  # it is the claim of the text in hand, so that text is for it
    positions: Positions | None = None  # where the language model has stated them

    @property
    def name(self) -> str:
        """What results call it. A reversed motion keeps its own words, so that its sides still read true."""
        return self.topic.id if self.topic and not self.reversed else self.text

    def translate(self, side: Side) -> Side:
        """Turn a side of this motion into a side of the pool's topic, or back."""
        return other_side(side) if self.reversed else side


@dataclass(frozen=True)
class Unit:
    """One thesis or point. `key` is unique within its topic, and `answers` holds keys."""

    key: str
    topic: str
    side: Side
    role: Role
    text: str
    frame: str = ""
    appeal: Strategy = "logos"
    source: str = MODEL_WRITTEN
    link: str = ""
    quality: float = 1.0
    answers: tuple[str, ...] = ()
    question: str = ""
    guild_id: int | None = None
    quote: str = ""  # the exact words of the document that it rests on
    citation: str = ""  # as a debater gives it, such as "Smith 16"
    develops: str = ""  # the key of the point or thesis that it belongs to
    part: Part = ""
    label: str = ""  # a point's name in a few words, for signposts

    @property
    def stands_alone(self) -> bool:
        """Whether it makes a point without the unit that it develops."""
        return self.part in ("", "moving", "objection", "answer")

    @property
    def is_by_model(self) -> bool:
        """Whether it is the library's or a brief's, and so was checked when it was written."""
        return self.source in (MODEL_WRITTEN, MODEL_DRAFTED)

    @property
    def credit(self) -> str:
        """What a reader is told about where the unit came from."""
        if self.citation or self.link:
            return ", ".join(filter(None, (self.citation, self.link)))
        if self.source in (MODEL_WRITTEN, MODEL_DRAFTED, WRITTEN_FOR_YOU):
            return self.source
        return f"unverified ({self.source})" if self.source else "unverified"


@dataclass(frozen=True)
class Review:
    """What the language model made of a unit that people wrote. The unit itself stays as it was stored."""

    usable: bool
    mended: str = ""


@dataclass(frozen=True, eq=False)
class Pool:
    """One topic as one server sees it: the units that stand alone, with a unit-length embedding each, and the rest."""

    topic: Topic
    units: tuple[Unit, ...]
    vectors: Vectors
    development: tuple[Unit, ...] = ()

    def thesis(self, side: Side) -> Unit:
        """Its first for that side, which it must have."""
        return next(unit for unit in self.units if (unit.side, unit.role) == (side, "thesis"))

    def parts_of(self, point: Unit, *parts: Part) -> list[Unit]:
        """The units that develop it, in their stored order: all, or those of these kinds."""
        units = (unit for unit in (*self.units, *self.development) if unit.develops == point.key)
        return [unit for unit in units if not parts or unit.part in parts]


@dataclass(frozen=True)
class Span:
    start: int
    end: int
    frame: str
    score: float
