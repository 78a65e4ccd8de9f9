"""Restoring the order of people's shuffled arguments: python -m scripts.benchmarks.ordering

Nothing is fitted to the microtexts. The composer sees each unit's role and its words, without capitals or end marks.
"""

import json
import random
from collections import Counter
from itertools import pairwise

import numpy as np

from engine.compose.cohesion import cohesion
from engine.compose.search import Candidates, best_order
from engine.compose.style import features
from engine.compose.weights import composer
from engine.config import ModelSettings
from engine.models.registry import Models
from scripts.corpora import DATA

SEED = 13


def main() -> None:
    lines = (DATA / "microtexts" / "texts.jsonl").read_text("utf-8").splitlines()
    encoder, rng = Models(ModelSettings()).encoder, random.Random(SEED)
    recovered: Counter[tuple[str, str]] = Counter()
    by_chance = {"all": 0.0, "second part": 0.0}
    for text in map(json.loads, lines):
        units = text["units"]
        # The design was checked on the corpus's first part, so the second is also reported alone.
        parts = ["all", "second part"] if text["id"].startswith("micro_c") else ["all"]
        places = rng.sample(range(len(units)), len(units))
        texts = [units[place]["text"].lower().rstrip(".,;:!? ") for place in places]
        roles = [units[place]["role"] for place in places]
        vectors, types, free = encoder.embed(texts), composer().types(features(texts)), np.zeros(len(units), np.float32)
        cues = cohesion(texts, [role == "con" for role in roles])
        for variant, follows in (("", cues), (" without opening words", 0 * cues)):
            candidates = Candidates(types, vectors @ vectors.T, follows, free, np.diag(free + np.inf))
            for strategy, model in composer().strategies.items():
                order = best_order(model, candidates, roles)
                right = sum(places[second] == places[first] + 1 for first, second in pairwise(order))
                recovered.update({(part, strategy + variant): right for part in parts})
        for part in parts:
            by_chance[part] += (len(units) - 1) / len(units)  # each of n - 1 junctions is right once in n
    for (part, name), count in sorted(recovered.items()):
        print(f"{part:12} {name:30} {count:4} adjacent pairs, {count / by_chance[part]:.2f} times random")


if __name__ == "__main__":
    main()
