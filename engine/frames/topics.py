"""Which motion a name or a text is about."""

from collections.abc import Sequence

from engine.models.registry import Models
from engine.names import slug
from engine.values import Motion, Topic


def resolve(models: Models, topics: Sequence[Topic], name: str) -> Motion:
    for topic in topics:
        if slug(name) in map(slug, (topic.id, topic.motion, *topic.aliases, *topic.terms)):
            return Motion(topic.motion, topic)
        if slug(name) in map(slug, (topic.opposite, *topic.reversed_aliases)):
            return Motion(name, topic, reversed=True)
    return Motion(name)


def detect(models: Models, topics: Sequence[Topic], text: str) -> Motion | None:
    named = [topic for topic in topics if any(f"-{slug(term)}-" in f"-{slug(text)}-" for term in topic.terms)]
    return next((Motion(topic.motion, topic) for topic in nearest(models, named, text)), None)


def continues(models: Models, motion: Motion, text: str) -> bool:
    first, second = models.encoder.embed([motion.text, text])
    return bool(first @ second > 0.1)


def nearest(models: Models, topics: Sequence[Topic], name: str) -> list[Topic]:
    vectors = models.encoder.embed([name, *(topic.motion for topic in topics)])
    return [topics[index] for index in (-vectors[1:] @ vectors[0]).argsort()[:3]]
