"""The side of a point that may state no claim. Getting it wrong makes the rebuttal agree, so the pool votes too."""

import numpy as np

from engine.compose.index import gists, index_of
from engine.frames.reading import chance_of_pro
from engine.models.registry import Models
from engine.rebut.provocations import likeness, provocations_of
from engine.values import Motion, Pool, Side, Vectors

NEIGHBOURS = 2
# In log-odds.
READER = 0.5
CLOSENESS = 7.0
AGREEMENT = 0.4
FAMILIARITY = 14.0
LOUDEST = 4.0
SURE = 1.1


def votes(models: Models, text: str, vector: Vectors, motion: Motion, pool: Pool) -> tuple[float, float, float]:
    """For the motion as given: the reader's log-odds, and how much more the text resembles, and agrees with, that
    side's nearest points than the other's."""
    chance = np.clip(chance_of_pro(models, text, motion, pool), 1e-4, 1 - 1e-4)
    read = float(np.log(chance / (1 - chance)))
    index = index_of(pool)
    closeness = index.gists @ gists(pool, vector)
    supports = index.pro != motion.reversed
    sides = [np.flatnonzero(index.point & members) for members in (supports, ~supports)]
    if min(map(len, sides)) < NEIGHBOURS:
        return read, 0.0, 0.0
    nearest = np.array([rows[np.argsort(-closeness[rows])[:NEIGHBOURS]] for rows in sides])
    openings = [
        pool.units[row].text.partition(",")[0] if index.curated[row] else pool.units[row].text for row in nearest.flat
    ]
    relations = np.log(models.judge.relations([(text, opening) for opening in openings]) + 1e-4)
    agreement = (relations[:, 1] - relations[:, 0]).reshape(nearest.shape).mean(axis=1)
    return read, float(closeness[nearest[0, 0]] - closeness[nearest[1, 0]]), float(agreement[0] - agreement[1])


def familiarity(models: Models, text: str, vector: Vectors, motion: Motion, pool: Pool) -> float:
    """How much more the text is like the provocations of the motion's supporters than its opponents'."""
    alike = likeness(models, pool.topic.id, text, vector)
    if not alike.size:
        return 0.0
    supports = provocations_of(pool.topic.id).pro != motion.reversed
    leads = np.sort(alike[supports])[-3:] - np.sort(alike[~supports])[-3:]
    return float(leads[-1] + leads.mean()) / 2


def side_of(models: Models, text: str, motion: Motion, pool: Pool) -> Side | None:
    """The text's side of the motion as given, or None when it is better to ask."""
    vector = models.encoder.embed([text])[0]
    read, closeness, agreement = votes(models, text, vector, motion, pool)
    evidence = READER * np.clip(read, -LOUDEST, LOUDEST) + CLOSENESS * closeness + AGREEMENT * agreement
    evidence += FAMILIARITY * familiarity(models, text, vector, motion, pool)
    return "pro" if evidence >= SURE else "con" if evidence <= -SURE else None
