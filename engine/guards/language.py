"""Telling English, however it is typed, from other languages and from noise, by how common its words are in each."""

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
FOREIGN_BANDS = 460  # wordfreq lists words in bands of frequency, and these hold some 3,500 of each language
UNLISTED_FREQUENCY = 2e-7
EVERYDAY_FREQUENCY = 1e-4
COMMON_FREQUENCY = 2e-5
SHORT_PHRASE = 3  # words. So few say little about their language, so one common English word is enough.
# Evidence is in powers of ten, so 1 means "ten times as common in English".
MAX_EVIDENCE = 1.0
UNKNOWN_EVIDENCE = -0.5  # only a little, since jargon and names are unknown too
BENEFIT_OF_DOUBT = 0.8


def words_of(text: str) -> list[str]:
    """The prose's words in lower case, without numbers or decorative letter forms."""
    letters = unicodedata.normalize("NFKC", prose(text))
    visible = "".join(letter for letter in letters if unicodedata.category(letter) not in ("Mn", "Cf"))
    return [word for word in words(visible) if word.replace("'", "").isalpha()]


def is_english(text: str) -> bool:
    found = words_of(_without_acronyms(text)) or words_of(text)
    latin = [word for word in found if unicodedata.name(word[0], "").startswith("LATIN")]
    if 2 * len("".join(latin)) <= len("".join(found)):
        return False
    if len(latin) <= SHORT_PHRASE and any(frequencies().get(word, 0) >= COMMON_FREQUENCY for word in latin):
        return True
    counts = Counter(map(_without_held_keys, latin))
    listed = {word: count for word, count in counts.items() if _is_listed(word)}
    unknown = sum(count for word, count in counts.items() if word not in listed and not is_slip(word))
    over_likeliest_other = min(
        sum(count * _evidence(word, other) for word, count in listed.items()) for other in _other_languages()
    )
    return 2 * unknown <= len(latin) and BENEFIT_OF_DOUBT + UNKNOWN_EVIDENCE * unknown + over_likeliest_other > 0


def _without_acronyms(text: str) -> str:
    """In ordinary text, "THW" and "NATO" belong to no language."""
    return text if text.isupper() else " ".join(piece for piece in text.split() if not piece.isupper())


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


@cache
def _other_languages() -> list[dict[str, float]]:
    with loading.timed():
        return [_commonest_words(language) for language in OTHER_LANGUAGES]


def _commonest_words(language: str) -> dict[str, float]:
    # Read from the file, since wordfreq's other functions keep each language whole in memory.
    bands = wordfreq.read_cBpack(wordfreq.available_languages("small")[language])
    shares: dict[str, float] = {}
    for rank, band in enumerate(bands[:FOREIGN_BANDS]):
        shares |= dict.fromkeys(band, wordfreq.cB_to_freq(-rank))
    return shares
