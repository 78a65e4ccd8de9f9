"""Finding the stored answers that meet an opponent's very reason. Only the small models are used."""

from dataclasses import dataclass

import numpy as np

from engine import library
from engine.compose.blemishes import blemishes
from engine.compose.index import gists, index_of, lean, shared_words
from engine.frames.tagging import tagger_for
from engine.models.registry import Models
from engine.rebut.values import Debate
from engine.text.markup import plain
from engine.values import Pool, Side, Unit, Vectors

# Scores are on the scale of a cosine. docs/measurements/rebutting.md says how the bars were set.
NEAR = 0.2  # below this a unit changes the subject
LIKELY = 0.27  # from this the language model is asked whether the club's unit meets the reason
MEETS = 0.38  # from this it is used as it stands
ANSWERED_WEIGHT = 0.6  # of the reason's likeness to a point that the unit answers. The rest is for the unit itself
UNLINKED_DISCOUNT = 0.75  # a unit that answers nothing like the reason may only share its theme
SHARED_WORD_BONUS = 0.04  # for each of at most two telling words
FRAME_PENALTY = 0.1  # times the share of the reason's frames that the unit misses: cost is not met by reliability
EVOKED = 0.5
SMALL_PENALTY = 0.04  # for each blemish, a scene in place of a reason, and recent use
LOW_QUALITY_PENALTY = 0.2
MIN_LEAN = 0.05  # an imported unit that lies less near its own side than this may be mislabelled
SHORTLIST = 12


@dataclass(frozen=True)
class Stored:
    point: str  # the words that were looked up
    unit: Unit
    score: float


def stored_answers(models: Models, debate: Debate, reason: str, side: Side) -> list[Stored]:
    """Those that are at least near, best first. `side` is the answer's, on the motion as given."""
    if not (pool := debate.pool):
        return []
    index = index_of(pool)
    scores = _by_meaning(pool, models.encoder.embed([plain(reason)])[0]) - LOW_QUALITY_PENALTY * (1 - index.quality)
    ours = np.flatnonzero(index.point & (index.pro == (debate.motion.translate(side) == "pro")))
    rows = [row for row in ours[np.argsort(-scores[ours])] if debate.allows(pool.units[row])][:SHORTLIST]
    units = [pool.units[row] for row in rows]
    shared = shared_words(pool, [plain(reason), *(unit.text for unit in units)])[0, 1:].clip(max=2)
    doubts = (MIN_LEAN - lean(index, np.array(rows, dtype=np.intp))).clip(min=0) * ~index.curated[rows]
    doubts += FRAME_PENALTY * _frames_missed(models, pool, reason, units)
    found = [
        Stored(reason, unit, float(score - SMALL_PENALTY * _drawbacks(debate, pool, unit)))
        for unit, score in zip(units, scores[rows] + SHARED_WORD_BONUS * shared - doubts, strict=True)
    ]
    return sorted((one for one in found if one.score >= NEAR), key=lambda one: -one.score)


def _by_meaning(pool: Pool, reason: Vectors) -> Vectors:
    """A unit scores by answering a point that says what the reason says."""
    index = index_of(pool)
    direct = index.gists @ gists(pool, reason)
    scores: Vectors = np.where([unit.part == "answer" for unit in pool.units], 0, UNLINKED_DISCOUNT * direct)
    for point, answer in index.answers:
        scores[answer] = max(scores[answer], ANSWERED_WEIGHT * direct[point] + (1 - ANSWERED_WEIGHT) * direct[answer])
    return scores


def _frames_missed(models: Models, pool: Pool, reason: str, units: list[Unit]) -> Vectors:
    """For each unit, the share of the reason's frames that it does not touch."""
    tagger = tagger_for(models, library.framesets()[pool.topic.frameset])

    def evoked(texts: list[str]) -> list[set[str]]:
        return [{frame for frame in one.frames if one.strength(frame) >= EVOKED} for one in tagger.tag(texts)]

    [theirs] = evoked([plain(reason)])
    further = evoked([unit.text for unit in units]) if len(theirs) > 1 and units else [set() for _ in units]
    missed = [len(theirs - {unit.frame, *frames}) for unit, frames in zip(units, further, strict=True)]
    return np.array(missed, dtype=np.float32) / np.float32(len(theirs) or 1)


def _drawbacks(debate: Debate, pool: Pool, unit: Unit) -> float:
    return blemishes(unit, pool.topic) + 2 * (unit.appeal == "pathos") + (unit.text in debate.recent)
