"""A pool as arrays, and what its embeddings say about which units make, or meet, the same point."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from engine.compose.phrasing import restates
from engine.compose.weights import composer
from engine.text.words import stems
from engine.values import MODEL_DRAFTED, MODEL_WRITTEN, Pool, Vectors

Mask: TypeAlias = NDArray[np.bool_]
Rows: TypeAlias = NDArray[np.intp]

MIN_GROUP = 8
FEWEST_OTHER_POINTS = 3
NEIGHBOURS = 4
# Words of any argument on any subject, so that two units which share them need not share a point.
VAGUE = stems(
    "more most many much some such only other make people need able even while every each like well thing lead cause "
    "allow help provide give take good better often all any one get use way"
)


@dataclass(frozen=True, eq=False)
class Index:
    """One entry for each of the pool's units."""

    pro: Mask
    point: Mask
    curated: Mask  # from the library or a brief, so its appeal and answers can be trusted
    own: Mask  # the club's: a server's unit, or one that rests on a document
    drafted: Mask
    only_answers: Mask  # written to meet one objection, and senseless without it
    linked: Mask  # to a source
    pathos: Mask
    restates: Mask  # says "it should be banned" or the like
    quality: Vectors
    awkward: Vectors  # a guess at the blemishes, without reading the words
    substance: Vectors  # as an answer: a short unit near the bare motion only denies what it is set against
    moving: Vectors  # log-odds of pathos, from the embedding
    gists: Vectors  # unit-length embeddings without what all the topic's units share
    answers: list[tuple[int, int]]  # (a point, a point that the library says rebuts it)


_indexes: WeakKeyDictionary[Pool, tuple[Index, Vectors]] = WeakKeyDictionary()


def index_of(pool: Pool) -> Index:
    return _indexed(pool)[0]


def gists(pool: Pool, vectors: Vectors) -> Vectors:
    """Other texts' embeddings, made comparable with the index's gists."""
    return _without(_indexed(pool)[1], vectors)


def lean(index: Index, rows: Rows) -> Vectors:
    """How much closer each unit lies to its own side's points than to the other's. Below 0, it may be mis-sided."""
    sides = [np.flatnonzero(index.point & (index.pro == pro)) for pro in (False, True)]
    if min(map(len, sides)) < 5 * NEIGHBOURS:
        return np.zeros(len(rows), dtype=np.float32)
    cosines = index.gists[rows] @ index.gists.T
    cosines[np.arange(len(rows)), rows] = 0
    con, pro = (np.partition(cosines[:, side], -NEIGHBOURS)[:, -NEIGHBOURS:].mean(axis=1) for side in sides)
    return np.where(index.pro[rows], pro - con, con - pro)


def shared_words(pool: Pool, texts: Sequence[str]) -> Vectors:
    """For each two texts, how many telling words they share. A word that many of them use counts for less."""
    ignored = stems(pool.topic.motion) | VAGUE
    columns: dict[str, int] = {}
    cells = [
        (row, columns.setdefault(stem, len(columns)))
        for row, text in enumerate(texts)
        for stem in stems(text) - ignored
    ]
    uses = np.zeros((len(texts), len(columns)), dtype=np.float32)
    uses[[row for row, _ in cells], [column for _, column in cells]] = 1
    return (uses * np.minimum(1, 4 / uses.sum(axis=0))) @ uses.T


def meeting(cosine: float, words: float) -> float:
    """How squarely an answer meets a point: their cosine, raised by shared words."""
    return cosine + 0.1 * min(2.0, words)


def _indexed(pool: Pool) -> tuple[Index, Vectors]:
    if pool not in _indexes:
        _indexes[pool] = _build(pool)
    return _indexes[pool]


def _build(pool: Pool) -> tuple[Index, Vectors]:
    developed = {unit.develops for unit in pool.development}
    flags = [
        (
            unit.side == "pro",
            unit.role == "point",
            unit.source == MODEL_DRAFTED
            or (unit.source == MODEL_WRITTEN and bool(unit.question or unit.part or unit.role == "thesis")),
            unit.guild_id is not None or bool(unit.quote) or (unit.key in developed and not unit.is_by_model),
            unit.source == MODEL_DRAFTED,
            unit.part in ("objection", "answer") or (unit.source == MODEL_DRAFTED and bool(unit.answers)),
            bool(unit.link),
            unit.appeal == "pathos",
            restates(unit.text, pool.topic),
        )
        for unit in pool.units
    ]
    pro, point, curated, own, drafted, only_answers, linked, pathos, restating = np.array(flags, dtype=bool).T
    # A document's replies are kept for their objections, unless their side has too little else to say.
    replies = np.array([bool(unit.quote and unit.answers) for unit in pool.units])
    for side in (pro, ~pro):
        if (side & point & ~replies & ~only_answers).sum() >= FEWEST_OTHER_POINTS:
            only_answers |= side & replies
    # Two units that both name the topic, or both say "should be banned", look alike whatever their reasons are.
    groups = [group for group in (point, restating) if group.sum() >= MIN_GROUP]
    common = [pool.vectors[group].mean(axis=0) for group in groups] + list(pool.vectors[~point & ~curated][:2])
    shared = np.linalg.qr(np.reshape(common, (len(common), pool.vectors.shape[1])).T)[0].astype(np.float32)
    rows = {unit.key: row for row, unit in enumerate(pool.units)}
    answers = [(rows[key], row) for row, unit in enumerate(pool.units) for key in unit.answers if key in rows]
    quality = np.array([unit.quality for unit in pool.units], dtype=np.float32)
    sizes = np.array([len(unit.text) for unit in pool.units])
    several = np.array([". " in unit.text for unit in pool.units])
    awkward = ~curated * (2.0 * restating + 1.2 * several + np.abs(sizes - np.clip(sizes, 70, 165)) / 20)
    centre = pool.vectors.mean(axis=0)
    typical = pool.vectors @ (centre / np.linalg.norm(centre))
    substance = 0.5 * np.log(np.minimum(sizes, 170) / 120) - 0.7 * (typical - typical.mean())
    moving = composer().pathos_of_meaning(pool.vectors)
    gist = _without(shared, pool.vectors)
    index = Index(
        pro,
        point,
        curated,
        own,
        drafted,
        only_answers,
        linked,
        pathos,
        restating,
        quality,
        awkward,
        substance,
        moving,
        gist,
        answers,
    )
    return index, shared


def _without(directions: Vectors, vectors: Vectors) -> Vectors:
    rest = vectors - vectors @ directions @ directions.T
    return rest / np.maximum(np.linalg.norm(rest, axis=-1, keepdims=True), 0.1)
