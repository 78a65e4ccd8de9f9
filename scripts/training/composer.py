"""Fit the synthesis paper's models and the appeal classifiers: python -m scripts.training.composer"""

import csv
import json
import math
import random
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise, product
from pathlib import Path
from typing import Any, cast, get_args

import numpy as np
from nltk.lm import Laplace
from nltk.lm.preprocessing import padded_everygram_pipeline
from sklearn.cluster import KMeans
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.preprocessing import StandardScaler

from engine import library
from engine.compose.style import features
from engine.compose.weights import END, FILE, START, Composer, Linear, StrategyModel, UnitTypes
from engine.config import ModelSettings
from engine.models.registry import Models
from engine.values import CaseRole, Side, Strategy, Unit, Vectors

SEED = 13
TYPES = 6
SELECTION_ORDER = 2
ARRANGEMENT_ORDER = 3
COMPOSITIONS = Path(__file__).parent / "data" / "compositions.tsv"

Embeddings = Mapping[Unit, Vectors]


@dataclass(frozen=True)
class Composition:
    topic: str
    side: Side
    strategy: Strategy
    units: tuple[Unit, ...]

    @property
    def roles(self) -> list[CaseRole]:
        return [role_of(unit, self.side) for unit in self.units]


def role_of(unit: Unit, side: Side) -> CaseRole:
    return "con" if unit.side != side else "thesis" if unit.role == "thesis" else "pro"


def compositions() -> list[Composition]:
    units = {(topic, unit.key): unit for topic in library.topics() for unit in library.units(topic)}
    with COMPOSITIONS.open(encoding="utf-8", newline="") as file:
        return [
            Composition(
                row["topic"],
                cast(Side, row["side"]),
                cast(Strategy, row["strategy"]),
                tuple(units[row["topic"], key] for key in row["units"].split()),
            )
            for row in csv.DictReader(file, delimiter="\t")
        ]


def embed_library() -> Embeddings:
    units = [unit for topic in library.topics() for unit in library.units(topic)]
    return dict(zip(units, Models(ModelSettings()).encoder.embed([unit.text for unit in units]), strict=True))


def random_composition(like: Composition, rng: random.Random) -> Composition:
    """The paper's baseline: a thesis, a con and three pro units, drawn and ordered at random."""
    usable = [unit for unit in library.units(like.topic) if unit.side == like.side or unit.role == "point"]
    drawn = [
        unit
        for role, count in (("thesis", 1), ("con", 1), ("pro", 3))
        for unit in rng.sample([unit for unit in usable if role_of(unit, like.side) == role], count)
    ]
    return Composition(like.topic, like.side, like.strategy, tuple(rng.sample(drawn, len(drawn))))


def language_model(order: int, sentences: Sequence[Sequence[str]]) -> Laplace:
    model = Laplace(order)
    model.fit(*padded_everygram_pipeline(order, sentences))
    return model


def type_sequence(types: UnitTypes, composition: Composition) -> list[str]:
    return [str(kind) for kind in types(features([unit.text for unit in composition.units]))]


def phrasing_examples(written: Sequence[Composition], vectors: Embeddings) -> tuple[list[list[float]], list[float]]:
    """Adjacent units' similarities, and the summed probabilities of those bigrams among the written compositions.

    A random composition joins each written one. Without them the regression never sees an incoherent case.
    """
    rng = random.Random(SEED)
    bigrams = Counter(pair for composition in written for pair in pairwise(composition.units))
    firsts = Counter(first for first, _ in bigrams.elements())
    examples = [*written, *(random_composition(composition, rng) for composition in written)]
    return (
        [[float(vectors[a] @ vectors[b]) for a, b in pairwise(example.units)] for example in examples],
        [sum(bigrams[a, b] / max(1, firsts[a]) for a, b in pairwise(example.units)) for example in examples],
    )


def fit_strategy(written: Sequence[Composition], types: UnitTypes, vectors: Embeddings) -> StrategyModel:
    selection = language_model(SELECTION_ORDER, [type_sequence(types, composition) for composition in written])
    arrangement = language_model(ARRANGEMENT_ORDER, [composition.roles for composition in written])
    kinds = [str(kind) for kind in range(TYPES)]
    roles = (START, *get_args(CaseRole), END)
    phrasing = LinearRegression().fit(*phrasing_examples(written, vectors))
    return StrategyModel(
        selection=[[math.log(selection.score(kind, [last])) for kind in [*kinds, END]] for last in [*kinds, START]],
        arrangement={
            " ".join(gram): math.log(arrangement.score(gram[2], gram[:2]))
            for gram in product(roles[:-1], roles[:-1], roles[1:])
        },
        phrasing=Linear(coefficients=phrasing.coef_.tolist(), intercept=phrasing.intercept_),
    )


def fit_pathos(rows: Vectors, units: Sequence[Unit], strength: float) -> Linear:
    model = LogisticRegression(C=strength, max_iter=1000).fit(rows, [unit.appeal == "pathos" for unit in units])
    return Linear(coefficients=model.coef_[0].tolist(), intercept=model.intercept_[0])


def fit(written: Sequence[Composition], vectors: Embeddings) -> Composer:
    units = list(vectors)
    style = features([unit.text for unit in units])
    scaler = StandardScaler().fit(style)
    clusters = KMeans(TYPES, n_init=10, random_state=SEED).fit(scaler.transform(style))
    types = UnitTypes(
        mean=scaler.mean_.tolist(), scale=scaler.scale_.tolist(), centres=clusters.cluster_centers_.tolist()
    )
    return Composer(
        types=types,
        strategies={
            strategy: fit_strategy([each for each in written if each.strategy == strategy], types, vectors)
            for strategy in get_args(Strategy)
        },
        pathos_of_style=fit_pathos(style, units, 0.1),
        pathos_of_meaning=fit_pathos(np.array(list(vectors.values())), units, 3.0),
    )


def save(fitted: Composer) -> None:
    rounded: Any = json.loads(fitted.model_dump_json(), parse_float=lambda number: round(float(number), 4))
    FILE.write_text(json.dumps(rounded) + "\n", "utf-8")


if __name__ == "__main__":
    save(fit(compositions(), embed_library()))
