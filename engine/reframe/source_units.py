"""The units that a new reason may draw on: same side, wanted frame, near the member's point."""

import random

import numpy as np

from engine.frames.spans import THRESHOLD
from engine.models.registry import Models
from engine.reframe.task import ReframeInput
from engine.text.asides import plain
from engine.values import MODEL_WRITTEN, Unit

MOST = 6
RETAGGED = 12
SHUFFLE = 0.15  # in cosine: enough to vary the choice among units that are about as near


def source_units(models: Models, task: ReframeInput, frame: str) -> list[Unit]:
    """The server's own first, then the library's, then imports. Those lately seen in the channel come last."""
    if task.pool is None:
        return []
    units = task.pool.units
    rows = [row for row in _own_side(task) if units[row].frame == frame] or _retagged(models, task, frame)
    nearness = task.pool.vectors[rows] @ models.encoder.embed([plain(task.text)])[0]
    rng = random.Random(f"{task.seed} {frame}")
    staleness = {text: len(task.recent_units) - age for age, text in reversed(list(enumerate(task.recent_units)))}
    order = {
        row: (
            staleness.get(units[row].text, 0),
            units[row].guild_id is None,
            units[row].source != MODEL_WRITTEN,
            -(0.5 * near + units[row].quality + rng.uniform(0, SHUFFLE)),
        )
        for row, near in zip(rows, nearness, strict=True)
    }
    return [units[row] for row in sorted(rows, key=order.__getitem__)[:MOST]]


def _own_side(task: ReframeInput) -> list[int]:
    side = task.motion.translate(task.side)
    units = task.pool.units if task.pool else ()
    return [row for row, unit in enumerate(units) if unit.side == side and unit.role == "point"]


def _retagged(models: Models, task: ReframeInput, frame: str) -> list[int]:
    """Units are stored with a frame of their topic's usual set, so another set has to read them afresh."""
    if task.pool is None or task.frameset.name == task.pool.topic.frameset:
        return []
    rows = np.array(_own_side(task), dtype=int)
    described = models.encoder.embed([f"{frame}: {task.frameset.frame(frame).description}"])[0]
    nearest = rows[np.argsort(-(task.pool.vectors[rows] @ described))[:RETAGGED]].tolist()
    taggings = task.tagger.tag([task.pool.units[row].text for row in nearest])
    return [row for row, tagging in zip(nearest, taggings, strict=True) if tagging.strength(frame) >= THRESHOLD]


def promising(models: Models, task: ReframeInput) -> list[str]:
    """The frames that the text leaves unused, those with most to say for its side first."""
    unused = [frame for frame in task.frameset.ids if frame not in (*task.tagging.evoked, *task.remove, *task.add)]
    vector = models.encoder.embed([plain(task.text)])[0]
    described = models.encoder.embed([task.frameset.frame(frame).description for frame in unused])
    promise = dict(zip(unused, (described @ vector).tolist(), strict=True))
    if task.pool:
        for row in _own_side(task):
            if (frame := task.pool.units[row].frame) in promise:
                promise[frame] += 0.25 if promise[frame] < 1 else 0
    return sorted(unused, key=lambda frame: -promise[frame])
