"""Whether a written text takes the side that it was written for."""

from collections.abc import Sequence

import numpy as np

from engine.models.registry import Models
from engine.models.task import Flaw
from engine.motions.affirmative import affirmative
from engine.values import SIDES, Positions, Side, Vectors

PLAINLY_OPPOSED = -0.5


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
    why = f'helped the other side. Argue that "{positions.of(side)}"'
    return Flaw(why, doubt=-float(lean)) if lean < below else None


def surely_off_side(models: Models, text: str, positions: Positions, side: Side) -> Flaw | None:
    """For a text that takes up the other side's words, which mislead the classifier. The judge must agree."""
    flaw = off_side(models, text, positions, side)
    if flaw and models.has_judge and (judged_pro(models, text, positions) > 0) == (side == "pro"):
        return None
    return flaw


def judged_pro(models: Models, text: str, positions: Positions) -> float:
    """By how much the judge hears pro rather than con, in its own log odds."""
    pro, con = models.judge.odds([(text, f"{affirmative(positions.of(side))}.") for side in SIDES])
    return float(pro - con)
