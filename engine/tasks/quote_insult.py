"""Quote a text's rudest words, which are then judged. Asked whether there is an insult, a small model says no."""

from dataclasses import dataclass

from engine.models.lines import line
from engine.models.task import Task


@dataclass(frozen=True)
class Remark:
    comment: str


@dataclass(frozen=True)
class Rudest:
    rudest_words: str = line()


QUOTE_INSULT: Task[Remark, Rudest] = Task(
    "Copy the one to three rudest words of the comment.",
    Rudest,
    (
        (Remark("My dad has taken that ferry for 19 years. Leave it alone!"), Rudest("Leave it alone")),
        (Remark("yes, bosses are just scumbags dodging wages"), Rudest("scumbags")),
    ),
    max_tokens=30,
    calls=1,
)
