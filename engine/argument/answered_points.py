"""How near a member's point comes to the things that the library's units are known to answer."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from engine import library, loading
from engine.models.registry import Models
from engine.motions.subjects import vectors_of
from engine.motions.terms import content, tokens
from engine.values import Vectors

Mask = NDArray[np.bool_]

WORDS = 0.35  # the share of a likeness that comes from shared words and not from the embedding
STEM = 5  # letters, so that "expression" meets "expressing"


@dataclass(frozen=True, eq=False)
class AnsweredPoints:
    """One entry for each thing said in a topic."""

    texts: list[str]
    keys: list[str]  # of the unit that answers it
    pro: Mask  # the speaker's side, which is the opposite of that unit's
    named: Mask  # whether it has any of the topic's own words
    own_words: frozenset[str]
    words: list[frozenset[str]]  # its others
    rarity: dict[str, float]


@lru_cache(maxsize=64)
@loading.timed()
def answered_points_of(topic_id: str) -> AnsweredPoints:
    sides = {unit.key: unit.side for unit in library.units(topic_id)}
    said = [(key, text) for key, texts in library.answered_points(topic_id).items() for text in texts]
    topic = library.topics().get(topic_id)
    own_words = _stems(f"{topic.motion} {topic.subject}") if topic else frozenset()
    words = [_stems(text) for _, text in said]
    uses = Counter(word for some in words for word in some)
    return AnsweredPoints(
        texts=[text for _, text in said],
        keys=[key for key, _ in said],
        pro=np.array([sides[key] == "con" for key, _ in said], dtype=bool),
        named=np.array([bool(some & own_words) for some in words], dtype=bool),
        own_words=own_words,
        words=[some - own_words for some in words],
        rarity={word: float(np.log(len(said) / count)) for word, count in uses.items()},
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
    return (1 - WORDS) * (gists[1:] @ gists[0]) + WORDS * _shared_words(known, _stems(text) - known.own_words)


def without_directions(vectors: Vectors, directions: list[Vectors]) -> Vectors:
    """The embeddings, at unit length again, with what they have in common with these taken out."""
    shared = np.linalg.qr(np.transpose(directions))[0]
    rest = vectors - vectors @ shared @ shared.T
    gists: Vectors = rest / np.maximum(np.linalg.norm(rest, axis=1, keepdims=True), 1e-6)
    return gists


def _stems(text: str) -> frozenset[str]:
    return frozenset(word[:STEM] for word in content(tokens(text)))


def _shared_words(known: AnsweredPoints, words: frozenset[str]) -> Vectors:
    """TF-IDF cosines. A word that no answered point uses counts as the rarest."""
    rarest = max(known.rarity.values())

    def weight(some: frozenset[str]) -> float:
        return sum(known.rarity.get(word, rarest) ** 2 for word in some)

    own = weight(words)
    return np.array([weight(words & said) / max(1, own * weight(said)) ** 0.5 for said in known.words], np.float32)
