"""The debate that a text belongs to when it names none: one that is going on, or a pool's."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import cache

import numpy as np

from engine import library, loading
from engine.argument.answered_points import answered_points_of
from engine.argument.parts import is_short
from engine.argument.replies import points_back
from engine.models.registry import Models
from engine.motions import subjects
from engine.motions.subject_words import STEM
from engine.motions.topics import continues as could_belong
from engine.motions.topics import is_policy, nearest
from engine.text.markup import plain
from engine.text.words import words
from engine.values import Motion, Topic, Vectors

CALLS = ("we need", "we must", "we have to", "let's", "time to")
# The cosines with an earlier motion from which a text continues it.
CONTINUES = 0.4
CONTINUES_A_PROPOSAL = 0.3
CONTINUES_LOOSELY = 0.25
CONTINUES_SHARED = 0.15
ANOTHER_TOPIC = 0.35

BY_WORDS = 3  # candidates, beside those whose motions lie nearest
CLOSE = 0.48
MARGIN = 0.06  # over the next topic
PLAIN_MARGIN = 0.08  # from which the answered points alone decide
LEAD = 0.12  # over every other common subject of debate
LEAD_OF_ANSWERED_POINTS = 0.17
BEYOND_DOUBT = 0.62  # from which it need only draw level with them


def continues(models: Models, topics: Sequence[Topic], motion: Motion, text: str, is_shared: bool) -> bool:
    """Whether the text carries on that debate. One that the whole channel shares gets the benefit of the doubt."""
    if not could_belong(models, motion, text):
        return False
    said = plain(text)
    vector = models.encoder.embed([said])[0]
    closeness = subjects.closeness(models, motion.topic or Topic("", motion.text), vector)
    if closeness >= CONTINUES:
        return True
    cosines = subjects.vectors_of(models, [topic.motion for topic in topics]) @ vector
    others = [cosine for topic, cosine in zip(topics, cosines, strict=True) if topic != motion.topic]
    if _proposes(said) or max(others, default=0) >= max(ANOTHER_TOPIC, closeness + LEAD):
        return closeness >= CONTINUES_A_PROPOSAL and is_shared
    return (
        points_back(text)
        or closeness >= (CONTINUES_SHARED if is_shared else CONTINUES_LOOSELY)
        or (is_shared and is_short(text))
    )


def _proposes(text: str) -> bool:
    """Whether the text calls for a policy, and so brings a motion of its own."""
    opening = " ".join(words(text)[:6])
    return is_policy(subjects.demanded(text)) or any(f" {call} " in f" {opening} " for call in CALLS)


def likely_topic(models: Models, topics: Sequence[Topic], text: str) -> Topic | None:
    """The topic of a short point that names none, as in "animals go mad in those enclosures"."""
    if not topics or not is_short(text) or _proposes(text := plain(text)):
        return None
    vector = models.encoder.embed([text])[0]
    vocabularies = _vocabularies()
    stems = set(STEM.findall(text.lower()))
    by_words = sorted(topics, key=lambda topic: -sum(vocabularies.get(topic.id, {}).get(word, 0) for word in stems))
    said = {
        topic: _to_answered_points(models, topic, vector)
        for topic in (*nearest(models, topics, text), *by_words[:BY_WORDS])
    }
    best, *others = sorted(said, key=lambda topic: -said[topic])
    # "It will never work" is among every topic's answered points, so one topic has to stand out.
    margin = said[best] - max((said[other] for other in others), default=0)
    if margin < MARGIN:
        return None
    elsewhere = subjects.closeness_elsewhere(models, best.motion, vector)
    if margin >= PLAIN_MARGIN and said[best] >= max(CLOSE, elsewhere + LEAD_OF_ANSWERED_POINTS):
        return best
    closeness = (said[best] + subjects.closeness(models, best, vector)) / 2
    lead = 0 if closeness >= BEYOND_DOUBT else LEAD
    return best if closeness >= max(CLOSE, elsewhere + lead) else None


def _to_answered_points(models: Models, topic: Topic, vector: Vectors) -> float:
    """An imported topic has none, and its wordings stand in."""
    said = answered_points_of(topic.id).texts
    if not said:
        return subjects.closeness(models, topic, vector)
    return float(np.sort(subjects.vectors_of(models, said) @ vector)[-2:].mean())


@cache
@loading.timed()
def _vocabularies() -> dict[str, dict[str, float]]:
    """TF-IDF weights of each library topic's stems, so that only a few topics need embedding."""
    counts = {}
    for topic in library.topics():
        said = [text for texts in library.answered_points(topic).values() for text in texts]
        counts[topic] = Counter(STEM.findall(" ".join([*said, *(unit.text for unit in library.units(topic))]).lower()))
    spread = Counter(stem for stems in counts.values() for stem in stems)
    return {
        topic: {stem: math.log1p(count) * math.log(len(counts) / spread[stem]) for stem, count in stems.items()}
        for topic, stems in counts.items()
    }
