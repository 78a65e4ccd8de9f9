"""Telling a story or a fact from an opinion."""

import numpy as np

from engine.models.registry import Models
from engine.text.words import words
from engine.values import Vectors

OWN = frozenset({"i", "my", "me", "our", "we"})


def chances_of_evidence(models: Models, sentences: list[str]) -> Vectors:
    """For each sentence, the chance that it tells a story or reports a fact."""
    told = [
        any(word[0].isdigit() for word in said) or "my" in said or bool(OWN & set(said) and {"was", "had"} & set(said))
        for said in map(words, sentences)
    ]
    return np.array(told, dtype=np.float32)
