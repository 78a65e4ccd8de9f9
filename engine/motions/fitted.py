"""The small logistic models that weigh the evidence for a topic. scripts/training/matching.py fits them."""

import json
import math
from collections.abc import Mapping
from functools import cache

from engine.library import WEIGHTS

FILE = WEIGHTS / "matching.json"

Evidence = Mapping[str, float]


def odds(model: str, evidence: Evidence) -> float:
    """Log odds."""
    weights = _weights()[model]
    return weights["bias"] + sum(weights[name] * value for name, value in evidence.items())


def log_odds(chance: float) -> float:
    return math.log((chance + 0.002) / (1.002 - chance))  # the classifiers' last decimals say nothing


@cache
def _weights() -> dict[str, dict[str, float]]:
    found: dict[str, dict[str, float]] = json.loads(FILE.read_text("utf-8"))
    return found
