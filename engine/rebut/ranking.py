"""Scoring the other side's units by how squarely each meets a point. Only the small models are used."""

import numpy as np

from engine.argument.answered_points import answered_points_of, likeness
from engine.compose.blemishes import blemishes
from engine.compose.index import gists, index_of, lean, meeting, shared_words
from engine.models.registry import Models
from engine.rebut.framing import main_frame
from engine.rebut.values import Debate
from engine.values import Pool, Side, Unit, Vectors

SHORTLIST = 16  # units whose words are compared with the point's, and not only their embeddings
# Weights and bonuses, all on the scale of a cosine.
ANSWERED_POINT_WEIGHT = 0.62  # of the point's likeness to what the unit is known to answer
ANSWERED_UNIT_WEIGHT = 0.18  # of its likeness to a unit that this one rebuts
DIRECT_WEIGHT = 0.2  # of its likeness to the unit itself
# Only the library says what its units answer. For any other unit, the direct likeness is used, at this discount.
UNLISTED_DISCOUNT = 0.8
NEAREST_SHARE = 0.8  # of a unit's answered points, the nearest counts for this much and their mean for the rest
SHARED_WORD_BONUS = 0.015  # for each of at most two telling words
SAME_FRAME_BONUS = 0.02
LOGOS_BONUS = 0.03  # a reason meets a point more often than a scene does
OWN_UNIT_BONUS = 0.1
LOW_QUALITY_PENALTY = 0.2
RECENT_PENALTY = 0.04
BLEMISH_PENALTY = 0.03
MIN_LEAN = 0.05  # an imported unit that lies less near its own side than this may be mislabelled


def ranked(models: Models, debate: Debate, pool: Pool, point: str, side: Side) -> list[tuple[float, Unit]]:
    """The likeliest answers for `side` of the motion as given, best first, each with its score."""
    index = index_of(pool)
    scores = _by_meaning(models, pool, point) + OWN_UNIT_BONUS * index.own - LOW_QUALITY_PENALTY * (1 - index.quality)
    ours = np.flatnonzero(index.point & (index.pro == (debate.motion.translate(side) == "pro")))
    rows = [row for row in ours[np.argsort(-scores[ours])] if debate.allows(pool.units[row])][:SHORTLIST]
    units = [pool.units[row] for row in rows]
    words = shared_words(pool, [point, *(unit.text for unit in units)])[0, 1:]
    doubts = np.clip(MIN_LEAN - lean(index, np.array(rows, dtype=np.intp)), 0, None)
    frame = main_frame(models, pool.topic.frameset, point)
    found = []
    for row, unit, shared, doubt in zip(rows, units, words, doubts, strict=True):
        if index.curated[row]:
            score = scores[row] + SHARED_WORD_BONUS * min(2.0, shared) + LOGOS_BONUS * (unit.appeal == "logos")
        else:
            score = (scores[row] + meeting(scores[row], shared)) / 2 - doubt
        score += SAME_FRAME_BONUS * (unit.frame == frame) - RECENT_PENALTY * (unit.text in debate.recent)
        found.append((float(score - BLEMISH_PENALTY * blemishes(unit, pool.topic)), unit))
    return sorted(found, key=lambda scored: -scored[0])


def _by_meaning(models: Models, pool: Pool, point: str) -> Vectors:
    """A unit scores by answering something that says what the point says."""
    index, vector = index_of(pool), models.encoder.embed([point])[0]
    direct = index.gists @ gists(pool, vector)
    by_units = np.where(index.curated, 0, UNLISTED_DISCOUNT * direct)
    for rebutted, answer in index.answers:
        by_units[answer] = max(by_units[answer], direct[rebutted])
    by_points = UNLISTED_DISCOUNT * direct
    keys = np.array(answered_points_of(pool.topic.id).keys, dtype=str)
    likenesses = likeness(models, pool.topic.id, point, vector)
    for row in np.flatnonzero(index.curated):
        if (alike := likenesses[keys == pool.units[row].key]).size:
            by_points[row] = NEAREST_SHARE * alike.max() + (1 - NEAREST_SHARE) * alike.mean()
    scores = ANSWERED_POINT_WEIGHT * by_points + ANSWERED_UNIT_WEIGHT * by_units + DIRECT_WEIGHT * direct
    return scores.astype(np.float32)
