"""The synthesis paper's Tables 3 to 5, leaving one topic out: python -m scripts.benchmarks.synthesis"""

import random
from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations
from statistics import mean
from typing import Any, get_args

import numpy as np
from nltk.lm.preprocessing import pad_both_ends
from nltk.util import ngrams

from engine import library
from engine.compose.search import Candidates, arrangement_score, arrangements, best_sequence
from engine.compose.style import features
from engine.compose.weights import Composer
from engine.values import Strategy, Unit
from scripts.training import composer as training
from scripts.training.composer import Composition, Embeddings

BASELINE_DRAWS = 200
SIZES = range(1, 6)


def perplexity(order: int, train: Sequence[Sequence[str]], test: Sequence[Sequence[str]]) -> float:
    grams = [gram for sentence in test for gram in ngrams(pad_both_ends(sentence, n=order), order)]
    return float(training.language_model(order, train).perplexity(grams))


def synthesised(fitted: Composer, like: Composition, vectors: Embeddings) -> list[Unit]:
    """By the paper's three models alone, without the product's preferences and checks."""
    units = [unit for unit in library.units(like.topic) if unit.side == like.side or unit.role == "point"]
    rows = np.array([vectors[unit] for unit in units])
    model = fitted.strategies[like.strategy]
    types = fitted.types(features([unit.text for unit in units]))
    nothing = np.zeros((len(units) + 1, len(units)), np.float32)
    candidates = Candidates(types, rows @ rows.T, nothing, nothing[0], np.diag(nothing[0] + np.inf))
    roles = max(arrangements(1, 1, 3), key=lambda roles: arrangement_score(model, roles))
    slots = [np.flatnonzero([training.role_of(unit, like.side) == role for unit in units]) for role in roles]
    found = best_sequence(model, candidates, slots)
    return [units[at] for at in found[1]] if found else []


def overlap(made: Sequence[Unit], written: Sequence[Composition], size: int, sequential: bool) -> float:
    """The share of the made case's n-grams that occur in any written one, in order or just together."""
    if sequential:
        known = {gram for composition in written for gram in ngrams(composition.units, size)}
        return mean(gram in known for gram in ngrams(made, size))
    return mean(any(set(group) <= set(each.units) for each in written) for group in combinations(made, size))


def main() -> None:
    written, vectors, rng = training.compositions(), training.embed_library(), random.Random(training.SEED)
    figures: defaultdict[str, list[list[Any]]] = defaultdict(list)
    for topic in sorted({composition.topic for composition in written}):
        seen = [composition for composition in written if composition.topic != topic]
        fitted = training.fit(seen, {unit: vector for unit, vector in vectors.items() if unit.topic != topic})
        units = library.units(topic)
        moving = np.array([unit.appeal == "pathos" for unit in units])
        by_style = fitted.pathos_of_style(features([unit.text for unit in units])) > 0
        by_meaning = fitted.pathos_of_meaning(np.array([vectors[unit] for unit in units])) > 0
        figures["Appeal accuracy: style, embedding, commonest label"].append(
            [np.mean(by_style == moving), np.mean(by_meaning == moving), max(moving.mean(), 1 - moving.mean())]
        )
        for strategy in get_args(Strategy):
            train = [each for each in seen if each.strategy == strategy]
            test = [each for each in written if (each.topic, each.strategy) == (topic, strategy)]
            types = [[training.type_sequence(fitted.types, each) for each in part] for part in (train, test)]
            roles = [[each.roles for each in part] for part in (train, test)]
            figures[f"Table 3, selection perplexity (2-, 3-gram), {strategy}"].append(
                [perplexity(order, types[0], types[1]) for order in (2, 3)]
            )
            figures[f"Table 4, arrangement perplexity (2-, 3-gram), {strategy}"].append(
                [perplexity(order, roles[0], roles[1]) for order in (2, 3)]
            )
            similarities, sums = training.phrasing_examples(test, vectors)
            errors = fitted.strategies[strategy].phrasing(np.array(similarities)) - sums
            figures[f"Phrasing squared error (model, the mean), {strategy}"].append([np.mean(errors**2), np.var(sums)])
            for side in ("pro", "con"):
                truth = [each for each in test if each.side == side]
                cases = [("model", synthesised(fitted, truth[0], vectors))]
                cases += [
                    ("random", [*training.random_composition(truth[0], rng).units]) for _ in range(BASELINE_DRAWS)
                ]
                for order in ("sequential", "non-sequential"):
                    for maker, case in cases:
                        figures[f"Table 5, {order} overlap % (1- to 5-gram), {strategy}, {maker}"].append(
                            [100 * overlap(case, truth, size, order == "sequential") for size in SIZES]
                        )
    for name, rows in sorted(figures.items()):
        print(f"{name:70}", *(f"{value:6.2f}" for value in np.mean(rows, axis=0)))


if __name__ == "__main__":
    main()
