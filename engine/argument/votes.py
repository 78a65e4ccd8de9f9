"""What the small models make of a short text's side. Every vote is in log odds of pro, for the motion as given."""

import re

import numpy as np

from engine.argument.parts import outline
from engine.models.registry import Models
from engine.motions.positions import POLICY_VERBS, position
from engine.text.markup import plain
from engine.values import MODEL_WRITTEN, SIDES, Motion, Pool, Vectors

VERBS = rf"{POLICY_VERBS}|get|set|put|take|force|save|spend|help|start|send|then"
WARNING = re.compile(rf"((?:{VERBS}) [^,.]+?),? and (?!(?:{VERBS})\b)((?:\S+ ){{2,}}\S+)", re.I)
DISSENT = 1.0
MAX_LOGIT = 6.0
NEIGHBOURS = 2
LEAN_NEIGHBOURS = 3
ENOUGH_TO_AVERAGE = 8
# Set on model-written short points.
LEAN = 8.0  # for each unit of cosine by which one side's points lie closer
WEIGHTS = (0.7, 3.8, 0.2)  # for the classifier, the likeness and the agreement
ALONE = 0.72  # for the classifier, where there is no pool


def quick_odds(models: Models, text: str, motion: Motion, pool: Pool | None) -> float:
    """The stance classifier's vote, joined by those of the pool's nearest points where it has both sides."""
    words = plain(text)
    for_it = [unit.side == motion.translate("pro") for unit in pool.units if unit.role == "point"] if pool else []
    if pool is None or min(for_it.count(True), for_it.count(False)) < NEIGHBOURS:
        return ALONE * _classified(models, text, motion, lean=0.0)
    vector = models.encoder.embed([words])[0]
    classified = _classified(models, text, motion, _lean(vector, motion, pool))
    votes = (classified, *_nearest_points(models, words, vector, motion, pool))
    return float(np.dot(WEIGHTS, votes))


def stance_odds(models: Models, texts: list[str], motion: Motion) -> Vectors:
    """The classifier reads each text against both positions."""
    stances = models.classifiers.stances([(text, position(motion, side)) for text in texts for side in SIDES])
    odds = np.log(stances[:, 1] + 1e-4) - np.log(stances[:, 0] + 1e-4)
    votes: Vectors = (odds[0::2] - odds[1::2]) / 2
    return votes


def as_conditional(text: str) -> str:
    """ "Ban it and the labs move abroad" warns against the ban. "Legalise it and tax it" is two demands."""
    warning = WARNING.fullmatch(text)
    return f"If we {warning[1][0].lower()}{warning[1][1:]}, {warning[2]}" if warning else text


def _classified(models: Models, text: str, motion: Motion, lean: float) -> float:
    claim, words = outline(models.classifiers, text).claim, as_conditional(plain(text))
    votes = stance_odds(models, [words, claim] if claim and len(claim) < len(words) - 2 else [words], motion)
    disagree = votes.min() < -DISSENT and votes.max() > DISSENT  # the claim says one thing and the whole text another
    limit = DISSENT if disagree else MAX_LOGIT
    return float(np.clip(votes.mean() + lean, -limit, limit))


def _lean(vector: Vectors, motion: Motion, pool: Pool) -> float:
    cosines = pool.vectors @ vector
    for_it = np.array([unit.side == motion.translate("pro") for unit in pool.units], dtype=bool)
    pro, con = (np.sort(cosines[members])[-LEAN_NEIGHBOURS:].mean() for members in (for_it, ~for_it))
    return LEAN * float(pro - con)


def _nearest_points(models: Models, text: str, vector: Vectors, motion: Motion, pool: Pool) -> tuple[float, float]:
    """How much more the text resembles, and agrees with, the nearest points for the motion than those against it."""
    rows = [row for row, unit in enumerate(pool.units) if unit.role == "point"]
    points, vectors = [pool.units[row] for row in rows], np.vstack([vector, pool.vectors[rows]])
    if len(points) >= ENOUGH_TO_AVERAGE:
        vectors = _without_direction(vectors, vectors[1:].mean(axis=0))
    closeness = vectors[1:] @ vectors[0]
    for_it = np.array([point.side == motion.translate("pro") for point in points])
    sides = map(np.flatnonzero, (for_it, ~for_it))
    nearest = np.array([members[np.argsort(-closeness[members])[:NEIGHBOURS]] for members in sides])
    # The library's units make their point before the first comma.
    said = [points[row] for row in nearest.flat]
    openings = [unit.text.partition(",")[0] if unit.source == MODEL_WRITTEN else unit.text for unit in said]
    relations = np.log(models.classifiers.relations([(text, opening) for opening in openings]) + 1e-4)
    agreement = (relations[:, 1] - relations[:, 0]).reshape(nearest.shape).mean(axis=1)
    return float(closeness[nearest[0, 0]] - closeness[nearest[1, 0]]), float(agreement[0] - agreement[1])


def _without_direction(vectors: Vectors, direction: Vectors) -> Vectors:
    """The embeddings, at unit length again, with what they have in common with it taken out."""
    rest = vectors - np.outer(vectors @ direction, direction) / (direction @ direction)
    gists: Vectors = rest / np.maximum(np.linalg.norm(rest, axis=1, keepdims=True), 1e-6)
    return gists
