"""Which side of a motion a text takes: the cheapest model decides if it is sure, and otherwise they all vote."""

from contextlib import suppress
from dataclasses import dataclass

from engine.argument.abridging import abridged
from engine.argument.parts import is_short
from engine.argument.votes import quick_odds, stance_odds
from engine.checks.side import borne_out
from engine.errors import SideUnclear
from engine.models.language.interface import WriterDown
from engine.models.registry import Models
from engine.models.task import TaskFailed
from engine.motions.affirmative import affirmative
from engine.motions.positions import position, positions_of
from engine.tasks.read_text import READ_TEXT, Comment, agreement
from engine.text.markup import plain
from engine.values import SIDES, Motion, Pool, Side

# In log odds of the side. docs/measurements/reading.md says how they were set.
SURE = 1.0
SURE_OF_LONG_TEXT = 2.0  # by the small classifier alone
TOSS_UP = 0.1
LONG_TEXT_WEIGHT = 0.67  # the classifier learnt from short texts, and is too sure of itself on long ones
JUDGE_WEIGHT = 0.4
SAID_OUTRIGHT = 2.0  # the judge's odds that a text bears a position out. Below this it errs however wide the gap is
# In the vote.
IMPRESSION_WEIGHT = 0.25
AGREEMENT_WEIGHT = 0.25  # of the language model's odds
VIEW_WEIGHT = 0.2  # of the classifier's odds on the writer's view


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
    odds, is_settled = _classified(models, text, motion, pool)
    enough, view = SURE, ""
    if models.has_writer and not is_settled:
        with suppress(WriterDown, TaskFailed):
            view, considered = _considered(models, text, motion)
            odds, enough = IMPRESSION_WEIGHT * odds + considered, TOSS_UP
    if may_ask and abs(odds) < enough:
        raise SideUnclear(motion)
    return Verdict.of(odds, view)


def first_impression(models: Models, text: str, motion: Motion, pool: Pool | None) -> float:
    """The log odds of pro, from the small models alone."""
    if is_short(text):
        return quick_odds(models, text, motion, pool)
    return LONG_TEXT_WEIGHT * float(stance_odds(models, [abridged(models, text, position(motion, "pro"))], motion)[0])


def _classified(models: Models, text: str, motion: Motion, pool: Pool | None) -> tuple[float, bool]:
    """The log odds of pro, and whether they settle it. A short text that the pool places needs no judge."""
    if (pool and is_short(text)) or not models.has_judge:
        odds = first_impression(models, text, motion, pool)
        is_settled = abs(odds) >= (SURE if is_short(text) else SURE_OF_LONG_TEXT)
        if is_settled or not models.has_judge:
            return odds, is_settled
    pro, con = map(float, borne_out(models, abridged(models, text, position(motion, "pro")), positions_of(motion)))
    return JUDGE_WEIGHT * (pro - con), max(pro, con) >= SAID_OUTRIGHT and min(pro, con) <= -SAID_OUTRIGHT


def _considered(models: Models, text: str, motion: Motion) -> tuple[str, float]:
    """The writer's view, and its log odds of pro."""
    comment = Comment(plain(text))
    opinion = READ_TEXT.run(models, comment)
    pro, con = (agreement(models, comment, opinion, affirmative(position(motion, side))) for side in SIDES)
    [classified] = stance_odds(models, [f"{opinion.view}."], motion)
    return opinion.view, AGREEMENT_WEIGHT * (pro - con) + VIEW_WEIGHT * float(classified)
