"""How near whole sentences lie to frames in meaning."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from engine.models.registry import Models
from engine.values import Frame, Vectors

CACHED_FRAMES = 256


def similarities(models: Models, frames: Sequence[Frame], vectors: Vectors) -> Vectors:
    """For each vector and frame, the mean of its cosines with the frame's description and with its examples."""
    return vectors @ np.stack([_centre(models, frame) for frame in frames]).T


@lru_cache(maxsize=CACHED_FRAMES)
def _centre(models: Models, frame: Frame) -> Vectors:
    described, *examples = models.encoder.embed([f"{frame.id.replace('-', ' ')}: {frame.description}", *frame.examples])
    shown = np.mean(examples, axis=0) if examples else described
    centre: Vectors = (described + shown / np.linalg.norm(shown)) / 2
    return centre
