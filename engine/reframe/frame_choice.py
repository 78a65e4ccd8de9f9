"""Choosing frames: those that the member names, those that an audience cares about, and those that promise most."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from engine.errors import Refusal
from engine.frames.nearness import similarities
from engine.frames.spans import Tagging
from engine.frames.tagging import taught_frames
from engine.models.language.interface import WriterDown
from engine.models.registry import Models
from engine.models.task import TaskFailed
from engine.names import choose, quoted, slug
from engine.rewrites import ReframeInput
from engine.tasks.name_values import NAME_VALUES, Audience
from engine.text.markup import plain
from engine.values import FrameSet

MOST_FRAMES = 2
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


def require_present(frameset: FrameSet, tagging: Tagging, frames: tuple[str, ...]) -> None:
    """Of a moderator's frame the tagger knows too little to contradict the member."""
    for frame in frames:
        if frame in taught_frames(frameset) and tagging.strength(frame) < CLEARLY_ABSENT:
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
    about, *vectors = models.encoder.embed([f"{task.position}. {plain(task.text)}", *cared.values()])
    bearing = {frame: float(vector @ about) for frame, vector in zip(cared, vectors, strict=True)}
    promise = _promise(models, task, list(cared))
    best_first = sorted(cared, key=lambda frame: -promise[frame] - bearing[frame])
    return {frame: cared[frame] for frame in best_first}


def _frame(frameset: FrameSet, name: str) -> str:
    if slug(name) in frameset.disabled:
        raise Refusal(f"The frame {slug(name)} is disabled on this server. Choose from: {', '.join(frameset.ids)}.")
    return choose(name, frameset.ids, "frame")


def _concerns(models: Models, audience: str) -> list[str]:
    """What the audience values. Without a language model, its own description has to say."""
    if models.has_writer:
        with suppress(WriterDown, TaskFailed):
            return NAME_VALUES.run(models, Audience(audience)).each or [audience]
    return [audience]


def _promise(models: Models, task: ReframeInput, frames: list[str]) -> dict[str, float]:
    descriptions = [task.frameset.frame(frame).description for frame in frames]
    vectors = models.encoder.embed([plain(task.text), *descriptions])
    points = Counter(task.pool.units[row].frame for row in task.own_points) if task.pool else Counter()
    return {
        frame: float(vector @ vectors[0]) + UNIT_BONUS * min(points[frame], 3)
        for frame, vector in zip(frames, vectors[1:], strict=True)
    }
