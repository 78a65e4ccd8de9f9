"""What a unit's first words say about where it can stand. Similarity finds neighbours, but not which comes first."""

import re
from collections.abc import Sequence

import numpy as np

from engine.values import Vectors

TURNS = re.compile(
    r"(?:but|however|yet|still|nevertheless|nonetheless|on the other hand|even so)\b|[^,]*, however", re.I
)
CONTINUES = re.compile(
    r"(?:and|or|also|besides|moreover|furthermore|additionally|in addition|plus|because|since|as|so|thus|therefore|"
    r"hence|which|after all|for (?:example|instance)|this|that|these|they|such|then)\b",
    re.IGNORECASE,
)
CUE = 1.5  # on the scale of a log-probability


def cohesion(texts: Sequence[str], opposing: Sequence[bool]) -> Vectors:
    """What it is worth for the column's unit to follow the row's. The last row is the start of the text.

    A unit that turns ("but ...") follows the other side, one that continues ("this ...") its own, and neither opens.
    """
    turns = np.array([bool(TURNS.match(text)) for text in texts])
    continues = np.array([bool(CONTINUES.match(text)) for text in texts]) & ~turns
    allied = np.equal.outer(opposing, opposing)
    misplaced = np.vstack([np.where(allied, turns, continues), 2 * (turns | continues)])
    return (-CUE * misplaced).astype(np.float32)
