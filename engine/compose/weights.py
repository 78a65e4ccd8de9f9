"""The fitted composer as plain tables, so that a request needs neither nltk nor scikit-learn."""

from functools import cache

import numpy as np
from pydantic import BaseModel

from engine.library import WEIGHTS
from engine.values import Strategy, Vectors

FILE = WEIGHTS / "composer.json"
START, END = "<s>", "</s>"


class Linear(BaseModel):
    coefficients: list[float]
    intercept: float

    def __call__(self, rows: Vectors) -> Vectors:
        return rows @ np.array(self.coefficients, dtype=np.float32) + np.float32(self.intercept)


class UnitTypes(BaseModel):
    """k-means over standardised style features."""

    mean: list[float]
    scale: list[float]
    centres: list[list[float]]

    def __call__(self, features: Vectors) -> list[int]:
        standard = (features - self.mean) / self.scale
        return [int(kind) for kind in np.linalg.norm(standard[:, None] - self.centres, axis=-1).argmin(axis=1)]


class StrategyModel(BaseModel):
    """The synthesis paper's three models for one strategy."""

    selection: list[
        list[float]
    ]  # log P(column's type | row's type); the last row is the start, the last column the end
    arrangement: dict[str, float]  # log P(third role | the two before), under "first second third"
    phrasing: Linear  # from the similarity of each adjacent pair


class Composer(BaseModel):
    types: UnitTypes
    strategies: dict[Strategy, StrategyModel]
    pathos_of_style: Linear  # log-odds of pathos, from style features
    pathos_of_meaning: Linear  # the same, from a sentence embedding


@cache
def composer() -> Composer:
    return Composer.model_validate_json(FILE.read_bytes())
