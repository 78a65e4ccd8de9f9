"""Find what a judge would write down of a speech: each of its arguments, as a short claim."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.checks.civility import uncivil
from engine.checks.facts import new_facts
from engine.models.lines import Line, line
from engine.models.registry import Models
from engine.models.task import Flaw, Task

MOST_POINTS = 6


@dataclass(frozen=True)
class Speaking:
    speech: str
    the_speaker_argues: str


@dataclass(frozen=True)
class Notes:
    point: tuple[str, ...] = line(default=(), most=MOST_POINTS, drops=True)


def check(models: Models, given: Speaking, said: Line, earlier: Sequence[Line]) -> Flaw | None:
    return uncivil(said.value) or new_facts(said.value, given.the_speaker_argues, given.speech)


FIND_POINTS = Task(
    "You are a debate judge, taking notes. Write down each of the speaker's main arguments and rebuttals once, in "
    'order, from the start of the speech to its end. Each is one line: "Point:" and a claim of at most 18 plain words. '
    "A long speech has three to six, and a short one may have only one. An argument's reasons and examples belong to "
    "it. Leave out greetings, definitions, signposts, slogans and the closing summary. Where the speaker reports a "
    "view to reject it, write down their answer. Add nothing that they did not say.",
    Notes,
    (
        (
            Speaking(
                "You will hear that fines bring books back. Sure, people hate to pay, and so on. I doubt it, because "
                "whoever owes money just stays away.",
                "Libraries should scrap late fines",
            ),
            Notes(("Fines do not bring books back, because people who owe money stay away.",)),
        ),
        (
            Speaking(
                "Thank you, chair. We oppose, and I have some rebuttal and two points. They tell you that a ban cleans "
                "the air. But, um, the cars don't vanish. They queue on the ring road, where more people live. First, "
                "trade. Nobody takes a week's shopping home on a bus. So people drive to the retail park, and small "
                "shops close. We saw that in my own town. And finally, access. If you can't walk far, a car is, like, "
                "your only way in. You shut those people out. A city is for everyone! So for the shops and for the "
                "disabled, oppose.",
                "We should not ban cars from the city centre",
            ),
            Notes(
                (
                    "A ban would not clean the air, but only move the traffic to the ring road.",
                    "Small shops would close, as shoppers drive elsewhere.",
                    "People who cannot walk far would lose access to the centre.",
                )
            ),
        ),
    ),
    check,
    max_tokens=220,
    calls=1,
)
