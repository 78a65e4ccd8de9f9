"""Choosing a draft's next token as llama.cpp does by default, since the prompts were tried on that."""

import math
import random
from collections.abc import Sequence

TOP_K, TOP_P, MIN_P = 40, 0.95, 0.05


def choose(tokens: Sequence[int], logits: Sequence[float], temperature: float, rng: random.Random) -> int:
    """One of the TOP_K likeliest tokens, which come likeliest first."""
    if not temperature:
        return tokens[0]
    chances = [math.exp(logit - logits[0]) for logit in logits]
    kept, enough = 1, TOP_P * sum(chances)
    while kept < len(chances) and chances[kept] >= MIN_P and sum(chances[:kept]) < enough:
        kept += 1
    return rng.choices(tokens[:kept], [1.0, *(chance ** (1 / temperature) for chance in chances[1:kept])])[0]
