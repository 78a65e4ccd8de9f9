"""Whether a wording is a topic's motion, its opposite, or only a neighbour."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.models.registry import Models
from engine.motions import fitted, vectors
from engine.motions.fitted import Evidence, log_odds
from engine.motions.positions import is_unmarked, statement
from engine.text.dictionary import corrected, frequencies, is_name
from engine.text.words import content_words, stem, words
from engine.values import Topic, Vectors

CANDIDATES = 2
LEAST_COSINE = 0.45
BEHIND_THE_NEAREST = 0.08
SAME = 0.3  # log odds
CLEAR_DIRECTION = 0.7
A_SENTENCE = 0.6  # by the grammar classifier
COMMONEST, RAREST = 1e-3, 1e-6  # the frequencies between which a word's weight goes from 0 to 1


@dataclass(frozen=True)
class Claim:
    text: str
    subject: str = ""  # if the wording only names one, as "zoos" does


@dataclass(frozen=True)
class Comparison:
    """What the models make of a claim beside a topic. Each pair is for its motion, then its opposite."""

    topic: Topic
    cosines: Vectors
    implies: Vectors
    implied: Vectors
    contradicts: Vectors
    stance: Vectors
    order: Vectors
    wording: Evidence

    def direction(self) -> Evidence:
        scores = {name: getattr(self, name) for name in ("cosines", "implies", "implied", "contradicts", "stance")}
        return {name: float(pair[0] - pair[1]) for name, pair in (scores | {"order": self.order}).items()}

    def sameness(self, direction: float) -> Evidence:
        side = int(direction < 0)
        return {
            **self.wording,
            "cosine": float(self.cosines[side]),
            "best cosine": float(self.cosines.max()),
            "implies": float(self.implies[side]),
            "implied": float(self.implied[side]),
            "contradicts": float(self.contradicts[side]),
            "contradicts the other": float(self.contradicts[1 - side]),
            "stance": float(self.stance[side] - self.stance[1 - side]),
        }


def same_motion(models: Models, topics: Sequence[Topic], claim: Claim) -> tuple[Topic, bool] | None:
    """The topic, and whether the claim is its opposite."""
    best, found = SAME, None
    for comparison in comparisons(models, topics, claim):
        direction = fitted.odds("direction", comparison.direction())
        odds = fitted.odds("sameness", comparison.sameness(direction))
        if odds >= best and abs(direction) >= CLEAR_DIRECTION:
            best, found = odds, (comparison.topic, direction < 0)
    return found


def claim_of(models: Models, wording: str) -> Claim:
    """As a sentence, with its slips put right. To be for a bare subject is to be in its favour."""
    text = statement(" ".join(corrected(word) for word in wording.split()))
    if not is_unmarked(text):
        return Claim(text)
    said = text[0].lower() + text[1:]
    as_clause, as_order = models.classifiers.grammar([f"I think that {said}.", f"We should {said}."])
    if max(as_clause, as_order) < A_SENTENCE:
        return Claim(f"We should support {said}", said)
    return Claim(text if as_clause > as_order else f"We should {said}")


def comparisons(models: Models, topics: Sequence[Topic], claim: Claim) -> list[Comparison]:
    """With the few nearest topics."""
    cosines = vectors.cosines(models, topics, models.encoder.embed([claim.text])[0])
    nearness = cosines.max(axis=1)
    ranked = nearness.argsort()[::-1]
    least = max(LEAST_COSINE, nearness.max(initial=0) - BEHIND_THE_NEAREST)
    found = []
    for index in (index for index in ranked[:CANDIDATES] if nearness[index] >= least):
        rival = max((nearness[other] for other in ranked[:2] if other != index), default=LEAST_COSINE)
        found.append(_compared(models, claim, topics[index], cosines[index], float(nearness[index] - rival)))
    return found


def _compared(models: Models, claim: Claim, topic: Topic, cosines: Vectors, lead: float) -> Comparison:
    both, scaled = vectors.wordings(topic), np.vectorize(log_odds)
    forth = scaled(models.classifiers.relations([(claim.text, wording) for wording in both]))
    back = scaled(models.classifiers.relations([(wording, claim.text) for wording in both]))
    stances = scaled(models.classifiers.stances([(claim.text, wording) for wording in both]))
    return Comparison(
        topic,
        cosines,
        implies=forth[:, 1],
        implied=back[:, 1],
        contradicts=(forth[:, 0] + back[:, 0]) / 2,
        stance=stances[:, 1] - stances[:, 0],
        order=np.array([_in_order(claim.text, wording) for wording in both]),
        wording={"lead": lead, "bare": float(bool(claim.subject)), **_unmatched(models, claim, topic)},
    )


def _in_order(claim: str, wording: str) -> float:
    """From -1 to 1, how far their shared words come in one order. The classifiers read "A over B" as "B over A"."""
    theirs = [stem(word) for word in content_words(wording)]
    places = [theirs.index(word) for word in dict.fromkeys(map(stem, content_words(claim))) if word in theirs]
    turns = [np.sign(later - place) for at, place in enumerate(places) for later in places[at + 1 :]]
    return float(np.mean(turns)) if turns else 0.0


def _unmatched(models: Models, claim: Claim, topic: Topic) -> Evidence:
    """A neighbour adds a telling word to the motion, or lacks one of those that the motion and its opposite share."""
    pro, con = map(content_words, vectors.wordings(topic))
    said = content_words(claim.subject or claim.text) or words(claim.text)
    known = [*pro, *con, *words(topic.id)]
    likeness = models.encoder.embed(said) @ vectors.vectors_of(models, known).T
    likeness[np.equal.outer([stem(word) for word in said], [stem(word) for word in known])] = 1
    added = (1 - likeness.max(axis=1)) * [_weight(word) for word in said]
    lacking = (1 - likeness.max(axis=0)) * [_weight(word) for word in known]
    sides = lacking[: len(pro)], lacking[len(pro) : len(pro) + len(con)]
    shared = lacking[: len(pro)][[stem(word) in map(stem, con) for word in pro]]
    new = set(said) - set(known)
    return {
        "most added": float(added.max()),
        "all added": math.log1p(added.sum()),
        "mean added": float(added.mean()),
        "most lacking": float(shared.max(initial=0)),
        "all lacking": 0.0 if claim.subject else math.log1p(min(side.sum() for side in sides)),
        "new name": float(any(map(is_name, new))),
        "other number": float(any(map(str.isdigit, new)) and any(map(str.isdigit, known))),
    }


def _weight(word: str) -> float:
    frequency = min(COMMONEST, max(RAREST, frequencies().get(word, 0)))
    return math.log(frequency / COMMONEST) / math.log(RAREST / COMMONEST)
