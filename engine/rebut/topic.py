"""The debate that a point belongs to when it names none, as in "animals go mad in those enclosures"."""

from collections.abc import Sequence

from engine.frames import subjects
from engine.frames.topics import nearest
from engine.models.registry import Models
from engine.values import Topic

CLOSE = 0.5
LEAD = 0.15  # over every other common subject of debate


def proposes(text: str) -> bool:
    """Whether the text calls for something, and so brings a motion of its own."""
    return bool(subjects.demanded(text))


def likely_topic(models: Models, topics: Sequence[Topic], text: str) -> Topic | None:
    """A looser match than topic detection makes, for a point that could not be answered otherwise."""
    vector = models.encoder.embed([text])[0]
    closeness = {topic: subjects.closeness(models, topic, vector) for topic in nearest(models, topics, text)}
    best = max(closeness, key=closeness.__getitem__)
    needed = max(CLOSE, subjects.closeness_elsewhere(models, best.motion, vector) + LEAD)
    return best if closeness[best] >= needed else None
