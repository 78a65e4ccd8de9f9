"""Finding the other side's unit that best meets a member's point."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from engine.argument.answered_points import answered_points_of
from engine.compose.blemishes import blemishes
from engine.compose.index import gists, index_of, lean, meeting, shared_words
from engine.values import Pool, Side, Unit, Vectors

READ = 16  # the candidates whose words are read
# Weights, on the scale of a cosine between gists.
ANSWERED_POINT_WEIGHT = 0.62  # the point's likeness to what the unit is known to answer
THROUGH_ANSWERS = 0.18  # its closeness to a unit that this one rebuts
DIRECT = 0.2  # its closeness to the unit itself
UNNAMED = 0.8  # closeness stands in for the first two, at this rate, where the library names nothing
BEST_OF_THREE = 0.8  # the rest of a likeness is the mean over the unit's answered points
SAME_FRAME = 0.02
SOBER = 0.03  # a reason meets a point more often than a scene does
OWN = 0.1
LATELY_USED = 0.04
BLEMISH = 0.03
WEAKEST = 0.13


@dataclass(frozen=True, eq=False)
class Point:
    text: str
    vector: Vectors
    likeness: Vectors  # to each of the topic's answered points
    side: Side  # of the pool's topic
    frame: str  # in the topic's own set


def ranked(pool: Pool, point: Point, avoid: Collection[str], recent: Collection[str]) -> list[tuple[float, Unit]]:
    """The likeliest answers, best first. A unit scores by answering something that says what the point says."""
    index = index_of(pool)
    closeness = index.gists @ gists(pool, point.vector)
    through = np.where(index.curated, 0, UNNAMED * closeness)
    for said, answer in index.answers:
        through[answer] = max(through[answer], closeness[said])
    provoked = UNNAMED * closeness
    keys = np.array(answered_points_of(pool.topic.id).keys, dtype=str)
    for row in np.flatnonzero(index.curated):
        if (alike := point.likeness[keys == pool.units[row].key]).size:
            provoked[row] = BEST_OF_THREE * alike.max() + (1 - BEST_OF_THREE) * alike.mean()
    scores = ANSWERED_POINT_WEIGHT * provoked + THROUGH_ANSWERS * through + DIRECT * closeness
    scores += OWN * index.own - 0.2 * (1 - index.quality)
    opposed = np.flatnonzero(index.point & (index.pro != (point.side == "pro")))
    rows = [row for row in opposed[np.argsort(-scores[opposed])] if pool.units[row].text not in avoid][:READ]
    units = [pool.units[row] for row in rows]
    words = shared_words(pool, [point.text, *(unit.text for unit in units)])[0, 1:]
    doubts = np.clip(0.05 - lean(index, np.array(rows, dtype=np.intp)), 0, None)
    found = []
    for row, unit, shared, doubt in zip(rows, units, words, doubts, strict=True):
        if index.curated[row]:
            score = scores[row] + 0.015 * min(2.0, shared) + SOBER * (unit.appeal == "logos")
        else:
            score = (scores[row] + meeting(scores[row], shared, point.text, unit.text)) / 2 - doubt
        score += SAME_FRAME * (unit.frame == point.frame) - LATELY_USED * (unit.text in recent)
        found.append((float(score - BLEMISH * blemishes(unit, pool.topic)), unit))
    return sorted(found, key=lambda scored: -scored[0])


def best_answer(pool: Pool, point: Point, avoid: Collection[str] = (), recent: Collection[str] = ()) -> Unit | None:
    return next((unit for score, unit in ranked(pool, point, avoid, recent) if score >= WEAKEST), None)
