"""Choosing frames: those that the member names, those that an audience cares about, and those that promise most."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from engine.errors import Refusal
from engine.frames.spans import Tagging
from engine.models.language.interface import WriterDown
from engine.models.language.prompts import prompt
from engine.models.registry import Models
from engine.names import choose, quoted, slug
from engine.reframe.task import ReframeInput
from engine.text.markup import plain
from engine.values import Frame, FrameSet, Vectors

MOST_FRAMES = 2
CACHED_FRAMES = 256
# The tagger is often wrong, so the member is believed unless no word comes anywhere near the frame.
CLEARLY_ABSENT = 0.004
MIN_CONCERN_SIMILARITY = 0.25  # the cosine below which a concern belongs to no frame of the set
UNIT_BONUS = 0.25  # in cosine, for each point that the pool has in a frame


def named(frameset: FrameSet, add: Sequence[str], remove: Sequence[str]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The ids of the frames to add and to remove, from their names as typed."""
    added, removed = (tuple(dict.fromkeys(_frame(frameset, name) for name in names)) for names in (add, remove))
    if both := set(added) & set(removed):
        raise Refusal(f"You asked both to add and to remove {min(both)}. Keep it in only one of the two.")
    if max(len(added), len(removed)) > MOST_FRAMES:
        raise Refusal(f"I can add up to {MOST_FRAMES} frames and remove up to {MOST_FRAMES} at once. Name fewer.")
    return added, removed


def require_present(tagging: Tagging, frames: tuple[str, ...]) -> None:
    for frame in frames:
        if tagging.strength(frame) < CLEARLY_ABSENT:
            found = f"It uses {', '.join(tagging.evoked)}: remove that, or" if tagging.evoked else "Instead,"
            raise Refusal(
                f"Your argument does not use the frame {frame}, so I cannot remove it. {found} only add a frame."
            )


def promising(models: Models, task: ReframeInput) -> list[str]:
    """The frames that the text leaves unused, those with most to say for its side first."""
    unused = [frame for frame in task.frameset.ids if frame not in (*task.tagging.evoked, *task.remove, *task.add)]
    promise = _promise(models, task, unused)
    return sorted(unused, key=lambda frame: -promise[frame])


def for_audience(models: Models, task: ReframeInput, audience: str) -> dict[str, str]:
    """Each frame that the audience cares about and its concern there, the most promising for this text first."""
    concerns = _concerns(models, audience)
    frames = [task.frameset.frame(frame) for frame in task.frameset.ids if frame not in task.remove]
    cared: dict[str, str] = {}
    match: dict[str, float] = {}
    if frames:
        for concern, row in zip(concerns, similarities(models, frames, models.encoder.embed(concerns)), strict=True):
            frame = frames[int(row.argmax())].id
            if row.max() >= match.get(frame, MIN_CONCERN_SIMILARITY):
                cared[frame], match[frame] = concern, float(row.max())
    if not cared:
        raise Refusal(
            f"I cannot tell which frames matter to {quoted(audience)}. Say what they care about, "
            f"or add one of these: {', '.join(task.frameset.ids)}."
        )
    promise = _promise(models, task, list(cared))
    new_first = sorted(cared, key=lambda frame: (frame in task.tagging.evoked, -promise[frame] - match[frame]))
    return {frame: cared[frame] for frame in new_first}


def similarities(models: Models, frames: Sequence[Frame], vectors: Vectors) -> Vectors:
    """For each vector and frame, the mean of its cosines with the frame's description and with its examples."""
    return vectors @ np.stack([_centre(models, frame) for frame in frames]).T


@lru_cache(maxsize=CACHED_FRAMES)
def _centre(models: Models, frame: Frame) -> Vectors:
    described, *examples = models.encoder.embed([f"{frame.id.replace('-', ' ')}: {frame.description}", *frame.examples])
    shown = np.mean(examples, axis=0) if examples else described
    centre: Vectors = (described + shown / np.linalg.norm(shown)) / 2
    return centre


def _frame(frameset: FrameSet, name: str) -> str:
    if slug(name) in frameset.disabled:
        raise Refusal(f"The frame {slug(name)} is disabled on this server. Choose from: {', '.join(frameset.ids)}.")
    return choose(name, frameset.ids, "frame")


def _concerns(models: Models, audience: str) -> list[str]:
    """What the audience values. Without a language model, its own description has to say."""
    try:
        [answer] = models.writer.finish([prompt("concerns", audience=audience)]) if models.has_writer else [""]
    except WriterDown:
        answer = ""
    listed = [concern.strip().removeprefix("and ") for concern in answer.split(",")]
    return [concern for concern in listed if concern] or [audience]


def _promise(models: Models, task: ReframeInput, frames: list[str]) -> dict[str, float]:
    descriptions = [task.frameset.frame(frame).description for frame in frames]
    vectors = models.encoder.embed([plain(task.text), *descriptions])
    points = Counter(task.pool.units[row].frame for row in task.own_points) if task.pool else Counter()
    return {
        frame: float(vector @ vectors[0]) + UNIT_BONUS * min(points[frame], 3)
        for frame, vector in zip(frames, vectors[1:], strict=True)
    }
