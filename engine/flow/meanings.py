"""Embeddings that are remembered, since every speech is compared with all the points before it."""

import hashlib
import threading
from collections.abc import Sequence

import numpy as np

from engine.models.registry import Models
from engine.values import Vectors

REMEMBERED = 4096  # about 6 MB


class Meanings:
    """It keeps digests and vectors, and none of a member's words."""

    def __init__(self, models: Models) -> None:
        self._encoder = models.encoder
        self._known: dict[bytes, Vectors] = {}
        self._lock = threading.Lock()

    def of(self, texts: Sequence[str]) -> Vectors:
        keys = [hashlib.blake2b(text.encode(), digest_size=16).digest() for text in texts]
        with self._lock:
            new = {key: text for key, text in zip(keys, texts, strict=True) if key not in self._known}
            self._known.update(zip(new, self._encoder.embed(list(new.values())), strict=True))
            vectors = np.array([self._known[key] for key in keys])
            for oldest in list(self._known)[:-REMEMBERED]:
                del self._known[oldest]
        return vectors


def meanings_for(models: Models) -> Meanings:
    return models.load("meanings", lambda: Meanings(models))


def unit(vector: Vectors) -> Vectors:
    return vector / max(float(np.linalg.norm(vector)), 1e-9)
