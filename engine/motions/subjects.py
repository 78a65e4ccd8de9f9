"""Which topic a text is about, by its nearness to each debate and by the words that name it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.models.registry import Models
from engine.motions import fitted, vectors
from engine.motions.fitted import Evidence
from engine.motions.names import NAMED, is_called, naming
from engine.text.dictionary import corrected
from engine.text.markup import prose
from engine.text.words import content_words, stem
from engine.values import Motion, Topic, Vectors

SHORTLIST = 8
SURE = 0.4  # log odds
TWINS = 0.85  # the cosine between two topics' arguments
# A text touches on a topic if it is this close and about as close as to any other, or less close and names it.
CLOSE, LEVEL, CLOSE_IF_NAMED = 0.45, 0.06, 0.25


@dataclass(frozen=True)
class Nearness:
    topic: Topic
    to_wording: float
    to_gist: float

    @property
    def closeness(self) -> float:
        return (self.to_wording + self.to_gist) / 2


def detect(models: Models, topics: Sequence[Topic], text: str) -> Motion | None:
    """The pool's topic that the text is about, if one stands out."""
    weighed = [(fitted.odds("placing", evidence), topic) for topic, evidence in candidates(models, topics, text)]
    odds, topic = max(weighed, key=lambda pair: pair[0], default=(0, None))
    return Motion(topic.motion, topic) if topic and odds >= SURE else None


def touches(models: Models, topics: Sequence[Topic], wanted: Sequence[Topic], text: str) -> list[Topic]:
    """Those of `wanted` that the text is about or next to. For bans, so it errs towards yes."""
    vector, said = vector_of(models, text), _said(text)
    least = max([CLOSE, *(near.closeness - LEVEL for near in shortlist(models, topics, vector)[:1])])
    return [
        topic
        for topic in wanted
        if nearness(models, topic, vector).closeness >= (CLOSE_IF_NAMED if naming(topic, said) >= NAMED else least)
    ]


def candidates(models: Models, topics: Sequence[Topic], text: str) -> list[tuple[Topic, Evidence]]:
    if not (said := _said(text)):
        return []
    ranked = shortlist(models, topics, vector_of(models, text))
    named = [1.0 if is_called(near.topic, prose(text)) else naming(near.topic, said) for near in ranked]
    found: list[tuple[Topic, Evidence]] = []
    for place, near in enumerate(ranked[:3]):
        others = rivals(models, ranked, near)
        closeness = [other.closeness for other in others]
        evidence = {
            "to wording": near.to_wording,
            "to gist": near.to_gist,
            "lead": near.closeness - max([CLOSE_IF_NAMED, *closeness]),
            "lead over the field": near.closeness - float(np.mean(closeness or [CLOSE_IF_NAMED])),
            "named": named[place],
            "another named": max((named[ranked.index(other)] for other in others), default=0),
            "length": math.log(len(said)),
        }
        found.append((near.topic, evidence))
    return found


def rivals(models: Models, ranked: Sequence[Nearness], near: Nearness) -> list[Nearness]:
    """The others, but for any twin that lies further off. Two topics on one subject must not cancel each other out."""
    gist = vectors.gist(models, near.topic)
    return [
        other
        for other in ranked
        if other is not near and (other.closeness > near.closeness or vectors.gist(models, other.topic) @ gist < TWINS)
    ]


def vector_of(models: Models, text: str) -> Vectors:
    vector: Vectors = models.encoder.embed([prose(text)])[0]
    return vector


def shortlist(models: Models, topics: Sequence[Topic], vector: Vectors) -> list[Nearness]:
    """The closest first."""
    by_wording = vectors.cosines(models, topics, vector).mean(axis=1).argsort()[::-1][:SHORTLIST]
    return sorted((nearness(models, topics[index], vector) for index in by_wording), key=lambda near: -near.closeness)


def nearness(models: Models, topic: Topic, vector: Vectors) -> Nearness:
    to_wording = vectors.cosines(models, [topic], vector).max()
    return Nearness(topic, float(to_wording), float(vectors.gist(models, topic) @ vector))


def _said(text: str) -> frozenset[str]:
    return frozenset(stem(corrected(word)) for word in content_words(prose(text)))
