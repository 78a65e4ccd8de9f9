"""The units that a new reason may draw on: same side, wanted frame, near the member's point."""

import random

import numpy as np

from engine.frames.spans import THRESHOLD
from engine.frames.tagging import taught_frames
from engine.models.registry import Models
from engine.rewrites import ReframeInput
from engine.text.markup import plain
from engine.values import MODEL_DRAFTED, MODEL_WRITTEN, Unit

MOST_UNITS = 6
MOST_RETAGGED = 12
NEAR = 0.4  # the cosine between a unit and a text
SHUFFLE = 0.15  # in cosine: enough to vary the choice among units that are about as near


def source_units(models: Models, task: ReframeInput, frame: str) -> list[Unit]:
    """The server's own first, then the library's, then the rest. Those lately seen in the channel come last."""
    if task.pool is None:
        return []
    units = task.pool.units
    rows = [row for row in task.own_points if units[row].frame == frame] or _retagged(models, task, frame)
    nearness = task.pool.vectors[rows] @ models.encoder.embed([plain(task.text)])[0]
    rng = random.Random(f"{task.seed} {frame}")
    staleness = {text: len(task.recent_units) - age for age, text in reversed(list(enumerate(task.recent_units)))}
    order = {
        row: (
            staleness.get(units[row].text, 0),
            not is_clubs(units[row]),
            units[row].source != MODEL_WRITTEN,
            bool(units[row].label),
            -(0.5 * near + units[row].quality + rng.uniform(0, SHUFFLE)),
        )
        for row, near in zip(rows, nearness, strict=True)
    }
    return [units[row] for row in sorted(rows, key=order.__getitem__)[:MOST_UNITS]]


def near_units(models: Models, task: ReframeInput, frame: str) -> list[Unit]:
    """Those of them that are on the text's own subject, the nearest first."""
    units = source_units(models, task, frame)
    about, *vectors = models.encoder.embed([f"{task.position}. {plain(task.text)}", *(unit.text for unit in units)])
    similarity = {unit: float(vector @ about) for unit, vector in zip(units, vectors, strict=True)}
    near = (unit for unit in units if similarity[unit] >= NEAR)
    return sorted(near, key=lambda unit: (unit.text in task.recent_units, not is_clubs(unit), -similarity[unit]))


def is_clubs(unit: Unit) -> bool:
    return unit.guild_id is not None and unit.source != MODEL_DRAFTED


def _retagged(models: Models, task: ReframeInput, frame: str) -> list[int]:
    """Units are stored with a frame of their topic's usual set, so another set or a new frame must read them afresh."""
    if task.pool is None or (task.frameset.name == task.pool.topic.frameset and frame in taught_frames(task.frameset)):
        return []
    rows = np.array(task.own_points, dtype=int)
    described = models.encoder.embed([f"{frame}: {task.frameset.frame(frame).description}"])[0]
    nearest = rows[np.argsort(-(task.pool.vectors[rows] @ described))[:MOST_RETAGGED]].tolist()
    taggings = task.tagger.tag([task.pool.units[row].text for row in nearest])
    return [row for row, tagging in zip(nearest, taggings, strict=True) if tagging.strength(frame) >= THRESHOLD]
