"""The weakest place in an argument, with no language model: the claim that the rest of the text says least about."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.checks.side import leans
from engine.models.closeness import beyond_motion
from engine.models.registry import Models
from engine.text.words import stems
from engine.values import Pool, Positions, Side, Unit

FEWEST_WORDS = 4  # content words, below which a sentence is hardly a claim
MOST_WEIGHED = 12
SAME_POINT = 0.5
LEAST_DEVELOPED = "Of all your claims, this is the one that the rest of your text says least about."
ALONE = "Your argument rests on this one sentence."
GO_ON = "Follow it with how it comes about, a case in which it happened, and whom it helps or harms."


@dataclass(frozen=True)
class ThinPlace:
    sentence: int  # from 0
    problem: str
    advice: str
    source: Unit | None


def thinnest(
    models: Models, sentences: Sequence[str], positions: Positions, side: Side | None, pool: Pool | None
) -> ThinPlace:
    vectors = beyond_motion(models, sentences, positions.pro)
    support = (vectors @ vectors.T - 2 * np.eye(len(sentences))).max(axis=1)
    by_support = [int(at) for at in support.argsort()]
    claims = [at for at in by_support if len(stems(sentences[at]) - stems(positions.pro)) >= FEWEST_WORDS]
    claims = claims[:MOST_WEIGHED] or by_support[:1]
    if side:  # one that leans the other way is likely a view that they only report
        own = leans(models, [sentences[at] for at in claims], positions, side) > 0
        claims = [at for at, is_own in zip(claims, own, strict=True) if is_own] or claims
    source = _development(models, sentences[claims[0]], positions, side, pool) if pool else None
    problem = LEAST_DEVELOPED if len(sentences) > 1 else ALONE
    return ThinPlace(claims[0], problem, source.text if source else GO_ON, source)


def _development(models: Models, claim: str, positions: Positions, side: Side | None, pool: Pool) -> Unit | None:
    """Why the pool's like point is true, if it has one."""
    points = [unit for unit in pool.units if unit.side == side and pool.parts_of(unit, "why")]
    vectors = beyond_motion(models, [claim, *(point.text for point in points)], positions.pro)
    closeness = vectors[1:] @ vectors[0]
    return pool.parts_of(points[closeness.argmax()], "why")[0] if points and closeness.max() >= SAME_POINT else None
