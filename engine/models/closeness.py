"""How close texts are in what they say about a motion, once their all being about it is taken out."""

from collections.abc import Sequence

import numpy as np

from engine.models.registry import Models
from engine.values import Vectors


def beyond_motion(models: Models, texts: Sequence[str], motion: str) -> Vectors:
    """One unit-length row a text, so that a dot product is a cosine."""
    vectors = models.encoder.embed([motion, *texts])
    rows = vectors[1:] - np.outer(vectors[1:] @ vectors[0], vectors[0])
    unit_rows: Vectors = rows / np.linalg.norm(rows, axis=1, keepdims=True).clip(min=1e-6)
    return unit_rows
