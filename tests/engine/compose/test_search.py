import math
from itertools import pairwise, permutations

import numpy as np
import pytest

from engine.compose.cohesion import cohesion
from engine.compose.search import SELECTION_WEIGHT, Candidates, arrangement_score, best_order, best_sequence
from engine.compose.weights import composer
from scripts.training.composer import compositions

LOGOS = composer().strategies["logos"]


def candidates(count, rng):
    zeros = np.zeros((count + 1, count))
    types = rng.integers(6, size=count).tolist()
    return Candidates(types, rng.random((count, count)), zeros, rng.random(count), np.diag(zeros[0] + np.inf))


def test_the_search_finds_what_enumeration_finds():
    units = candidates(6, np.random.default_rng(0))

    def score(path):
        types = [-1, *(units.types[at] for at in path), -1]
        selection = sum(LOGOS.selection[first][second] for first, second in pairwise(types))
        phrasing = np.dot(LOGOS.phrasing.coefficients, [units.similarity[pair] for pair in pairwise(path)])
        return SELECTION_WEIGHT * selection + phrasing + units.merit[list(path)].sum()

    best = max(((0, 1, *rest) for rest in permutations(range(2, 6), 3)), key=score)
    found = best_sequence(LOGOS, units, [np.array([0]), np.array([1]), *[np.arange(2, 6)] * 3])
    assert found == (pytest.approx(score(best)), list(best))


def test_units_that_clash_cannot_fill_two_slots():
    units = candidates(2, np.random.default_rng(0))
    units.overlap[:] = np.inf
    assert best_sequence(LOGOS, units, [np.arange(2)] * 2) is None


def test_the_shipped_arrangement_model_is_laplace_over_the_compositions():
    written = [each.roles for each in compositions() if each.strategy == "logos"]
    opening = sum(roles[0] == "thesis" for roles in written)
    vocabulary = 6  # three roles, start, end and unknown
    expected = math.log((opening + 1) / (len(written) + vocabulary))
    assert LOGOS.arrangement["<s> <s> thesis"] == pytest.approx(expected, abs=1e-3)


def test_logos_opens_with_its_thesis_and_pathos_closes_with_it():
    first, last = ("thesis", "pro", "pro", "con", "pro"), ("pro", "pro", "con", "pro", "thesis")
    pathos = composer().strategies["pathos"]
    assert arrangement_score(LOGOS, first) > arrangement_score(LOGOS, last)
    assert arrangement_score(pathos, last) > arrangement_score(pathos, first)


def test_a_unit_that_turns_follows_the_objection():
    texts = ["but few use it", "the bus is slow", "the bus is cheap", "scrap the bus"]
    roles = ["pro", "pro", "con", "thesis"]
    follows = cohesion(texts, [role == "con" for role in roles])
    units = Candidates([0] * 4, np.zeros((4, 4)), follows, np.zeros(4), np.diag([np.inf] * 4))
    assert (2, 0) in pairwise(best_order(LOGOS, units, roles))


@pytest.mark.parametrize("strategy", ["logos", "pathos"])
def test_there_are_sixty_compositions_of_the_default_shape(strategy):
    written = {each for each in compositions() if each.strategy == strategy}
    assert len(written) >= 60
    assert {tuple(sorted(each.roles)) for each in written} == {("con", "pro", "pro", "pro", "thesis")}
