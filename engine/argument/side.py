"""Which side of a motion a text takes: the small models where they are sure, and the language model where not."""

import math
from dataclasses import dataclass

from engine.argument.own_claim import states_the_motion
from engine.argument.parts import SHORT
from engine.argument.votes import quick_odds, stance_odds
from engine.errors import SideUnclear
from engine.models.language.interface import WriterDown
from engine.models.language.prompts import prompt
from engine.models.registry import Models
from engine.motions.positions import position
from engine.text.markup import plain
from engine.values import Motion, Pool, Side

# All in log odds that the side is right. docs/measurements/reading.md says how they were set.
SURE = 1.0
TOSS_UP = 0.15
LONG_TEXT_WEIGHT = 0.3  # the classifier learnt from short texts, and is too sure of itself on long ones
MODEL_WEIGHT = 0.25
MODEL_LEAN = -2.0  # the model's own odds at which either side is as likely


@dataclass(frozen=True)
class Verdict:
    side: Side
    chance: float  # that `side` is right, from 0.5 to 1

    @property
    def sure(self) -> bool:
        return self.chance >= _chance(SURE)


def side_of(models: Models, text: str, motion: Motion, pool: Pool | None, may_ask: bool = True) -> Verdict:
    """The likelier side of the motion as given. At a toss-up it raises SideUnclear, if it may ask."""
    if states_the_motion(models, text, motion):
        return Verdict("pro", 1.0)
    words = plain(text)
    if len(words) <= SHORT:
        odds = quick_odds(models, text, motion, pool)
    else:
        odds = LONG_TEXT_WEIGHT * float(stance_odds(models, [words], motion)[0])
    enough = SURE
    if abs(odds) < SURE and (considered := _model_odds(models, words, motion)) is not None:
        odds, enough = considered, TOSS_UP
    if may_ask and abs(odds) < enough:
        raise SideUnclear(motion)
    return Verdict("pro" if odds >= 0 else "con", _chance(abs(odds)))


def _model_odds(models: Models, words: str, motion: Motion) -> float | None:
    """None if there is no language model to ask."""
    if not models.has_writer:
        return None
    try:
        [odds] = models.writer.odds([prompt("side", position=position(motion, "pro"), text=words)])
    except WriterDown:
        return None
    return MODEL_WEIGHT * (odds - MODEL_LEAN)


def _chance(odds: float) -> float:
    return 1 / (1 + math.exp(-odds))
