"""What a unit's first words say about where it can stand. Similarity finds neighbours, but not which comes first."""

from collections.abc import Sequence

import numpy as np

from engine.text.phrases import Phrases
from engine.values import Vectors

TURNS = Phrases("but, however, yet, still, nevertheless, nonetheless, on the other hand, even so")
CONTINUES = Phrases(
    """and, or, also, besides, moreover, furthermore, additionally, in addition, plus, because, since, as, so, thus,
    therefore, hence, which, after all, for example, for instance, this, that, these, they, such, then"""
)
MISPLACED_COST = 1.5  # on the scale of a log-probability


def cohesion(texts: Sequence[str], opposing: Sequence[bool]) -> Vectors:
    """What it is worth for the column's unit to follow the row's. The last row is the start of the text.

    A unit that turns ("but ...") follows the other side, one that continues ("this ...") its own, and neither opens.
    """
    turns = np.array([bool(TURNS.opening(text)) or text.partition(", ")[2].startswith("however") for text in texts])
    continues = np.array([bool(CONTINUES.opening(text)) for text in texts]) & ~turns
    allied = np.equal.outer(opposing, opposing)
    misplaced = np.vstack([np.where(allied, turns, continues), 2 * (turns | continues)])
    return (-MISPLACED_COST * misplaced).astype(np.float32)
