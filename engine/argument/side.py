"""Which side of a motion a text takes: the small models where they are sure, and the language model where not."""

import math
from dataclasses import dataclass

from engine.argument.abridging import abridged
from engine.argument.parts import is_short
from engine.argument.votes import quick_odds, stance_odds
from engine.errors import SideUnclear
from engine.models.language.interface import WriterDown
from engine.models.language.prompts import prompt
from engine.models.registry import Models
from engine.motions.positions import position
from engine.values import Motion, Pool, Side

# All in log odds that the side is right. docs/measurements/reading.md says how they were set.
SURE = 1.0
TOSS_UP = 0.15
FIRST_IMPRESSION_WEIGHT = 1.0
LONG_TEXT_WEIGHT = 0.67  # the classifier learnt from short texts, and is too sure of itself on long ones
MODEL_WEIGHT = 0.25
MODEL_LEAN = -2.0  # the model's own odds at which either side is as likely


@dataclass(frozen=True)
class Verdict:
    side: Side
    chance: float  # that `side` is right, from 0.5 to 1

    @classmethod
    def of(cls, odds: float) -> "Verdict":
        """From the log odds of pro."""
        return cls("pro" if odds >= 0 else "con", _chance(abs(odds)))

    @property
    def sure(self) -> bool:
        return self.chance >= _chance(SURE)


def side_of(models: Models, text: str, motion: Motion, pool: Pool | None, may_ask: bool = True) -> Verdict:
    """The likelier side of the motion as given. At a toss-up it raises SideUnclear, if it may ask."""
    if motion.claimed:
        return Verdict("pro", 1.0)
    odds, enough = first_impression(models, text, motion, pool), SURE
    if abs(odds) < SURE and (considered := _model_odds(models, text, motion)) is not None:
        odds, enough = FIRST_IMPRESSION_WEIGHT * odds + considered, TOSS_UP
    if may_ask and abs(odds) < enough:
        raise SideUnclear(motion)
    return Verdict.of(odds)


def first_impression(models: Models, text: str, motion: Motion, pool: Pool | None) -> float:
    """The log odds of pro, from the small models alone."""
    if is_short(text):
        return quick_odds(models, text, motion, pool)
    return LONG_TEXT_WEIGHT * float(stance_odds(models, [abridged(models, text, position(motion, "pro"))], motion)[0])


def _model_odds(models: Models, text: str, motion: Motion) -> float | None:
    """None if there is no language model to ask."""
    if not models.has_writer:
        return None
    pro = position(motion, "pro")
    try:
        [odds] = models.writer.odds([prompt("side", position=pro, text=abridged(models, text, pro))])
    except WriterDown:
        return None
    return MODEL_WEIGHT * (odds - MODEL_LEAN)


def _chance(odds: float) -> float:
    return 1 / (1 + math.exp(-odds))
