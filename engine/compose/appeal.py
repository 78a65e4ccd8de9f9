"""Whether a sentence reasons (logos) or moves (pathos)."""

import re
from collections.abc import Sequence

from engine.values import Strategy

MOVING = re.compile(r"\b(?:cruel|suffer|innocent|our children|deserve|horri|terrib|fear|love|shame|dignity|pain)", re.I)


def appeals(texts: Sequence[str]) -> list[Strategy]:
    return ["pathos" if MOVING.search(text) else "logos" for text in texts]
