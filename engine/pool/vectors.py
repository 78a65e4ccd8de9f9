"""Embeddings as they are stored: half precision, which moves a cosine by less than 0.001."""

from collections.abc import Sequence

import numpy as np

from engine.values import Vectors

WIDTH = 384
STORED = np.dtype("<f2")


def pack(vectors: Vectors) -> list[bytes]:
    return [row.tobytes() for row in vectors.astype(STORED)]


def unpack(rows: Sequence[bytes]) -> Vectors:
    vectors = np.frombuffer(b"".join(rows), dtype=STORED).reshape(len(rows), WIDTH).astype(np.float32)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    return vectors
