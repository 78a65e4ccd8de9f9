"""Finding frames that the tagger cannot tell apart."""

from itertools import combinations

from engine.models.registry import Models
from engine.values import FrameSet


def confusable(models: Models, frameset: FrameSet) -> list[tuple[str, str]]:
    vectors = models.encoder.embed([frameset.frame(frame_id).description for frame_id in frameset.ids])
    return [(a, b) for (a, u), (b, v) in combinations(zip(frameset.ids, vectors, strict=True), 2) if u @ v > 0.75]
