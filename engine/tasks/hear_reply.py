"""Say what a reply does with a point."""

from dataclasses import dataclass
from typing import Literal

from engine.models.lines import line
from engine.models.task import Task

Act = Literal["answers the point", "changes the subject", "only denies it", "gives in", "asks for a source"]


@dataclass(frozen=True)
class Turn:
    point: str
    reply: str


@dataclass(frozen=True)
class Heard:
    act: Act = line("one of: answers the point, changes the subject, only denies it, gives in, asks for a source")


FINES = "Library fines drive poor readers away."
TIPS = "Without tips, service would get worse."
EXAMPLES: tuple[tuple[Turn, Heard], ...] = (
    (Turn(FINES, "its a few pennies, and you can renew for free"), Heard("answers the point")),
    (Turn(TIPS, "Tips are cash, so they let restaurants dodge tax."), Heard("changes the subject")),
    (Turn(FINES, "What's your evidence for that? Source? Says who?"), Heard("asks for a source")),
    (Turn(TIPS, "No, you're wrong. That's just not true."), Heard("only denies it")),
    (Turn(FINES, "Fair point. You're right. You got me there."), Heard("gives in")),
    (Turn(FINES, "Libraries need the money. Mine can't even fix its roof."), Heard("changes the subject")),
    (Turn(TIPS, "Maybe a bit. But nurses get no tips and still work hard."), Heard("answers the point")),
)

HEAR_REPLY = Task(
    "You judge a debate. A reply answers a point only if it deals with the very thing that the point is about.",
    Heard,
    EXAMPLES,
    labels={"act": "The reply"},
    max_tokens=16,
    calls=2,
)
