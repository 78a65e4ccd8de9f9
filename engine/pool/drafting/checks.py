"""What a drafted sentence must pass before it joins a brief. The checks that need no language model come first."""

from collections.abc import Sequence

import numpy as np

from engine.checks.facts import invented
from engine.guards.abuse import is_abusive
from engine.models.language.prompts import prompt
from engine.models.registry import Models
from engine.text.words import stems, words
from engine.values import Positions, Side, Vectors, other_side

WORDS = range(6, 46)  # anything shorter is a slogan
MIN_NEW_STEMS = 3  # beyond the position's own, or it only restates the position
SAME_POINT = 0.55  # a cosine, once the motion is taken out
MIN_GRAMMAR = 0.3
STANCE_WEIGHT = 4.0  # log odds for a stance classifier that is certain
MIN_POINT_SUPPORT = -1.0
MIN_ANSWER_SUPPORT = -3.0  # an answer may only deny its objection, and then says little about the motion


def is_clean(models: Models, sentence: str, position: str, *sources: str) -> bool:
    """Whole, well formed, civil, and with no number, name or study that the motion and its slide lack."""
    return (
        len(words(sentence)) in WORDS
        and adds_to(sentence, position)
        and not invented(sentence, position, *sources)
        and not is_abusive(sentence)
        and models.classifiers.grammar([sentence])[0] >= MIN_GRAMMAR
    )


def adds_to(sentence: str, known: str) -> bool:
    return len(stems(sentence) - stems(known)) >= MIN_NEW_STEMS


def repeats(vector: Vectors, others: Sequence[Vectors], motion: Vectors) -> bool:
    """Whether it is close to any of the others in more than being about the motion."""
    rows = np.array([vector, *others])
    rows = rows - np.outer(rows @ motion, motion)
    rows /= np.linalg.norm(rows, axis=1, keepdims=True).clip(min=1e-6)
    return bool((rows[1:] @ rows[0] >= SAME_POINT).any())


def support(models: Models, sentence: str, positions: Positions, side: Side) -> float:
    """Log odds that the sentence is a sensible reason for that side."""
    return _odds(models, sentence, positions, side) + lean(models, sentence, positions, side)


def is_point_for(models: Models, sentence: str, positions: Positions, side: Side) -> bool:
    """The language model calls many a sensible point a reason for either side, so it must prefer this one."""
    odds = _odds(models, sentence, positions, side)
    if odds + lean(models, sentence, positions, side) < MIN_POINT_SUPPORT:
        return False
    return odds > _odds(models, sentence, positions, other_side(side))


def _odds(models: Models, sentence: str, positions: Positions, side: Side) -> float:
    return models.writer.odds([prompt("sound-reason", position=positions.of(side), reason=sentence)])[0]


def lean(models: Models, sentence: str, positions: Positions, side: Side) -> float:
    """The classifier reads it against the pro position, since a "not" in the other one confuses it."""
    against, in_favour, _ = models.classifiers.stances([(sentence, positions.pro)])[0]
    return STANCE_WEIGHT * float(in_favour - against) * (1 if side == "pro" else -1)
