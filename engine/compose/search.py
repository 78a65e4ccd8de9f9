"""The paper's arrangement, selection and phrasing models as one beam search, in place of listing every candidate."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from engine.compose.index import Rows
from engine.compose.weights import END, START, StrategyModel
from engine.values import CaseRole, Vectors

Arrangement = tuple[CaseRole, ...]

BEAM = 12
ARRANGEMENTS_TRIED = 20
ARRANGEMENT_WEIGHT = 0.25
SELECTION_WEIGHT = 0.25  # at full weight, the commonest unit type would fill every case


@dataclass(frozen=True, eq=False)
class Candidates:
    types: list[int]
    similarity: Vectors  # the cosine of each two units
    cohesion: Vectors  # what the column's unit gains by following the row's; the last row is the start
    merit: Vectors  # what each unit is worth wherever it stands
    overlap: Vectors  # what it costs to have both units in one case; infinite for a unit and itself


def arrangements(theses: int, cons: int, pros: int) -> Iterator[Arrangement]:
    places = range(theses + cons + pros)
    for thesis_at in combinations(places, theses):
        for con_at in combinations([place for place in places if place not in thesis_at], cons):
            yield tuple("thesis" if place in thesis_at else "con" if place in con_at else "pro" for place in places)


def arrangement_score(model: StrategyModel, roles: Arrangement) -> float:
    """The log-probability of the roles under the 3-gram model."""
    padded = (START, START, *roles, END)
    return sum(model.arrangement[" ".join(padded[start : start + 3])] for start in range(len(padded) - 2))


def best_sequence(model: StrategyModel, units: Candidates, slots: Sequence[Rows]) -> tuple[float, list[int]] | None:
    """The best score and one unit from each slot, or None if the slots cannot all be filled."""
    selection = SELECTION_WEIGHT * np.array(model.selection)
    types = np.array(units.types, dtype=np.intp)
    slopes = model.phrasing.coefficients
    settled = [int(slot[0]) for slot in slots if len(slot) == 1]
    paths, scores = np.empty((1, 0), dtype=np.intp), np.zeros(1)
    for place, slot in enumerate(slots):
        step = scores[:, None] + units.merit[slot] - units.overlap[paths][:, :, slot].sum(axis=1)
        if len(slot) > 1:  # leave room for the units that a later slot must have
            step[:, np.isinf(units.overlap[settled][:, slot]).any(axis=0)] = -np.inf
        if place == 0:
            step += selection[-1, types[slot]] + units.cohesion[-1, slot]
        else:
            last = paths[:, -1]
            # The regression has a slope for each junction of five units. Other lengths take the nearest one.
            slope = slopes[round((place - 1) / max(1, len(slots) - 2) * (len(slopes) - 1))]
            step += selection[np.ix_(types[last], types[slot])] + slope * units.similarity[np.ix_(last, slot)]
            step += units.cohesion[np.ix_(last, slot)]
        if place == len(slots) - 1:
            step += selection[types[slot], -1]
        best = np.argsort(-step, axis=None, kind="stable")[:BEAM]
        best = best[np.isfinite(step.ravel()[best])]
        if not len(best):
            return None
        paths, scores = np.column_stack([paths[best // len(slot)], slot[best % len(slot)]]), step.ravel()[best]
    return float(scores[0]), paths[0].tolist()


def best_order(model: StrategyModel, units: Candidates, roles: Sequence[CaseRole]) -> list[int]:
    """All the given units, in the order that the three models like best together."""
    possible = arrangements(roles.count("thesis"), roles.count("con"), roles.count("pro"))
    scored = sorted(((arrangement_score(model, each), each) for each in possible), reverse=True)[:ARRANGEMENTS_TRIED]
    rows = {role: np.flatnonzero(np.array(roles) == role) for role in roles}
    found = [
        (ARRANGEMENT_WEIGHT * score + best[0], best[1])
        for score, arrangement in scored
        if (best := best_sequence(model, units, [rows[role] for role in arrangement]))
    ]
    return max(found)[1]
