"""The few dozen units worth searching among, whatever the pool's size, and what each is worth to this case."""

from dataclasses import dataclass

import numpy as np

from engine.compose.appeal import warmth
from engine.compose.blemishes import blemishes
from engine.compose.cohesion import cohesion
from engine.compose.index import Index, Mask, Rows, index_of, lean, meeting, shared_words
from engine.compose.phrasing import wording
from engine.compose.search import Candidates
from engine.compose.style import NAMES, features
from engine.compose.weights import composer
from engine.values import Pool, Side, Strategy, Unit, Vectors

# How many units have their words read, which is most of a request's time.
THESES, POINTS_A_PLACE, PAIRS = 6, 3, 14
PAIRED = 150  # the units of each side that are compared by embedding

# A unit's merit. Each preference outweighs those below it.
OWN = 20.0
IN_FRAME = 8.0
DRAFTED = 5.5  # against it: drafted points only fill the gaps
WRONG_APPEAL = 5.0
LINKED = 6.5
WHOLE = 2.0  # for belonging to an argument that can be developed
LATELY_USED = 1.5  # against it
QUALITY = 5.0  # times the shortfall from 1

AS_DRAFTED = 4.0  # for following the point that it was written after, which it may lean on

# Cosines between gists.
MEETS = 0.42
SAME_POINT = 0.55
SAME_LIBRARY_POINT = 0.75  # library points were written to differ
SAME_WORDS = 0.88  # between whole embeddings
REASONING = [NAMES.index(name) for name in ("cause", "measure", "comparison")]


@dataclass(frozen=True, eq=False)
class Wanted:
    """What is asked for. The side is the pool topic's; the masks have an entry for each of the pool's units."""

    side: Side
    strategy: Strategy
    length: int
    in_frame: Mask
    allowed: Mask
    recent: Mask
    linked_only: bool = False  # whether an answer must have been written for its objection


@dataclass(frozen=True, eq=False)
class Shortlist:
    """`theses`, `points` and `exchanges` are positions in `units`."""

    units: list[Unit]
    candidates: Candidates
    theses: Rows
    points: Rows
    exchanges: list[tuple[int, int, float]]  # an objection, its answer, and how squarely that meets it


def shortlist(pool: Pool, wanted: Wanted, rng: np.random.Generator) -> Shortlist:
    index = index_of(pool)
    ours = index.pro == (wanted.side == "pro")
    preference = (
        OWN * (index.own & ours)
        + IN_FRAME * (wanted.in_frame & ours)
        + LINKED * (index.linked & ours & (wanted.strategy == "logos"))
        + WHOLE * np.array([bool(unit.label or unit.part) for unit in pool.units])
        - DRAFTED * index.drafted
        - LATELY_USED * wanted.recent
        - QUALITY * (1 - index.quality)
    )
    # Only shortlisted units have their words read. To choose it, appeal is guessed from the label and embedding.
    warm = 3.0 * index.pathos + 0.3 * index.moving
    rough = preference + (warm if wanted.strategy == "pathos" else -warm) + 2.0 * index.curated - index.awkward
    rough += 0.4 * rng.gumbel(size=len(rough))

    def best(among: Mask, count: int) -> Rows:
        rows = np.flatnonzero(among & wanted.allowed)
        return rows[np.argsort(-rough[rows])[:count]]

    # A reply to one argument's objection means nothing without that argument, and nobody objects in pathos.
    parts = np.array([unit.part for unit in pool.units])
    answering = best(ours & index.point & (parts != "answer"), PAIRED)
    objecting = best(~ours & index.point & ~index.only_answers & (parts == ""), PAIRED)
    pairs = _pairs(index, objecting, answering, rough, wanted.linked_only)
    points = best(ours & index.point & ~index.only_answers, POINTS_A_PLACE * wanted.length)
    paired = np.array(pairs, dtype=np.intp).ravel()
    rows = np.unique(np.concatenate([best(ours & ~index.point, THESES), points, paired]))
    units = [pool.units[row] for row in rows]
    texts = [wording(unit, pool.topic).clause for unit in units]
    style, words = features(texts), shared_words(pool, texts)
    # The objection is the other side's voice, so its appeal matters less.
    fit = _fit(index, rows, style, wanted.strategy) * np.where(ours[rows], 1.0, 0.3)
    flaws = np.array([blemishes(unit, pool.topic) for unit in units])
    vouched_for = index.curated | index.linked | index.own
    doubt = np.where(vouched_for[rows], 0.0, 12 * np.clip(0.08 - lean(index, rows), 0, 0.25))
    similarity = pool.vectors[rows] @ pool.vectors[rows].T
    follows = cohesion([unit.text for unit in units], (~ours[rows]).tolist())
    drafted = index.drafted[rows]
    follows[:-1] += AS_DRAFTED * (np.outer(drafted, drafted) & (rows[:, None] + 1 == rows))
    overlap = _overlap(index, rows, units, similarity, words)
    return Shortlist(
        units,
        Candidates(composer().types(style), similarity, follows, preference[rows] + fit - flaws - doubt, overlap),
        theses=np.flatnonzero(~index.point[rows]),
        points=np.flatnonzero((ours & index.point & ~index.only_answers)[rows]),
        exchanges=_exchanges(index, rows, pairs, words),
    )


