"""The open tagger, which needs only a set's names and descriptions and improves with its examples."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np
import torch
from safetensors.torch import load_file

from engine import library
from engine.frames.matching import Comparison, EncodedSentence, GeneralHead, Matcher, Profile, profile
from engine.frames.spans import Tagging
from engine.frames.word_vectors import is_small, read
from engine.models.encoder import Encoder
from engine.text.markup import prose
from engine.text.sentences import sentence_spans
from engine.text.words import WORD_OR_MARK, word_offsets
from engine.values import Frame, Vectors

CACHED_FRAMES = 100  # at most 1.3 MB each
MAX_SENTENCE_WORDS = 60  # the networks learnt from single sentences, so they read one at a time


def heading(frame: Frame) -> str:
    return f"{frame.id.replace('-', ' ')}: {frame.description}"


class OpenTagger:
    def __init__(
        self, networks: "OpenNetworks", frames: Sequence[str], score: Callable[[EncodedSentence], torch.Tensor]
    ) -> None:
        self.networks = networks
        self.frames = tuple(frames)
        self.score = score

    @torch.inference_mode()
    def tag(self, texts: Sequence[str]) -> list[Tagging]:
        shown = [prose(text) for text in texts]
        sentences = [
            [(start, text[start:end]) for start, end in sentence_spans(text, MAX_SENTENCE_WORDS)] for text in shown
        ]
        passages = iter(self.networks.passages([sentence for some in sentences for _, sentence in some]))
        taggings = []
        for text, some in zip(texts, sentences, strict=True):
            rows: dict[int, Vectors] = {}
            for offset, sentence in some:
                chances = self.score(next(passages)).softmax(-1)[:, 1:].numpy()
                starts = [offset + start for start, _ in word_offsets(sentence)]
                rows.update(zip(starts, _bridged(chances, WORD_OR_MARK.findall(sentence)), strict=True))
            words, nothing = word_offsets(text), np.zeros(len(self.frames))
            probabilities = np.array([rows.get(start, nothing) for start, _ in words], dtype=np.float32)
            taggings.append(Tagging(text, self.frames, words, probabilities.reshape(len(words), len(self.frames))))
        return taggings


class OpenNetworks:
    """What every set's open tagger shares. A changed set pays only for its changed frames."""

    def __init__(self, encoder: Encoder, matcher: Matcher | None = None) -> None:
        self.encoder = encoder
        self.matcher = matcher or Matcher().requires_grad_(False)
        if matcher is None:
            self.matcher.load_state_dict(load_file(library.WEIGHTS / "matcher.safetensors"))
        self.profile = lru_cache(CACHED_FRAMES)(self._profile)

    def passages(self, texts: Sequence[str]) -> list[EncodedSentence]:
        return [self.matcher.passage(sentence) for sentence in read(self.encoder, texts)]

    def comparison(self, frames: Sequence[Frame]) -> Comparison:
        return Comparison([self.profile(frame) for frame in frames])

    def tagger(self, frames: Sequence[Frame]) -> OpenTagger:
        comparison = self.comparison(frames)
        return OpenTagger(
            self, [frame.id for frame in frames], lambda passage: self.matcher(comparison.features([passage]))
        )

    def general_tagger(self) -> OpenTagger:
        """The trained head knows more wordings, and the comparison is steadier on new subjects, so both vote."""
        frames = library.framesets()["general"].frames
        compared = self.tagger(frames)
        head = GeneralHead(len(frames)).eval()
        head.load_state_dict(load_file(library.WEIGHTS / "general.safetensors"))
        return OpenTagger(
            self, compared.frames, lambda passage: (head(head.inputs(passage)) + compared.score(passage)) / 2
        )

    def _profile(self, frame: Frame) -> Profile:
        examples = [text for example in frame.examples if (text := prose(example)).strip()]
        description, *rest = self.passages([heading(frame), *examples])
        return profile(description, rest)


def _bridged(chances: Vectors, words: list[str]) -> Vectors:
    """Small words between two of a frame's words join them, as in "waste of money"."""
    anchors = [index for index, word in enumerate(words) if not is_small(word) or word in ".,;:!?"]
    for before, after in pairwise(anchors):
        chances[before + 1 : after] = np.minimum(chances[before], chances[after])
    return chances
