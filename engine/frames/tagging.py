"""The best tagger for any frame set. Importing this module does not import torch."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np
from safetensors.numpy import load_file

from engine import library, loading
from engine.frames.spans import Tagger, Tagging
from engine.models.registry import Models
from engine.text.markup import prose
from engine.text.words import word_offsets
from engine.values import Frame, FrameSet, Vectors

if TYPE_CHECKING:
    from engine.frames import open as open_tagger
    from engine.frames import trained
else:
    open_tagger, trained = loading.deferred("engine.frames.open"), loading.deferred("engine.frames.trained")

CACHED_SETS = 8
TRAINED_SETS = (*library.TRAINED_TOPICS, "general")  # the built-in sets that have a tagger of their own


class SetTagger:
    """A set's enabled frames. Those copied from a built-in set keep its tagger, and the open tagger does the rest.

    `taught` is the built-in set's tagger, `copied` gives each copied frame's original, and `fresh` is the open tagger.
    """

    def __init__(
        self, frameset: FrameSet, taught: Tagger | None, copied: Mapping[str, Frame], fresh: Tagger | None
    ) -> None:
        self.frameset = frameset
        self.taught = taught
        self.copied = copied
        self.fresh = fresh

    def tag(self, texts: Sequence[str]) -> list[Tagging]:
        taught = self.taught.tag(texts) if self.taught else [None] * len(texts)
        fresh = self.fresh.tag(texts) if self.fresh else [None] * len(texts)
        return [self._joined(*row) for row in zip(texts, taught, fresh, strict=True)]

    def _joined(self, text: str, taught: Tagging | None, fresh: Tagging | None) -> Tagging:
        words, frames = word_offsets(text), self.frameset.frames
        chances = np.zeros((len(words), len(frames)), dtype=np.float32)
        if fresh:
            chances += fresh.probabilities * [not _unchanged(frame, self.copied.get(frame.id)) for frame in frames]
        if taught:
            # The built-in tagger shares out only what a moderator's own frames leave of each word's probability.
            left = np.maximum(0, 1 - chances.sum(1))
            for column, frame in enumerate(frames):
                if original := self.copied.get(frame.id):
                    chances[:, column] += left * taught.probabilities[:, taught.frames.index(original.id)]
        shown = prose(text)
        chances[[shown[start] == " " for start, _ in words]] = 0
        return Tagging(text, self.frameset.ids, words, chances[:, _enabled(self.frameset)])


def tagger_for(models: Models, frameset: FrameSet) -> Tagger:
    name, copied = _origin(frameset)
    taught = _taught(models, name) if copied else None
    if all(_unchanged(frame, copied.get(frame.id)) for frame in frameset.frames):
        return SetTagger(frameset, taught, copied, None)
    build = models.load("open taggers", lambda: lru_cache(CACHED_SETS)(open_networks(models).tagger))
    with loading.timed():
        return SetTagger(frameset, taught, copied, build(frameset.frames))


def main_frames(models: Models, frameset: FrameSet, texts: Sequence[str], vectors: Vectors) -> list[str]:
    """The top frame of each text, from its sentence embedding alone: one matrix product for any number of texts."""
    if not frameset.ids:
        return [""] * len(texts)
    name, copied = _origin(frameset)
    if all(_unchanged(frame, copied.get(frame.id)) for frame in frameset.frames):
        heads = models.load("main frames", lambda: load_file(library.WEIGHTS / "main-frames.safetensors"))
        order = [library.framesets()[name].ids.index(copied[frame.id].id) for frame in frameset.frames]
        head = heads[name][:, order].astype(np.float32)
        scores = vectors @ head[:-1] + head[-1]
    else:
        scores = vectors @ open_networks(models).comparison(frameset.frames).by_vector.numpy()
    return [frameset.ids[column] for column in scores[:, _enabled(frameset)].argmax(1)]


def taught_frames(frameset: FrameSet) -> set[str]:
    """The frames that a tagger was trained on just as they stand."""
    copied = _origin(frameset)[1]
    return {frame.id for frame in frameset.frames if _unchanged(frame, copied.get(frame.id))}


def open_networks(models: Models) -> "open_tagger.OpenNetworks":
    return models.load("open networks", lambda: open_tagger.OpenNetworks(models.encoder))


def _taught(models: Models, name: str) -> Tagger:
    if name == "general":
        return models.load("general tagger", lambda: open_networks(models).general_tagger())
    return trained.TrainedTagger(models.load("tagger", lambda: trained.TaggerNetwork.shipped(models.device)), name)


def _origin(frameset: FrameSet) -> tuple[str, dict[str, Frame]]:
    """The built-in set that most of these frames were copied from, and the original of each, even if renamed."""

    def originals(name: str) -> dict[str, Frame]:
        return {
            frame.id: original
            for frame in frameset.frames
            for original in library.framesets()[name].frames
            if frame.description == original.description
            or (frame.id == original.id and set(original.examples) <= set(frame.examples))
        }

    return max(((name, originals(name)) for name in TRAINED_SETS), key=lambda origin: len(origin[1]))


def _unchanged(frame: Frame, original: Frame | None) -> bool:
    return original is not None and (frame.description, frame.examples) == (original.description, original.examples)


def _enabled(frameset: FrameSet) -> list[int]:
    return [column for column, frame in enumerate(frameset.frames) if frame.id not in frameset.disabled]
