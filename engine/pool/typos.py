"""Spotting typing slips in crowd text, with the judge's large vocabulary as the dictionary."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from string import ascii_lowercase

from engine.models import hub
from engine.models.registry import Models
from engine.text.words import words

SHORTEST = 4
WORD_START = "▁"
INFLECTIONS = (
    ("^(?:un|re|non|mis|over|under|de|dis)", ""),
    ("(?:s|l?y|ness|less|ful|ed|ing|ers?)$", ""),
    ("(?:ed|ing)$", "e"),
    ("(?<=iz|at)(?:es?|ing)$", "ed"),
)


class Speller:
    """A slip is an unknown word one keystroke from a known one. A rare word, like "homeostatic", is near none."""

    def __init__(self, vocabulary: Iterable[str]) -> None:
        self._words = frozenset(vocabulary)
        self._is_slip = lru_cache(maxsize=20_000)(self._judge)

    def misspelt(self, text: str, motion: str) -> bool:
        return any(map(self._is_slip, set(words(text)) - set(words(motion))))

    def _judge(self, word: str) -> bool:
        if len(word) < SHORTEST or not word.isalpha():
            return False
        american = re.sub("is(?=e|ing|ation)", "iz", word)
        forms = {american}
        for pattern, ending in INFLECTIONS:  # in turn, so that a prefix and an ending can both come off
            forms |= {re.sub(pattern, ending, form) for form in forms}
        return self._words.isdisjoint((word, *forms)) and not self._words.isdisjoint(_one_keystroke_away(word))


def _one_keystroke_away(word: str) -> Iterator[str]:
    for cut in range(len(word) + 1):
        head, tail = word[:cut], word[cut:]
        yield head + tail[1:]
        yield head + tail[1:2] + tail[:1] + tail[2:]
        for letter in ascii_lowercase:
            yield head + letter + tail
            yield head + letter + tail[1:]


def speller(models: Models) -> Speller:
    def build() -> Speller:
        from transformers import AutoTokenizer

        pieces = AutoTokenizer.from_pretrained(hub.fetch(hub.CLASSIFIERS)).get_vocab()
        return Speller(piece[1:].lower() for piece in pieces if piece.startswith(WORD_START))

    return models.load("speller", build)
