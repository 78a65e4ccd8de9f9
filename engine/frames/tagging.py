"""The right tagger for any frame set."""

from collections.abc import Sequence

import numpy as np

from engine import library
from engine.frames.spans import Tagger, Tagging, word_offsets
from engine.models.registry import Models
from engine.values import FrameSet, Vectors


class PrototypeTagger:
    def __init__(self, models: Models, frameset: FrameSet) -> None:
        self.encoder = models.encoder
        self.ids = frameset.ids
        frames = [frameset.frame(frame_id) for frame_id in self.ids]
        means = np.array([self.encoder.embed([f"{f.id}: {f.description}", *f.examples]).mean(0) for f in frames])
        self.prototypes = means / np.linalg.norm(means, axis=1, keepdims=True)

    def tag(self, texts: Sequence[str]) -> list[Tagging]:
        taggings = []
        for text, scores in zip(texts, self.encoder.embed(texts) @ self.prototypes.T, strict=True):
            odds = np.exp(20 * (scores - 0.2))
            words = word_offsets(text)
            taggings.append(Tagging(text, self.ids, words, np.tile(odds / (1 + odds.sum()), (len(words), 1))))
        return taggings


def _prototypes(models: Models, frameset: FrameSet) -> PrototypeTagger:
    return models.load(f"prototypes {hash(frameset)}", lambda: PrototypeTagger(models, frameset))


def tagger_for(models: Models, frameset: FrameSet) -> Tagger:
    trained = frameset.name in library.TRAINED_TOPICS and frameset == library.framesets()[frameset.name]
    if not trained or not (library.WEIGHTS / "tagger.json").exists():
        return _prototypes(models, frameset)
    with models.loading():
        from engine.frames.trained import TaggerNetwork, TrainedTagger
    return TrainedTagger(models.load("tagger", lambda: TaggerNetwork.shipped(models.device)), frameset.name)


def main_frames(models: Models, frameset: FrameSet, texts: Sequence[str], vectors: Vectors) -> list[str]:
    """The top frame of each text, given its sentence embedding."""
    return [frameset.ids[index] for index in (vectors @ _prototypes(models, frameset).prototypes.T).argmax(1)]
