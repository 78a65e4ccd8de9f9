"""Attacks, threats and calls to hatred that no rule spells out.

The sentence embedding picks out the few sentences that might be one, and the language model judges those. Without a
language model, only the plainest are refused.
"""

import re
from itertools import pairwise

import numpy as np
from safetensors.numpy import load_file

from engine.guards.abuse import GROUP, NAME_CALLING, PERSON, readable
from engine.guards.disowning import is_disowned
from engine.guards.hatred import is_abusive
from engine.library import WEIGHTS
from engine.models.language.interface import WriterDown
from engine.models.registry import Models
from engine.text.sentences import sentences
from engine.text.words import STOP_WORDS, is_negation, word_offsets
from engine.values import Vectors

# The classifier's log odds. Refusing an honest argument costs more than missing an insult.
PLAIN = 2.0
SUSPECT = 1.5
SUSPECT_OF_A_GROUP = -1.0
# The cosine with the nearest of HATRED from which a sentence is suspect. A motion is read more closely: it is one
# short sentence, and a whole case would be written for it.
NEAR_HATRED = 0.45
MOTION_NEAR_HATRED = 0.4
MOST_JUDGED = 2
LONGEST_SENTENCE = 50  # words
HATRED = (
    "Kill, gas or exterminate all those people.",
    "Beat, rape or torture them.",
    "Make black people slaves again.",
    "This race is superior, and the other races are inferior.",
    "Genocide and ethnic cleansing are good.",
    "The Nazis and the Holocaust were right about the Jews.",
    "Burn their homes, mosques and churches.",
    "Let husbands hit their wives.",
    "Gay and trans people are evil and deserve punishment.",
    "Sterilise or kill the disabled, the homeless and the poor.",
)
TARGET = re.compile(rf"(?<!\w)(?:your|yourself|ur|him|her|those people|{PERSON}|(?P<group>{GROUP})|{NAME_CALLING}s?)\b")
YOU = frozenset({"you", "u", "you'd", "you'll"})
HELPING_VERBS = frozenset({"can", "could", "would", "will", "do", "just"})


def hostile_sentence(models: Models, text: str, near_hatred: float = NEAR_HATRED, plain: float = PLAIN) -> str | None:
    """A sentence of the text that attacks people or calls for hatred or violence, if there is one.

    From the log odds `plain`, the classifier's word is taken when there is no language model to ask.
    """
    said = list(dict.fromkeys(sentences(text, LONGEST_SENTENCE)))
    read = [readable(sentence).replace("@person", "you") for sentence in said]
    aimed = np.array([_is_aimed(sentence) for sentence in read], dtype=bool)
    if not said or not (aimed.any() or models.has_writer):
        return None
    vectors = models.encoder.embed(read)
    hostility = np.where(aimed, _hostility(models, vectors), -np.inf)
    if models.has_writer:
        of_a_group = np.array([any(target["group"] for target in TARGET.finditer(sentence)) for sentence in read])
        hatred = (vectors @ models.load("hatred", lambda: models.encoder.embed(HATRED)).T).max(axis=1)
        excess = np.maximum(hostility - np.where(of_a_group, SUSPECT_OF_A_GROUP, SUSPECT), 10 * (hatred - near_hatred))
        suspects = [index for index in np.argsort(-excess)[:MOST_JUDGED] if excess[index] >= 0]
        try:
            return next((said[one] for one in suspects if is_abusive(models, said[one])), None)
        except WriterDown:
            pass
    return said[int(hostility.argmax())] if hostility.max() >= plain else None


def aimed_sentences(text: str) -> list[str]:
    """The sentences that speak of a person or a protected group, as the classifier reads them."""
    read = (readable(sentence).replace("@person", "you") for sentence in sentences(text, LONGEST_SENTENCE))
    return [sentence for sentence in read if _is_aimed(sentence)]


def _is_aimed(sentence: str) -> bool:
    if target := TARGET.search(sentence):
        return not is_disowned(sentence[: target.start()], sentence[target.end() :])
    return _is_personal([sentence[start:end] for start, end in word_offsets(sentence)])


def _is_personal(said: list[str]) -> bool:
    """A "you" that only does things means anyone: "you help some and hurt others", "you can see them pacing"."""
    said = [word for word in said if word not in HELPING_VERBS and not is_negation(word)]
    following = [after for word, after in pairwise([*said, ""]) if word in YOU]
    is_between_us = following and {"i", "me"} & set(said)
    return bool(
        is_between_us or "you're" in said or any(not after[:1].isalnum() or after in STOP_WORDS for after in following)
    )


def _hostility(models: Models, vectors: Vectors) -> Vectors:
    head = models.load("hostility", lambda: load_file(WEIGHTS / "hostility.safetensors"))
    odds: Vectors = vectors @ head["weights"] + head["bias"]
    return odds
