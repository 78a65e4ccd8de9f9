"""Whether a sentence reasons (logos) or moves (pathos)."""

from collections.abc import Sequence

import numpy as np

from engine.compose.style import NAMES, features
from engine.compose.weights import composer
from engine.values import Strategy, Vectors

# The classifier knows library units, which move by scenes. Crowd text moves by loaded words, which count extra.
LOADED = {"outrage": 2.5, "distress": 1.5, "devotion": 1.0, "negative": 0.4}
LOADED_WEIGHTS = np.array([LOADED.get(name, 0.0) for name in NAMES], dtype=np.float32)
MIN_PATHOS_WARMTH = 1.0


def warmth(style: Vectors) -> Vectors:
    """For each row of style features, how moving the words are: about -3 for a dry sentence, 5 for a fervent one."""
    return 0.6 * composer().pathos_of_style(style) + style @ LOADED_WEIGHTS


def appeals(texts: Sequence[str]) -> list[Strategy]:
    """From the words alone: no neural model runs."""
    return ["pathos" if score > MIN_PATHOS_WARMTH else "logos" for score in warmth(features(texts))]
