"""Spotting typing slips in crowd text, with the encoder's vocabulary as the dictionary."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from string import ascii_lowercase

from engine.models.registry import Models
from engine.pool.texts import words

SHORTEST = 4


class Speller:
    """A slip is an unknown word one keystroke from a known one. A rare word, like "naturopathy", is near none."""

    def __init__(self, vocabulary: Iterable[str]) -> None:
        from nltk.stem import SnowballStemmer

        self._stem = SnowballStemmer("english").stem
        self._words = {word for word in vocabulary if word.isalpha() and word.isascii()}
        self._stems = set(map(self._stem, self._words))
        self._is_slip = lru_cache(maxsize=20_000)(self._judge)

    def misspelt(self, text: str, motion: str) -> bool:
        return any(map(self._is_slip, set(words(text)) - set(words(motion))))

    def _judge(self, word: str) -> bool:
        if len(word) < SHORTEST or not word.isalpha() or word in self._words:
            return False
        american = re.sub("is(?=e|ing|ation)", "iz", word)
        forms = (word, american, re.sub("^(?:un|re|non|mis|over|under|de|dis|in|im)", "", word))
        if any(self._stem(form) in self._stems for form in forms):
            return False
        return any(neighbour in self._words for neighbour in _one_keystroke_away(word))


def _one_keystroke_away(word: str) -> Iterator[str]:
    for cut in range(len(word) + 1):
        head, tail = word[:cut], word[cut:]
        yield head + tail[1:]
        yield head + tail[1:2] + tail[:1] + tail[2:]
        for letter in ascii_lowercase:
            yield head + letter + tail
            yield head + letter + tail[1:]


def speller(models: Models) -> Speller:
    return models.load("speller", lambda: Speller(models.encoder.tokenizer.get_vocab()))
