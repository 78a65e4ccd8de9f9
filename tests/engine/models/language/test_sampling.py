import math
import random
from collections import Counter

import pytest

from engine.models.language.sampling import choose


@pytest.mark.parametrize(
    ("chances", "temperature", "shares"),
    [
        ([0.6, 0.4], 0, [1]),
        ([0.6, 0.3, 0.1], 0.5, [36 / 46, 9 / 46, 1 / 46]),
        ([0.5, 0.46, 0.04], 1, [50 / 96, 46 / 96]),  # the first two are over 95%
        ([0.7, 0.1, *[0.02] * 10], 1, [7 / 8, 1 / 8]),  # the rest are under a twentieth of the first
        ([math.nan, math.nan], 1, [1]),
    ],
)
def test_only_likely_tokens_are_drawn_and_by_their_tempered_chances(chances, temperature, shares):
    rng, logits = random.Random(0), [math.log(chance) + 3 for chance in chances]
    drawn = Counter(choose(range(len(chances)), logits, temperature, rng) for _ in range(4000))
    assert [drawn[token] / 4000 for token in sorted(drawn)] == pytest.approx(shares, abs=0.02)
