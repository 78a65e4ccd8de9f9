"""Reducing a motion or a message to *tokens*: the things that it names, and the directions that it would take them in.

"THW get rid of zoos" and "should zoos be banned?" both become the tokens BAN and zoo. The vocabulary is in
assets/motion-words.toml.
"""

import re
import tomllib
import unicodedata
from functools import lru_cache

from engine.library import ASSETS
from engine.text.markup import prose
from engine.text.words import STOP_WORDS, WORD, is_negation, uninflected, with_ize

BREAK = "BREAK"  # between clauses
VOCABULARY = tomllib.loads((ASSETS / "motion-words.toml").read_text("utf-8"))
DIRECTIONS = frozenset(VOCABULARY["directions"])

AMOUNT_OR_DATE = re.compile(r"[$£€] ?[\d.,]+(?:/\w+)?|\b\d+ (?:dollars|bucks|pounds|euros|quid)\b|\b(?:by|in) 20\d\d\b")
WORD_OR_PAUSE = re.compile(rf"({WORD.pattern})|[.,;:!?()—–]+")
AS_SPACES = str.maketrans(dict.fromkeys('-_*~|"“”', " ") | {"\n": ". ", "’": "'"})


def listed(phrases: str) -> list[str]:
    """The phrases of one of the vocabulary's lists."""
    return [" ".join(phrase.split()) for phrase in phrases.split(",")]


def _replacements() -> list[tuple[list[str], list[str]]]:
    """The words of each phrase and the words that replace it, longest phrase first."""
    lists = {"": VOCABULARY["filler"], **VOCABULARY["synonyms"], **VOCABULARY["directions"]}
    pairs = [(phrase, meaning) for meaning, phrases in lists.items() for phrase in listed(phrases)]
    pairs += [(name, name) for name in listed(VOCABULARY["names"])]
    return sorted(((phrase.split(), meaning.split()) for phrase, meaning in pairs), key=lambda pair: -len(pair[0]))


REPLACEMENTS = _replacements()
SETTING = frozenset(map(uninflected, listed(VOCABULARY["setting"])))
DESCRIBING = frozenset(
    listed(",".join([VOCABULARY["describing"], VOCABULARY["directions"]["BAD"], VOCABULARY["directions"]["GOOD"]]))
)


def spelling(text: str) -> str:
    """Lower case, plain letters, one spelling of -ise, and no amounts of money or dates."""
    letters = unicodedata.normalize("NFKC", prose(text)).casefold().translate(AS_SPACES)
    return " ".join(with_ize(AMOUNT_OR_DATE.sub(" ", letters)).split())


def words_and_pauses(text: str) -> list[str]:
    """The words of `spelling`, with "." for any punctuation that parts clauses."""
    return [word or "." for word in WORD_OR_PAUSE.findall(spelling(text))]


@lru_cache(maxsize=8192)
def library_tokens(phrase: str) -> tuple[str, ...]:
    """`tokens`, remembered. Only for a topic's own phrases, so that no member's text is kept."""
    return tokens(phrase)


def tokens(text: str) -> tuple[str, ...]:
    """Things in lower case, without their endings, and DIRECTIONS in upper case."""
    words = ["^", *words_and_pauses(text), "."]
    found: list[str] = []
    at = 0
    while at < len(words) - 1:
        length, meaning = _meaning_at(words, at)
        if length == 1 and words[at] in DESCRIBING and _starts_a_thing(words, at + 1):
            meaning = [uninflected(words[at])]
        found += meaning
        at += length
    return tuple(found)


def content(words: tuple[str, ...]) -> frozenset[str]:
    """The things among some tokens."""
    return frozenset(words) - DIRECTIONS


def clauses(words: tuple[str, ...]) -> list[tuple[str, ...]]:
    return [tuple(clause.split()) for clause in " ".join(words).split(BREAK) if clause.strip()]


def _meaning_at(words: list[str], at: int) -> tuple[int, list[str]]:
    """How many words the phrase that starts here has, and its tokens."""
    word = words[at]
    for phrase, meaning in _starting_like(word[:2]):
        if len(phrase) <= len(words) - at and all(map(_fits, words[at : at + len(phrase)], phrase)):
            length = max(1, len(phrase) - (phrase[-1] == "."))  # the clause's end is still to be read
            return length, [part if part in DIRECTIONS else uninflected(part) for part in meaning]
    if is_negation(word):
        return 1, ["NOT"]
    return 1, [] if word in STOP_WORDS or word == "^" else [uninflected(word)]


@lru_cache(maxsize=1024)
def _starting_like(letters: str) -> list[tuple[list[str], list[str]]]:
    return [(phrase, meaning) for phrase, meaning in REPLACEMENTS if phrase[0][:2] == letters]


def _fits(word: str, wanted: str) -> bool:
    return word.startswith(wanted[:-1]) if wanted.endswith("*") else word == wanted


def _starts_a_thing(words: list[str], at: int) -> bool:
    return bool(content(tuple(_meaning_at(words, at)[1])) - SETTING)
