"""The shared encoder's view of each word of a sentence."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch

from engine.models.batching import in_batches
from engine.models.devices import batch_size
from engine.models.encoder import LONGEST, Encoder
from engine.text.words import STOP_WORDS, word_offsets
from engine.values import Vectors

# The first layer knows the word, the middle one its phrase, and the last what it means in the sentence.
LAYERS = (0, 3, 6)


@dataclass(frozen=True, eq=False)
class Sentence:
    """`states` has the shape (words, LAYERS, width), and `vector` is the sentence's embedding."""

    words: list[tuple[int, int]]
    small: list[bool]  # see `is_small`
    states: Vectors
    vector: Vectors


def is_small(word: str) -> bool:
    """Punctuation and stop words, which may lie inside a span but never make one."""
    return not word[0].isalnum() or word.lower().replace("’", "'") in STOP_WORDS


def unit_length(vectors: Vectors) -> Vectors:
    scaled: Vectors = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-6)
    return scaled


def read(encoder: Encoder, texts: Sequence[str]) -> list[Sentence]:
    with encoder.lock:
        return in_batches(texts, batch_size(encoder.device), lambda batch: _read(encoder, batch))


@torch.inference_mode()
def _read(encoder: Encoder, texts: list[str]) -> list[Sentence]:
    batch = encoder.tokenizer(
        texts, padding=True, truncation=True, max_length=LONGEST, return_offsets_mapping=True, return_tensors="pt"
    )
    offsets = batch.pop("offset_mapping").numpy()
    hidden = encoder.model(**batch.to(encoder.device), output_hidden_states=True).hidden_states
    states = torch.stack([hidden[layer] for layer in LAYERS], dim=2).float().cpu().numpy()
    lengths = batch["attention_mask"].sum(1).tolist()
    return [
        _by_word(text, offsets[row, :size], states[row, :size])
        for row, (text, size) in enumerate(zip(texts, lengths, strict=True))
    ]


def _by_word(text: str, tokens: Vectors, states: Vectors) -> Sentence:
    words = word_offsets(text)
    bounds = np.array(words).reshape(-1, 2)
    inside = ((tokens[:, 0] < bounds[:, 1:]) & (tokens[:, 1] > bounds[:, :1])).astype(np.float32)
    means = (inside / np.maximum(inside.sum(1, keepdims=True), 1)) @ states.reshape(len(states), -1)
    small = [is_small(text[start:end]) for start, end in words]
    return Sentence(words, small, means.reshape(len(words), *states.shape[1:]), unit_length(states[:, -1].mean(0)))