def _pairs(index: Index, objections: Rows, answers: Rows, rough: Vectors, linked_only: bool) -> list[tuple[int, int]]:
    """The most promising (objection, answer) pairs: those that the library names, and the closest of the rest."""
    usable = {*objections.tolist(), *answers.tolist()}
    replies = set(answers.tolist())
    named = [pair for pair in index.answers if pair[0] in usable and pair[1] in replies]
    named.sort(key=lambda pair: -rough[pair[1]] - 0.3 * rough[pair[0]])
    if linked_only:
        return named[:PAIRS]
    cosines = index.gists[objections] @ index.gists[answers].T
    cosines[:, (index.drafted | index.only_answers)[answers]] = 0
    cosines[np.outer(index.curated[objections], index.curated[answers])] = 0  # the library would have named them
    cosines -= 0.1 * np.logical_and.outer(index.restates[objections], index.restates[answers])
    firsts, seconds = np.nonzero(cosines >= MEETS - 0.12)
    promise = 12 * (cosines[firsts, seconds] + index.substance[answers[seconds]])
    promise += 0.5 * (rough[answers[seconds]] + 0.3 * rough[objections[firsts]])
    promise -= 0.6 * (index.awkward[objections[firsts]] + index.awkward[answers[seconds]])
    found = [(int(objections[firsts[at]]), int(answers[seconds[at]])) for at in np.argsort(-promise)[:PAIRS]]
    return named[:PAIRS] + found


def _exchanges(index: Index, rows: Rows, pairs: list[tuple[int, int]], words: Vectors) -> list[tuple[int, int, float]]:
    exchanges = []
    for pair in pairs:
        objection, answer = np.searchsorted(rows, pair).tolist()
        strength = float(index.gists[pair[0]] @ index.gists[pair[1]])
        if pair in index.answers:
            exchanges.append((objection, answer, 0.7 + 0.3 * strength))
            continue
        strength = meeting(strength, words[objection, answer])
        if strength >= MEETS:
            exchanges.append((objection, answer, min(0.3 + 0.5 * strength + index.substance[pair[1]], 0.75)))
    return exchanges


def _fit(index: Index, rows: Rows, style: Vectors, strategy: Strategy) -> Vectors:
    """0 for a unit that plainly has the strategy's appeal, and less the further it is from that."""
    heat = warmth(style) + 0.4 * index.moving[rows]
    if strategy == "pathos":
        measured = 0.9 * np.clip(heat - 5.5, -7, 0)
    else:
        measured = -np.clip(heat + 1.5, 0, 5) + 0.5 * (np.minimum(style[:, REASONING].sum(axis=1), 3) - 3)
    labelled = -WRONG_APPEAL * (index.pathos[rows] != (strategy == "pathos"))
    return np.where(index.curated[rows], labelled, np.maximum(measured, -WRONG_APPEAL - 1) - 0.5)


def _overlap(index: Index, rows: Rows, units: list[Unit], similarity: Vectors, words: Vectors) -> Vectors:
    cosines = index.gists[rows] @ index.gists[rows].T
    frames = np.array([unit.frame for unit in units])
    points = np.outer(index.point[rows], index.point[rows])
    allied = np.equal.outer(index.pro[rows], index.pro[rows])
    curated = np.outer(index.curated[rows], index.curated[rows])
    same_frame = (frames[:, None] == frames) & (frames != "")
    cost = (
        np.where(curated, 6, 14) * np.maximum(0, cosines - np.where(curated, 0.15, 0.05))
        + 0.6 * words
        + 1.5 * same_frame
    )
    # Crowd text makes one point in many wordings.
    alike = 40 * np.maximum(0, cosines - 0.1) + 50 * np.maximum(0, similarity - 0.65)
    cost += np.outer(~index.curated[rows], ~index.curated[rows]) * (alike + 3 * words + 5 * same_frame)
    cost[(cosines > np.where(curated, SAME_LIBRARY_POINT, SAME_POINT)) | (similarity > SAME_WORDS)] = np.inf
    # A side of the library has one whole argument in each frame, so another unit in that frame is the same point.
    whole = np.array([unit.is_by_model and bool(unit.label or unit.part == "moving") for unit in units])
    alone = ~index.only_answers[rows]
    cost[same_frame & curated & np.logical_or.outer(whole, whole) & np.outer(alone, alone)] = np.inf
    # A point may develop the thesis but not repeat it, and an objection is meant to be close to its answer.
    cost = np.where(points, cost, 10 * np.maximum(0, cosines - 0.35) + 0.4 * words)
    cost[~allied] = 0
    # Drafts were checked against each other as they were written, and an answer may well return to a point.
    cost[np.outer(index.drafted[rows], ~alone) | np.outer(~alone, index.drafted[rows])] = 0
    np.fill_diagonal(cost, np.inf)
    return cost
