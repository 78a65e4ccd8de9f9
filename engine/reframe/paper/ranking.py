"""Reranking drafts by the paper's five metrics."""

from collections.abc import Sequence

import numpy as np

from engine.models.registry import Models
from engine.reframe.paper.equations import Metrics, frame_validity
from engine.rewrites import Draft, ReframeInput
from engine.text.markup import plain
from engine.values import Vectors


def ranked(models: Models, task: ReframeInput, drafts: Sequence[Draft]) -> list[Draft]:
    if len(drafts) < 2:
        return list(drafts)
    scores = [metrics.score(task.settings.weights) for metrics in measure(models, task, drafts)]
    return [drafts[index] for index in np.argsort(np.negative(scores), kind="stable")]


def measure(models: Models, task: ReframeInput, drafts: Sequence[Draft]) -> list[Metrics]:
    texts = [plain(draft.text) for draft in drafts]
    original, *vectors = models.encoder.embed([plain(task.text), *texts])
    grammar = [draft.grammar or 0.0 for draft in drafts]
    if task.settings.weights.grammar and any(draft.grammar is None for draft in drafts):
        grammar = models.classifiers.grammar(texts).tolist()
    on_topic, on_frame = _manifolds(models, task)
    return [
        Metrics(
            frame_validity({frame: tagging.strength(frame) for frame in tagging.evoked}, task.target),
            float(vector @ original),
            _closeness(on_topic, vector, task.settings.neighbours),
            _closeness(on_frame, vector, task.settings.neighbours),
            well_formed,
        )
        for tagging, vector, well_formed in zip(task.tagger.tag(texts), vectors, grammar, strict=True)
    ]


def _manifolds(models: Models, task: ReframeInput) -> tuple[Vectors, Vectors]:
    """The topic's units and those in a target frame. Where the pool has none, the motion and the frames stand in."""
    pool = task.pool
    on_topic = pool.vectors if pool else models.encoder.embed([task.motion.text])
    rows = [row for row, unit in enumerate(pool.units) if unit.frame in task.target] if pool else []
    if rows:
        return on_topic, on_topic[rows]
    return on_topic, models.encoder.embed([task.frameset.frame(frame).description for frame in sorted(task.target)])


def _closeness(manifold: Vectors, vector: Vectors, neighbours: int) -> float:
    return float(np.sort(manifold @ vector)[-neighbours:].mean()) if len(manifold) else 0.0
