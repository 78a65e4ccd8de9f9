"""Finding the sentences that make each claim. A small model words a speech's claims well, but cannot count."""

from collections.abc import Sequence

import numpy as np

from engine.models.closeness import beyond_motion
from engine.models.registry import Models
from engine.text.speeches import Said
from engine.values import Vectors

# All are closeness beyond the motion.
SAID = 0.3  # which some sentence must have, alone or with its neighbours, or the speaker never made the claim
SAME_CLAIM = 0.8
OUT_OF_ORDER = 0.2  # the cost of lying a whole speech away from where the order of the claims puts it


def located(models: Models, claims: Sequence[str], said: Sequence[Said], motion: str) -> list[tuple[str, list[Said]]]:
    """Each claim with its own stretch of sentences, in the order spoken. One that has none, or repeats, is left out."""
    # An argument takes several sentences, and a preview or summary of it only one.
    windows = [" ".join(one.words for one in said[max(0, at - 1) : at + 2]) for at in range(len(said))]
    vectors = beyond_motion(models, [*claims, *(one.words for one in said), *windows], motion)
    of_claims = vectors[: len(claims)]
    alone, together = np.hsplit(of_claims @ vectors[len(claims) :].T, 2)
    # A broad claim is close to every sentence, so each is measured against its own average.
    fit = alone - alone.mean(axis=1, keepdims=True).clip(max=SAID)
    anchors: dict[int, int] = {}
    for claim in range(len(claims)):
        places = [at for at in range(len(said)) if at not in anchors]
        if not places or (of_claims[list(anchors.values())] @ of_claims[claim] >= SAME_CLAIM).any():
            continue
        astray = abs((np.arange(len(said)) + 0.5) / len(said) - (claim + 0.5) / len(claims))
        merit = (alone[claim] + together[claim]) / 2 - OUT_OF_ORDER * astray
        anchor = places[int(merit[places].argmax())]
        if max(alone[claim].max(), together[claim].max()) >= SAID:
            anchors[anchor] = claim
    found, free, order = [], 0, sorted(anchors)
    for anchor, following in zip(order, [*order[1:], len(said)], strict=False):
        gains = fit[anchors[anchor]]
        rival = fit[anchors[following]].clip(min=0) if following in anchors else 0
        own = [place for place in range(free, following) if said[place].turn == said[anchor].turn]
        first = _reach(gains, range(anchor, own[0] - 1, -1))
        opening = next(at for at in own if said[at].paragraph == said[first].paragraph)
        if opening and said[opening - 1].paragraph != said[first].paragraph:  # its heading belongs to it
            first = opening
        free = _reach(gains - rival, range(anchor, own[-1] + 1)) + 1
        found.append((claims[anchors[anchor]], first, free))
    starts = [first for _, first, _ in found[1:]]
    return [
        (claim, [*said[first:end], *(one for one in said[end:limit] if _follows(said[end - 1], one))])
        for (claim, first, end), limit in zip(found, [*starts, len(said)], strict=False)
    ]


def _follows(last: Said, later: Said) -> bool:
    """The rest of a paragraph goes on with its point, even where it shares no words with it."""
    return (last.paragraph, last.turn) == (later.paragraph, later.turn)


def _reach(gains: Vectors, places: range) -> int:
    """How far along these places a stretch gains most."""
    return places[int(gains[places].cumsum().argmax())]
