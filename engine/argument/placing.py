"""The debate that a text belongs to when it names none: one that is going on, or a pool's."""

from collections.abc import Sequence
from functools import cache
from itertools import chain

import numpy as np

from engine import library, loading
from engine.argument.answered_points import answered_points_of
from engine.argument.parts import is_short
from engine.argument.replies import points_back
from engine.models.registry import Models
from engine.motions import subjects
from engine.motions.topics import continues as could_belong
from engine.motions.topics import is_policy, nearest
from engine.text.markup import plain
from engine.text.tfidf import WordIndex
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
    if is_shared:
        return is_short(text) or closeness >= CONTINUES_SHARED
    return points_back(text) or closeness >= CONTINUES_LOOSELY


def _proposes(text: str) -> bool:
    """Whether the text calls for a policy, and so brings a motion of its own."""
    opening = " ".join(words(text)[:6])
    return is_policy(subjects.demanded(text)) or any(f" {call} " in f" {opening} " for call in CALLS)


def likely_topic(models: Models, topics: Sequence[Topic], text: str) -> Topic | None:
    """The topic of a short point that names none, as in "animals go mad in those enclosures"."""
    if not topics or not is_short(text) or _proposes(text := plain(text)):
        return None
    vector = models.encoder.embed([text])[0]
    shared = dict(zip(library.topics(), _library_words().cosines(text), strict=True))
    by_words = sorted(topics, key=lambda topic: -shared.get(topic.id, 0))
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
def _library_words() -> WordIndex:
    """A document for each library topic, so that only a few topics need embedding."""
    return WordIndex(
        [
            " ".join([*chain(*library.answered_points(topic).values()), *(unit.text for unit in library.units(topic))])
            for topic in library.topics()
        ]
    )
