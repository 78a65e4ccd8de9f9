"""A speech's points with no language model: by its paragraphs, and by how close its sentences are."""

from collections.abc import Sequence

import numpy as np

from engine.checks.side import leans
from engine.models.closeness import beyond_motion
from engine.models.registry import Models
from engine.text.speeches import Said
from engine.text.words import stems
from engine.values import Positions, Side, Vectors

FEWEST_WORDS = 3  # content words that the motion lacks, below which a sentence is no claim
WORDS_A_POINT, FEWEST_ALLOWED, MOST_POINTS = 170, 3, 6
SAME_POINT = 0.4  # closeness beyond the motion
SAME_PARAGRAPH = 0.15  # added to that
ON_SUBJECT = 0.2  # closeness to the motion, for a text that takes no clear side
ON_SIDE = 0.3  # of `leans`
WEIGHED = 4  # sentences of a point, since the classifier is slow
IDEAL_WORDS = 25


def rough_points(
    models: Models, said: Sequence[Said], positions: Positions, side: Side
) -> list[tuple[str, list[Said]]]:
    """Each point's sentences, with the one of them that serves as its claim."""
    vectors = beyond_motion(models, [one.words for one in said], positions.pro)
    is_claim = [len(stems(one.words) - stems(positions.pro)) >= FEWEST_WORDS for one in said]
    words = sum(len(one.words.split()) for one in said)
    most = min(max(round(words / WORDS_A_POINT), FEWEST_ALLOWED), MOST_POINTS)
    found: list[tuple[str, list[Said]]] = []
    leads_in = False  # whether the last point took no side, as a heading does, or a view raised to be rejected
    for stretch in _stretches(said, vectors, is_claim, most):
        typical = vectors @ vectors[stretch].mean(axis=0)
        merit = {at: typical[at] * min(1, IDEAL_WORDS / len(said[at].words.split())) for at in stretch if is_claim[at]}
        best = sorted(merit, key=lambda at: (said[at].words.endswith("?"), -merit[at]))[:WEIGHED]
        lean = leans(models, [said[at].words for at in best], positions, side)
        own = [at for at, each in zip(best, lean, strict=True) if each >= ON_SIDE]
        claim = said[own[0] if own else best[int(lean.argmax())]]
        run = [said[at] for at in stretch if said[at].turn == claim.turn]
        if own and leads_in and (found[-1][1][-1].paragraph, found[-1][1][-1].turn) == (run[0].paragraph, claim.turn):
            run = found.pop()[1] + run
        motion, whole = models.encoder.embed([positions.pro, " ".join(one.words for one in run)])
        if own or motion @ whole >= ON_SUBJECT:
            found.append((claim.words, run))
            leads_in = not own
    return found


def _stretches(said: Sequence[Said], vectors: Vectors, is_claim: Sequence[bool], most: int) -> list[range]:
    """The closest neighbours are joined, until there are few enough and none are alike."""
    stretches = [range(at, at + 1) for at in range(len(said)) if is_claim[at]]

    def closeness(left: range, right: range) -> float:
        one, other = vectors[left].sum(axis=0), vectors[right].sum(axis=0)
        # Long stretches look alike, so this is the mean over their pairs of sentences.
        mean = float(one @ other) / (len(left) * len(right))
        return mean + SAME_PARAGRAPH * (said[left[-1]].paragraph == said[right[0]].paragraph)

    while len(stretches) > 1:
        pairs = list(zip(stretches, stretches[1:], strict=False))
        scores = np.array([closeness(*pair) for pair in pairs])
        if len(stretches) <= most and scores.max() < SAME_POINT:
            break
        sizes = np.array([min(map(len, pair)) for pair in pairs])
        at = int((scores + (len(stretches) > most) / sizes).argmax())  # strays are taken up first
        stretches[at : at + 2] = [range(stretches[at].start, stretches[at + 1].stop)]
    return stretches
