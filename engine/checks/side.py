"""Whether a written text takes the side that it was written for."""

import math
from collections.abc import Sequence

import numpy as np

from engine.models.registry import Models
from engine.models.task import Flaw
from engine.motions.affirmative import affirmative
from engine.values import SIDES, Positions, Side, Vectors

PLAINLY_OPPOSED = -0.5
JUDGED_OPPOSED = -1.0  # in the judge's log odds
JUDGE_SCALE = 4.0  # of those, to the classifier's lean


def leans(models: Models, texts: Sequence[str], positions: Positions, side: Side) -> Vectors:
    """For each text, from -1 for surely the other side to 1 for surely this one. It is read against both positions."""
    stances = models.classifiers.stances([(text, positions.of(one)) for text in texts for one in SIDES])
    support = stances[:, 1] - stances[:, 0]
    for_pro: Vectors = np.subtract(support[0::2], support[1::2]) / np.float32(2)
    return for_pro if side == "pro" else -for_pro


def off_side(
    models: Models, text: str, positions: Positions, side: Side, below: float = PLAINLY_OPPOSED
) -> Flaw | None:
    """The classifier is often wrong, so this asks for another try and never refuses."""
    [lean] = leans(models, [text], positions, side)
    return _helped_them(positions, side, float(lean)) if lean < below else None


def judged_off_side(models: Models, text: str, positions: Positions, side: Side) -> Flaw | None:
    """For a text that takes up the other side's words, which mislead the classifier. The judge reads it, if it can."""
    if not models.has_judge:
        return off_side(models, text, positions, side)
    lean = judged_pro(models, text, positions) * (1 if side == "pro" else -1)
    return _helped_them(positions, side, math.tanh(lean / JUDGE_SCALE)) if lean < JUDGED_OPPOSED else None


def judged_pro(models: Models, text: str, positions: Positions) -> float:
    """By how much the judge hears pro rather than con, in its own log odds."""
    pro, con = models.judge.odds([(text, f"{affirmative(positions.of(side))}.") for side in SIDES])
    return float(pro - con)


def _helped_them(positions: Positions, side: Side, lean: float) -> Flaw:
    return Flaw(f'helped the other side. Argue that "{positions.of(side)}"', doubt=-lean)
