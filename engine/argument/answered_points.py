"""How near a member's point comes to the things that the library's units are known to answer."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from engine import library, loading
from engine.models.registry import Models
from engine.motions.vectors import vectors_of
from engine.text.tfidf import WordIndex
from engine.text.words import stems
from engine.values import Vectors

Mask = NDArray[np.bool_]

WORDS = 0.35  # the share of a likeness that comes from shared words and not from the embedding


@dataclass(frozen=True, eq=False)
class AnsweredPoints:
    """One entry for each thing said in a topic."""

    texts: list[str]
    keys: list[str]  # of the unit that answers it
    pro: Mask  # the speaker's side, which is the opposite of that unit's
    named: Mask  # whether it has any of the topic's own words
    own_words: frozenset[str]

    @cached_property
    @loading.timed()
    def other_words(self) -> WordIndex:
        return WordIndex(self.texts, lambda text: stems(text) - self.own_words)


@lru_cache(maxsize=64)
@loading.timed()
def answered_points_of(topic_id: str) -> AnsweredPoints:
    sides = {unit.key: unit.side for unit in library.units(topic_id)}
    said = [(key, text) for key, texts in library.answered_points(topic_id).items() for text in texts]
    topic = library.topics().get(topic_id)
    own_words = stems(f"{topic.motion} {topic.subject}") if topic else frozenset()
    return AnsweredPoints(
        texts=[text for _, text in said],
        keys=[key for key, _ in said],
        pro=np.array([sides[key] == "con" for key, _ in said], dtype=bool),
        named=np.array([bool(stems(text) & own_words) for _, text in said], dtype=bool),
        own_words=own_words,
    )


def likeness(models: Models, topic_id: str, text: str, vector: Vectors) -> Vectors:
    """For each of the topic's answered points, a cosine with the text, leaving out what the whole topic shares."""
    known = answered_points_of(topic_id)
    if not known.texts:
        return np.zeros(0, dtype=np.float32)
    vectors = np.vstack([vector, vectors_of(models, known.texts)])
    # Two short texts that both name the subject look alike whatever they say about it.
    centres = [vectors[1:][group].mean(axis=0) for group in (known.named, ~known.named) if group.any()]
    gists = without_directions(vectors, centres)
    return (1 - WORDS) * (gists[1:] @ gists[0]) + WORDS * known.other_words.cosines(text)


def without_directions(vectors: Vectors, directions: list[Vectors]) -> Vectors:
    """The embeddings, at unit length again, with what they have in common with these taken out."""
    shared = np.linalg.qr(np.transpose(directions))[0]
    rest = vectors - vectors @ shared @ shared.T
    gists: Vectors = rest / np.maximum(np.linalg.norm(rest, axis=1, keepdims=True), 1e-6)
    return gists
