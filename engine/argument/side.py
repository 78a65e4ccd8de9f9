"""Which side of a motion a text takes: the small models where they are sure, and the language model where not."""

import math
from dataclasses import dataclass, replace

from engine.argument.abridging import abridged
from engine.argument.parts import is_short
from engine.argument.votes import quick_odds, stance_odds
from engine.errors import SideUnclear
from engine.models.language.interface import WriterDown
from engine.models.language.prompts import cue, prompt
from engine.models.registry import Models
from engine.motions.positions import position
from engine.text.sentences import sentences
from engine.values import Motion, Pool, Side

# In log odds of the side. docs/measurements/reading.md says how they were set.
SURE = 1.0
TOSS_UP = 0.1
LONG_TEXT_WEIGHT = 0.67  # the classifier learnt from short texts, and is too sure of itself on long ones
FIRST_IMPRESSION_WEIGHT = 0.5  # once the language model has read the text too

# In the language model's own log odds of Yes. It says No both to a text that disagrees and to one that is indirect.
PLAINLY_CON, PLAINLY_PRO = -9.0, 1.6
PLAIN_ANSWER = 2.0  # what an answer beyond those is worth
VIEW_WEIGHT = 0.4  # of its odds once it has summed up the writer's view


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
    said = abridged(models, text, pro)
    try:
        [odds] = models.writer.odds([prompt("side", position=pro, text=said)])
        if not PLAINLY_CON < odds < PLAINLY_PRO:
            return math.copysign(PLAIN_ANSWER, odds)
        return max(-PLAIN_ANSWER, min(PLAIN_ANSWER, VIEW_WEIGHT * _odds_of_view(models, said, pro)))
    except WriterDown:
        return None


def _odds_of_view(models: Models, text: str, pro: str) -> float:
    """An indirect text is easier to judge once the model has said what its writer thinks."""
    asked = prompt("side-view", position=pro, text=text)
    view = next(iter(sentences(models.writer.finish([asked])[0])), "").rstrip(".")
    return models.writer.odds([replace(asked, opening=cue("side-view", "verdict", view=view, position=pro))])[0]


def _chance(odds: float) -> float:
    return 1 / (1 + math.exp(-odds))
