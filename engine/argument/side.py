"""Which side of a motion a text takes: the cheapest model that is sure of it decides."""

from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from engine.argument.abridging import abridged
from engine.argument.parts import is_short
from engine.argument.votes import quick_odds, stance_odds
from engine.checks.side import judged_pro
from engine.errors import SideUnclear
from engine.models.language.interface import WriterDown
from engine.models.registry import Models
from engine.models.task import TaskFailed
from engine.motions.positions import position, positions_of
from engine.tasks.read_text import READ_TEXT, Comment
from engine.text.capitals import capitalised
from engine.text.markup import plain
from engine.values import Motion, Pool, Side

# In log odds of the side. docs/measurements/reading.md says how they were set.
SURE = 1.0
SURE_OF_LONG_TEXT = 2.0  # by the small classifier alone
JUDGE_WEIGHT = 0.4
TOSS_UP = 0.1
LONG_TEXT_WEIGHT = 0.67  # the classifier learnt from short texts, and is too sure of itself on long ones
FIRST_IMPRESSION_WEIGHT = 0.3  # of the small classifier, once the language model has read the text too
VOTES = {"pro": 1.0, "con": -1.0, None: 0.0}  # the language model's
VIEW_WEIGHT = 0.4  # of the classifier's odds on the writer's view


@dataclass(frozen=True)
class Verdict:
    side: Side
    sure: bool = True
    view: str = ""  # the writer's, if the language model summed it up

    @classmethod
    def of(cls, odds: float, view: str = "") -> "Verdict":
        """From the log odds of pro."""
        return cls("pro" if odds >= 0 else "con", abs(odds) >= SURE, view)


def side_of(models: Models, text: str, motion: Motion, pool: Pool | None, may_ask: bool = True) -> Verdict:
    """The likelier side of the motion as given. At a toss-up it raises SideUnclear, if it may ask."""
    if motion.claimed:
        return Verdict("pro")
    odds, is_judged = _classified(models, text, motion, pool)
    enough, view = SURE, ""
    if models.has_writer and abs(odds) < (SURE if is_judged or is_short(text) else SURE_OF_LONG_TEXT):
        with suppress(WriterDown, TaskFailed):
            view, considered = _considered(models, text, motion)
            odds, enough = (1 if is_judged else FIRST_IMPRESSION_WEIGHT) * odds + considered, TOSS_UP
    if may_ask and abs(odds) < enough:
        raise SideUnclear(motion)
    return Verdict.of(odds, view)


def first_impression(models: Models, text: str, motion: Motion, pool: Pool | None) -> float:
    """The log odds of pro, from the small models alone."""
    if is_short(text):
        return quick_odds(models, text, motion, pool)
    return LONG_TEXT_WEIGHT * float(stance_odds(models, [abridged(models, text, position(motion, "pro"))], motion)[0])


def _classified(models: Models, text: str, motion: Motion, pool: Pool | None) -> tuple[float, bool]:
    """The log odds of pro, and whether they are the judge's. A short text that the pool places needs no judge."""
    if (pool and is_short(text)) or not models.has_judge:
        odds = first_impression(models, text, motion, pool)
        if abs(odds) >= SURE or not models.has_judge:
            return odds, False
    said = abridged(models, text, position(motion, "pro"))
    return JUDGE_WEIGHT * judged_pro(models, said, positions_of(motion)), True


def _considered(models: Models, text: str, motion: Motion) -> tuple[str, float]:
    """The writer's view, and its log odds of pro."""
    comment = Comment.of(plain(text), positions_of(motion))
    opinion = READ_TEXT.run(models, comment)
    side = comment.side_of(opinion.position)
    classified = float(
        np.mean(stance_odds(models, [opinion.view] if side else [opinion.view, opinion.position], motion))
    )
    return capitalised(opinion.view.rstrip(".")), VOTES[side] + VIEW_WEIGHT * classified
