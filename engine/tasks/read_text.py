"""Say what a text's writer thinks, and which of a motion's two positions that is.

The view comes first and the position is written out. Asked for a number or a Yes, a small model mostly says "against".
"""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.checks.civility import uncivil
from engine.checks.facts import new_facts
from engine.models.lines import Line, line
from engine.models.registry import Models
from engine.models.task import Flaw, Task
from engine.motions.affirmative import affirmative
from engine.text.words import words
from engine.values import Positions, Side


@dataclass(frozen=True)
class Comment:
    some_say: str
    others_say: str
    comment: str

    @classmethod
    def of(cls, text: str, positions: Positions) -> "Comment":
        return cls(affirmative(positions.pro), affirmative(positions.con), text)

    def side_of(self, said: str) -> Side | None:
        """The side whose position was copied exactly. A single word can turn a near copy round."""
        return (
            "pro" if words(said) == words(self.some_say) else "con" if words(said) == words(self.others_say) else None
        )


@dataclass(frozen=True)
class Opinion:
    view: str = line("their own main point, in one short sentence")
    position: str = line("a copy of what some say or of what others say, whichever is nearer")


def check(models: Models, given: Comment, said: Line, earlier: Sequence[Line]) -> Flaw | None:
    if said.name == "position":
        return None  # one in the model's own words still shows where the writer stands
    return uncivil(said.value) or new_facts(said.value, given.comment, given.some_say, given.others_say)


READ_TEXT: Task[Comment, Opinion] = Task(
    "Work out the comment writer's own opinion. They may be sarcastic, or quote a view in order to attack it.",
    Opinion,
    (
        (
            Comment(
                "Street lights should go off at night",
                "Street lights should stay on at night",
                '"It saves money", they say. Oh, wonderful. I finish work at 2am and just love the dark.',
            ),
            Opinion("Dark streets are unsafe for people who work late.", "Street lights should stay on at night"),
        ),
        (
            Comment(
                "Tipping is outdated",
                "Tipping is not outdated",
                "Sure, some waiters do well. I never did. Why can't bosses just pay a wage?",
            ),
            Opinion("Waiters need a proper wage instead of tips.", "Tipping is outdated"),
        ),
    ),
    check,
    labels={"view": "The writer believes", "position": "So the writer agrees with"},
    max_tokens=140,
    calls=2,
)
