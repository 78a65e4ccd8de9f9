"""The side of a point that may state no claim. Getting it wrong makes the rebuttal agree, so the pool votes too."""

import numpy as np

from engine.argument.reading import chance_of_pro
from engine.compose.index import gists, index_of
from engine.models.registry import Models
from engine.rebut.answered_points import answered_points_of, likeness
from engine.values import Motion, Pool, Side, Vectors

NEIGHBOURS = 2
# In log-odds, set on the rebuttal benchmark's tuning points.
WITH_ANSWERED_POINTS = (0.44, 3.4, 0.17)  # for each of the three votes
WITHOUT = (0.7, 3.8, 0.2)
FAMILIARITY = 11.8
BACKING = 1.0
MIN_SIMILARITY = 0.05
MAX_LOGIT = 6.0
SURE = 1.0


def votes(models: Models, text: str, vector: Vectors, motion: Motion, pool: Pool) -> tuple[float, float, float]:
    """For the motion as given: the reader's log-odds, and how much more the text resembles, and agrees with, that
    side's nearest points than the other's."""
    chance = np.clip(chance_of_pro(models, text, motion, pool), 1e-4, 1 - 1e-4)
    read = float(np.clip(np.log(chance / (1 - chance)), -MAX_LOGIT, MAX_LOGIT))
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
    relations = np.log(models.classifiers.relations([(text, opening) for opening in openings]) + 1e-4)
    agreement = (relations[:, 1] - relations[:, 0]).reshape(nearest.shape).mean(axis=1)
    return read, float(closeness[nearest[0, 0]] - closeness[nearest[1, 0]]), float(agreement[0] - agreement[1])


def familiarity(models: Models, text: str, vector: Vectors, motion: Motion, pool: Pool) -> float:
    """Log-odds from how much more the text resembles, and backs, the answered points of the motion's supporters."""
    known, alike = answered_points_of(pool.topic.id), likeness(models, pool.topic.id, text, vector)
    supports = known.pro != motion.reversed
    nearest = np.array([rows[np.argsort(-alike[rows])[:3]] for rows in map(np.flatnonzero, (supports, ~supports))])
    leads = alike[nearest[0]] - alike[nearest[1]]
    # "It cuts crime" and "it fuels crime" look alike, so the reader says whether the text backs each of them.
    read = nearest[:, :NEIGHBOURS]
    stances = np.log(models.classifiers.stances([(text, known.texts[row]) for row in read.flat]) + 1e-3)
    backing = ((stances[:, 1] - stances[:, 0]).reshape(read.shape) * alike[read].clip(MIN_SIMILARITY)).sum(axis=1)
    return float(FAMILIARITY * (leads[0] + leads.mean()) / 2 + BACKING * (backing[0] - backing[1]))


def side_of(models: Models, text: str, motion: Motion, pool: Pool) -> Side | None:
    """The text's side of the motion as given, or None when it is better to ask."""
    vector = models.encoder.embed([text])[0]
    cast = votes(models, text, vector, motion, pool)
    with models.loading():
        provoked = bool(answered_points_of(pool.topic.id).texts)
    if provoked:
        evidence = np.dot(WITH_ANSWERED_POINTS, cast) + familiarity(models, text, vector, motion, pool)
    else:
        evidence = np.dot(WITHOUT, cast)
    return "pro" if evidence >= SURE else "con" if evidence <= -SURE else None
