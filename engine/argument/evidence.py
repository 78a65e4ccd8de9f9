"""Telling a story or a fact from an opinion, by a ridge regression on a short list of examples."""

import tomllib

import numpy as np

from engine.library import ASSETS
from engine.models.registry import Models
from engine.text.words import words
from engine.values import Vectors

RIDGE = 1.0
MARKS = 0.5  # the weight of each of the marks below, beside an embedding of unit length
# An embedding says what a sentence is about, and little of who speaks, when, and how surely.
PERSONAL = frozenset({"i", "my", "me", "i've", "i'm"})
PAST = frozenset({"was", "were", "had", "did", "ago"})
JUDGING = frozenset({"should", "must", "ought", "need", "needs", "would", "will", "if", "think", "believe"})


def are_evidence(models: Models, sentences: list[str]) -> list[bool]:
    """Whether each sentence tells a story or reports a fact."""
    weights = models.load("evidence", lambda: _fitted(models))
    return [bool(score > 0) for score in _features(models, sentences) @ weights]


def _fitted(models: Models) -> Vectors:
    examples = tomllib.loads((ASSETS / "sentence-kinds.toml").read_text("utf-8"))
    features = _features(models, examples["evidence"] + examples["opinion"])
    targets = np.repeat([1.0, -1.0], [len(examples["evidence"]), len(examples["opinion"])])
    weights: Vectors = features.T @ np.linalg.solve(features @ features.T + RIDGE * np.eye(len(targets)), targets)
    return weights


def _features(models: Models, sentences: list[str]) -> Vectors:
    marks = np.array([_marks(sentence) for sentence in sentences], dtype=np.float32)
    return np.hstack([models.encoder.embed(sentences), MARKS * marks])


def _marks(sentence: str) -> list[bool]:
    said = words(sentence)
    return [
        True,  # the intercept
        any(word[0].isdigit() for word in said),
        not PERSONAL.isdisjoint(said),
        not PAST.isdisjoint(said),
        not JUDGING.isdisjoint(said),
        sentence.endswith("?"),
    ]
