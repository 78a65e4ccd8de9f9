"""Whether a wording is a topic's motion, its opposite, or only a neighbour."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.models.registry import Models
from engine.motions import fitted, overlap, proposals, subjects, vectors
from engine.motions.fitted import Evidence, log_odds
from engine.motions.positions import is_unmarked, statement, unasked
from engine.text.dictionary import corrected, is_slip
from engine.text.words import negations, with_ize, words
from engine.values import Topic, Vectors

CANDIDATES = 2
LEAST_CLOSENESS = 0.38
BEHIND_THE_NEAREST = 0.08
CLEAR_LEAD = 0.1
SAME = 1.2  # log odds. High, since arguing a motion that was not asked is worse than drafting one
CLEAR_DIRECTION = 0.7
SURE, RULED_OUT = 3.3, -2.0  # log odds of an entailment
A_SENTENCE = 0.6  # by the grammar classifier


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
    unmatched: list[Evidence]
    wording: Evidence

    def direction(self) -> Evidence:
        scores = {name: getattr(self, name) for name in ("cosines", "implies", "implied", "contradicts", "stance")}
        return {name: float(pair[0] - pair[1]) for name, pair in (scores | {"order": self.order}).items()}

    def sameness(self, direction: float) -> Evidence:
        side = int(direction < 0)
        return {
            **self.wording,
            **self.unmatched[side],
            "each implies the other": float(min(self.implies[side], self.implied[side])),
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
        is_likely = odds >= best and abs(direction) >= CLEAR_DIRECTION
        if is_likely and not _is_neighbour(models, claim, comparison, side=int(direction < 0)):
            best, found = odds, (comparison.topic, direction < 0)
    return found


def claim_of(models: Models, wording: str) -> Claim:
    """As a sentence, with its slips put right. To be for a bare subject is to be in its favour."""
    text = statement(
        " ".join(
            corrected(with_ize(word)) if word.islower() and is_slip(with_ize(word)) else word
            for word in wording.split()
        )
    )
    text = text.partition(" because ")[0].rstrip(",")  # a reason is no part of a motion
    text = unasked(models, text) or text
    if not is_unmarked(text):
        return Claim(text)
    said = text if text[1:2].isupper() else text[0].lower() + text[1:]
    forms = [f"We talked about {said}.", f"I think that {said}.", f"We should {said}."]
    as_subject, as_clause, as_order = models.classifiers.grammar(forms)
    if max(as_clause, as_order) < min(as_subject, A_SENTENCE) and not negations(said):
        return Claim(f"We should support {said}", said)
    return Claim(f"We should {said}" if as_order > max(as_clause, A_SENTENCE) else text)


def comparisons(models: Models, topics: Sequence[Topic], claim: Claim) -> list[Comparison]:
    """With the few nearest topics."""
    vector = models.encoder.embed([claim.subject or claim.text])[0]
    ranked = subjects.shortlist(models, topics, vector)
    found = []
    for near in ranked[:CANDIDATES]:
        is_near = near.closeness >= max(LEAST_CLOSENESS, ranked[0].closeness - BEHIND_THE_NEAREST)
        is_broader = not claim.subject and overlap.is_broader(claim.text, near.topic)
        if is_near and not is_broader and not overlap.is_narrower(claim.text, near.topic):
            rival = next((other.closeness for other in subjects.rivals(models, ranked, near)), LEAST_CLOSENESS)
            place = {
                "lead": min(CLEAR_LEAD, near.closeness - rival),
                "to wording": near.to_wording,
                "to gist": near.to_gist,
            }
            found.append(_compared(models, claim, near.topic, vectors.cosines(models, [near.topic], vector)[0], place))
    return found


def _is_neighbour(models: Models, claim: Claim, comparison: Comparison, side: int) -> bool:
    """Sharing a subject earns high odds, so a part of the subject, or another policy for it, is looked for apart."""
    topic, both_ways = comparison.topic, min(comparison.implies[side], comparison.implied[side])
    if claim.subject or "should" not in words(claim.text) or both_ways >= SURE:
        return False
    is_whole = not comparison.unmatched[side]["all lacking"]
    adds = overlap.qualifies(claim.text, topic) or (is_whole and overlap.ends_on_a_limit(claim.text, topic))
    if adds and both_ways <= RULED_OUT:
        return True
    return proposals.is_another(models, claim.text, topic, vectors.wordings(topic)[side])


def _compared(models: Models, claim: Claim, topic: Topic, cosines: Vectors, place: Evidence) -> Comparison:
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
        order=np.array([overlap.in_order(claim.text, wording) for wording in both]),
        unmatched=[overlap.unmatched(models, claim.subject or claim.text, topic, wording) for wording in both],
        wording={**place, "bare": float(bool(claim.subject))},
    )
