"""The requests and results that the terminal, the bot and remote workers exchange, all of them JSON."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from engine.critique.values import Finding, Unmet
from engine.practice.values import Level, Match
from engine.values import CaseRole, Part, Positions, Role, Side, Strategy, Unit

Seed = Annotated[int, Field(ge=-(2**63), lt=2**63)]


class Message(BaseModel):
    model_config = ConfigDict(frozen=True)


class Caller(Message):
    """Who asks, and where. The terminal's caller has no ids."""

    user_id: int | None = None
    guild_id: int | None = None
    channel_id: int | None = None
    parent_channel_id: int | None = None  # set in a thread


class Request(Message):
    model_config = ConfigDict(extra="forbid")

    topic: str | None = None
    seed: Seed | None = None


class TextRequest(Request):
    text: str


class FramesRequest(TextRequest):
    frameset: str | None = None


class ReframeRequest(FramesRequest):
    add: list[str] = []
    remove: list[str] = []
    side: str | None = None
    audience: str | None = None
    method: str = "auto"
    avoid: list[str] = []  # earlier rewrites, not to be given again


class BriefRequest(Request):
    slide: str = ""


class ArgueRequest(BriefRequest):
    style: str = "speech"
    stance: str
    strategy: str
    frame: list[str] = []
    length: int | None = None
    minutes: int | None = None
    deepens: list[tuple[CaseRole, str]] = []  # an earlier case's roles and fingerprints, to develop one of its points
    avoid: list[str] = []  # earlier cases, not to be given again


class RebutRequest(TextRequest):
    side: str | None = None
    avoid: list[str] = []  # texts of units already used in this exchange
    answered: list[str] = []  # the `answers` of earlier rebuttals of this text, so that another reason is taken


class CritiqueRequest(TextRequest):
    side: str | None = None


class PracticeRequest(Request):
    side: str  # the member's
    text: str | None = None  # their reply. Without one, Rostrum opens
    match: Match = Match()
    level: Level | None = None  # the match's own, if none is given
    sums_up: bool = False  # for coaching on the match so far, in place of a move
    avoid: list[str] = []
    answered: list[str] = []


class Result(Message):
    ok: Literal[True] = True
    seconds: float = 0.0
    topic: str  # a pool's id, or the motion in words; given back as a request's topic, it means the same
    motion: str  # the motion in words, which sides and stances refer to
    positions: Positions
    notes: list[str] = []


class Source(Message):
    text: str
    source: str
    quote: str = ""

    @classmethod
    def of(cls, unit: Unit) -> "Source":
        return cls(text=unit.text, source=unit.credit, quote=unit.quote)


class TaggedSpan(Message):
    start: int
    end: int
    frame: str
    score: float


class FramesResult(Result):
    text: str
    frameset: str
    spans: list[TaggedSpan]
    unused: list[str]


class Rewrite(Message):
    text: str
    changes: list[tuple[int, int]]  # where the new words are in `text`
    removed: list[str] = []  # the member's words that were cut or reworded
    why: str = ""  # what was changed and to what end, in a line
    frames_after: list[str]
    method: Literal["paper", "edit", "clause", "bridge", "sentence"]
    origin: Literal["pool", "model"] = "pool"  # "pool" if the new words are lifted from a unit
    checks: list[str]  # each check that ran, and what it found
    rejected: list[str] = []  # for each earlier try, the check that it failed
    sources: list[Source]

    @property
    def written_by_model(self) -> bool:
        return self.origin == "model" and self.method not in ("edit", "paper")


class Offer(Rewrite):
    frame: str


class ReframeResult(Result, Rewrite):
    side: Side
    frameset: str
    frames_before: list[str]
    alternatives: list[str]
    offers: list[Offer] = []  # when no frame was given: the most promising ones; the first is the result itself
    audience: str = ""
    audience_frames: list[str] = []  # the frames that the audience cares about


class CaseUnit(Source):
    role: CaseRole
    key: str = ""
    develops: str | None = None  # the key of the point that it develops
    part: Part = ""


class ArgueResult(Result):
    text: str
    stance: Side
    strategy: Strategy
    units: list[CaseUnit]
    minutes: int | None = None
    brief: str | None = None  # the id of the drafted brief that it draws on


class BriefUnit(Source):
    key: str
    side: Side
    role: Role
    frame: str
    appeal: Strategy
    answers: list[str]  # keys
    citation: str = ""
    link: str = ""
    develops: str | None = None  # the key of the point or thesis that it belongs to
    part: Part = ""
    label: str = ""
    question: str = ""


class BriefResult(Result):
    text: str  # the two positions
    units: list[BriefUnit]
    brief: str | None = None


class RebutResult(Result):
    text: str
    side: Side  # the answer's side
    frame: str
    question: str
    sources: list[Source]
    answers: str = ""  # the words of the request's text that it answers, exactly as they stand there
    origin: Literal["pool", "model"] = "pool"


class CritiqueResult(Result):
    text: str  # all of it in words
    side: Side | None
    findings: list[Finding]  # none if the argument is sound
    unmet: Unmet | None
    sources: list[Source]


class PracticeResult(RebutResult):
    """A move. One that makes no new point has no sources."""

    match: Match
    hint: str = ""  # how its point might be answered, in an easy match
