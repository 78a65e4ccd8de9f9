"""Whether a lower-case word exists, is a name, or is a typing slip.

wordfreq knows how common each word is, slips included, but not its capitals. spelling.json knows the capitals of the
40,000 commonest words.
"""

import json
from collections.abc import Iterator
from functools import cache, lru_cache
from string import ascii_lowercase

from engine import loading
from engine.library import WEIGHTS
from engine.text.words import with_ize, words

wordfreq = loading.deferred("wordfreq")

FILE = WEIGHTS / "spelling.json"
SLIP_LETTERS = range(4, 25)  # nearly every shorter word is one keystroke from a commoner one
SLIP_RATIO = 30  # a word is at least this many times as common as a slip for it
MIN_INTENDED_FREQUENCY = 3e-7
ENDINGS = ("", "s", "es", "d", "ed", "ing", "ly", "er", "ers", "ness", "less", "ation", "izing", "ization")
BEGINNINGS = ("", "un", "non", "over", "under", "multi", "anti")
MIN_ROOT_LETTERS = 4


def is_word(word: str) -> bool:
    """Whether people write this in English and mean it. Names, slang and jargon count."""
    return word in spellings() or word in frequencies() and not is_slip(word)


def is_slip(word: str) -> bool:
    """Whether it is one keystroke from a far commoner word. A rare word, like "homeostatic", is near none."""
    return corrected(word) != word


def has_slip(text: str, trusted: str = "") -> bool:
    """Whether any word of the text is a slip, other than the words of `trusted`."""
    return any(map(is_slip, set(words(text)) - set(words(trusted))))


@lru_cache(maxsize=16384)
def corrected(word: str) -> str:
    """The word that a slip was meant to be. Any other word comes back as it is."""
    if word in spellings() or len(word) not in SLIP_LETTERS or not (word.isascii() and word.isalpha()):
        return word
    frequency = frequencies()
    least = max(MIN_INTENDED_FREQUENCY, SLIP_RATIO * frequency.get(word, 0))
    near = sorted(other for other in _one_keystroke_away(word) if frequency.get(other, 0) >= least)
    is_rare_plural = word in frequency and word.removesuffix("s") in spellings()
    return word if is_rare_plural else max(near, key=frequency.__getitem__, default=word)


def is_name(word: str) -> bool:
    """Whether it has a capital even inside a sentence, as "france" and "nato" do and "turkey" need not."""
    return as_written(word) != word


def is_ordinary(word: str) -> bool:
    """Whether it is surely no name. A word that is neither this nor `is_name` is rare, and may be either."""
    if word in spellings():
        return not is_name(word)
    roots = {
        with_ize(word).removeprefix(beginning).removesuffix(ending) for beginning in BEGINNINGS for ending in ENDINGS
    }
    forms = [root + silent for root in roots if len(root) >= MIN_ROOT_LETTERS for silent in ("", "e")]
    return any(spellings().get(form) == form for form in forms)


def as_written(word: str) -> str:
    """With the capitals that it has inside a sentence."""
    return spellings().get(word, word)


@cache
def spellings() -> dict[str, str]:
    with loading.timed():
        return {word.lower(): word for word in json.loads(FILE.read_text("utf-8"))}


@cache
def frequencies(language: str = "en") -> dict[str, float]:
    """Each word's share of all text in a language. Of other languages than English, only the common words."""
    with loading.timed():
        shares: dict[str, float] = wordfreq.get_frequency_dict(language, "large" if language == "en" else "small")
    return shares


def _one_keystroke_away(word: str) -> Iterator[str]:
    for cut in range(len(word) + 1):
        head, tail = word[:cut], word[cut:]
        yield head + tail[1:]
        yield head + tail[1:2] + tail[:1] + tail[2:]
        for letter in ascii_lowercase:
            yield head + letter + tail
            yield head + letter + tail[1:]
