"""Embeddings of what recurs. The library's are shipped, so that no start has to make them."""

import hashlib
from collections.abc import Callable, Sequence
from functools import cache

import numpy as np
from safetensors.numpy import load_file

from engine import library, loading
from engine.models.registry import Models
from engine.values import Topic, Vectors

FILE = library.WEIGHTS / "motions.safetensors"
MOST_KEPT = 20_000  # about 30 MB


def key_of(name: str) -> int:
    return int.from_bytes(hashlib.blake2b(name.encode(), digest_size=7).digest())


def vectors_of(models: Models, phrases: Sequence[str]) -> Vectors:
    """Never for a member's text, since they are kept."""
    return _kept(models, phrases, models.encoder.embed)


def wordings(topic: Topic) -> tuple[str, str]:
    return topic.motion, topic.opposite or topic.motion


def cosines(models: Models, topics: Sequence[Topic], vector: Vectors) -> Vectors:
    """For each topic, with its motion and with its opposite."""
    return (vectors_of(models, [wording for topic in topics for wording in wordings(topic)]) @ vector).reshape(-1, 2)


def gist(models: Models, topic: Topic) -> Vectors:
    """The centre of what is said in the debate. An imported topic has only its wordings."""

    def centre(_: Sequence[str]) -> Vectors:
        points = [unit.text for unit in library.units(topic.id) if unit.part in ("", "objection")]
        mean = models.encoder.embed([*wordings(topic), *points]).mean(axis=0, keepdims=True)
        unit_length: Vectors = mean / np.linalg.norm(mean)
        return unit_length

    found: Vectors = _kept(models, [gist_name(topic)], centre)[0]
    return found


def gist_name(topic: Topic) -> str:
    return f"{topic.id}\n{topic.motion}"


def _kept(models: Models, names: Sequence[str], make: Callable[[Sequence[str]], Vectors]) -> Vectors:
    kept: dict[int, Vectors] = models.load("kept vectors", dict)
    keys = {name: key_of(name) for name in names}
    found = {name: row for name, key in keys.items() if (row := _shipped().get(key, kept.get(key))) is not None}
    if missing := [name for name in keys if name not in found]:
        with loading.timed():
            found |= zip(missing, make(missing), strict=True)
        if len(kept) > MOST_KEPT:
            kept.clear()
        kept.update({keys[name]: found[name] for name in missing})
    return np.array([found[name] for name in names], dtype=np.float32) if names else make([])


@cache
def _shipped() -> dict[int, Vectors]:
    stored = load_file(FILE)
    return dict(zip(stored["keys"].tolist(), stored["vectors"], strict=True))
