"""Telling English, however it is typed, from other languages and from noise."""

import math
import unicodedata
from collections import Counter
from functools import cache
from itertools import groupby

from engine import loading
from engine.text.dictionary import frequencies, is_slip, wordfreq
from engine.text.markup import prose
from engine.text.words import words

# Languages in the Latin script. The rest are told by their letters.
OTHER_LANGUAGES = "ca cs da de es fi fil fr hu id it lt lv nb nl pl pt ro sh sk sl sv tr vi".split()  # noqa: SIM905
RAREST_FOREIGN_BAND = 460  # of wordfreq's bands: some 3,500 words of each language
# Word frequencies are compared as powers of ten, so 1 means "ten times as common in English".
MAX_EVIDENCE = 1.0
UNLISTED_FREQUENCY = 2e-7
EVERYDAY_FREQUENCY = 1e-4
SLIP_EVIDENCE = -0.1
NOISE_EVIDENCE = -0.9
BENEFIT_OF_DOUBT = 0.8


def words_of(text: str) -> list[str]:
    """The prose's words in lower case, without numbers, accents or decorative letter forms."""
    return [word for word in words(_unaccented(prose(text))) if word.replace("'", "").isalpha()]


def is_english(text: str) -> bool:
    found = words_of(text)
    latin = [word for word in found if word.isascii()]
    if 2 * len("".join(latin)) <= len("".join(found)):
        return False
    counts = Counter(map(_without_held_keys, latin))
    known = {word: count for word, count in counts.items() if _is_listed(word)}
    unknown = sum(
        count * (SLIP_EVIDENCE if is_slip(word) else NOISE_EVIDENCE)
        for word, count in counts.items()
        if word not in known
    )
    over_likeliest_other = min(
        sum(count * _evidence(word, other) for word, count in known.items()) for other in _other_languages()
    )
    return BENEFIT_OF_DOUBT + unknown + over_likeliest_other > 0


def _is_listed(word: str) -> bool:
    return word in frequencies() or any(word in other for other in _other_languages())


def _evidence(word: str, other: dict[str, float]) -> float:
    """How much a word speaks for English or, below zero, for the other language."""
    english = frequencies().get(word, UNLISTED_FREQUENCY)
    least = 0 if english >= EVERYDAY_FREQUENCY else -MAX_EVIDENCE  # "die", "in" and "war" are commoner in German
    return max(least, min(MAX_EVIDENCE, math.log10(english / other.get(word, UNLISTED_FREQUENCY))))


def _without_held_keys(word: str) -> str:
    """What "sooooo" or "goooood" stands for."""
    runs = ["".join(run) for _, run in groupby(word)]
    forms = ["".join(run[:kept] if len(run) > 2 else run for run in runs) for kept in (1, 2)]
    return max(forms, key=lambda form: frequencies().get(form, 0)) if len(runs) > 1 else word


def _unaccented(text: str) -> str:
    if text.isascii():
        return text
    letters = unicodedata.normalize("NFKD", text)
    return "".join(letter for letter in letters if unicodedata.category(letter) not in ("Mn", "Cf"))


@cache
def _other_languages() -> list[dict[str, float]]:
    with loading.timed():
        return [_commonest_words(language) for language in OTHER_LANGUAGES]


def _commonest_words(language: str) -> dict[str, float]:
    # Read from the file, since wordfreq's other functions keep each language whole in memory.
    bands = wordfreq.read_cBpack(wordfreq.available_languages("small")[language])
    shares: dict[str, float] = {}
    for centibels, band in reversed(list(enumerate(bands[:RAREST_FOREIGN_BAND]))):
        shares |= dict.fromkeys(map(_unaccented, band), wordfreq.cB_to_freq(-centibels))
    return shares
