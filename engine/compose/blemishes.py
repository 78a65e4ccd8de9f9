"""How far a unit, once tidied, still falls short of something a debater would say aloud."""

from functools import lru_cache
from itertools import pairwise

from engine.compose.phrasing import points_outside, restates, wording
from engine.text.dictionary import is_word
from engine.text.phrases import Phrases
from engine.text.sentences import sentences
from engine.text.words import stems, words
from engine.values import Topic, Unit

SLANG = Phrases("stupid*, idiot*, dumb*, moron*, crap*, suck*, garbage, gonna, thru, til, stuff*, lazy, weird*, crazy")
FIRST_PERSON = Phrases("i, my, me")
UNSPEAKABLE = ("/", "(", '"', "...", " - ", " etc", "e.g", "i.e", *"0123456789")
FRAGMENT_OPENINGS = Phrases("because, to, so, or, not only, as, for, like, that, just")
COMMON_MISTAKES = Phrases(
    """to much, to many, loose, there own, it's own, more then, less then, better then, rather then, would of, could of,
    should of, can effect, will effect, could effect, would effect, may effect, to effect, effected, effecting, peoples,
    less people, people is, people has, people needs, they is, they has, they needs, they does, children is,
    children has, children needs, a women, a children, a lot, lots, ones, persons, childs, has lead"""
)
NEW_CLAUSE = Phrases("it is, it's, this is, there is, we should")
PRONOUNS = Phrases("it, they, this, we, there, you")
SUBORDINATING = Phrases("if, when, while, as, by, with, without, since, although, in")
JOINING = Phrases(
    "that, because, as, if, and, when, but, so, since, where, what, which, how, why, think, while, or, until, whether"
)
MIN_WORDS, MAX_WORDS = 11, 28


@lru_cache(maxsize=4096)
def blemishes(unit: Unit, topic: Topic) -> float:
    """0 for a clean sentence that stands alone. 3 is enough to keep a unit out of a case from a large pool."""
    if unit.is_by_model or unit.quote:
        return 3.0 * (not unit.is_by_model and points_outside(unit.text, topic))
    text, is_point = wording(unit, topic).clause.lower(), unit.role == "point"
    said = words(text)
    return (
        3.0 * len(misspelt(text, topic))
        + 3.0 * SLANG.within(text)
        + 3.0 * points_outside(text, topic)
        + 3.0 * (is_point and restates(text, topic))
        + 2.5 * (COMMON_MISTAKES.within(text) or _has_stumble(said))
        + 2.5 * _runs_on(text)
        + 2.0 * FIRST_PERSON.within(text)
        + 1.5 * any(mark in text for mark in UNSPEAKABLE)
        + 1.5 * bool(FRAGMENT_OPENINGS.opening(text))
        + 1.2 * (len(sentences(text)) > 1 or "; " in text)
        + 1.0 * ("?" in text)
        + 1.0 * (not stems(text) & stems(topic.motion))
        + 0.4 * max(0, MIN_WORDS - len(said)) * is_point
        + 0.2 * max(0, len(said) - MAX_WORDS)
    )


def misspelt(text: str, topic: Topic) -> list[str]:
    return [word for word in words(text) if word.isalpha() and not is_word(word) and word not in topic.motion.lower()]


def _has_stumble(said: list[str]) -> bool:
    """A word said twice, or the wrong one of "a" and "an"."""
    return any(
        word == after or (word == "a" and after[0] in "aeio") or (word == "an" and after[0] not in "aeiouh")
        for word, after in pairwise(said)
    )


def _runs_on(text: str) -> bool:
    """Whether a second clause follows with no word to join it: "zoos are cruel, they must close"."""
    if PRONOUNS.opening(text.partition(", ")[2]) and not SUBORDINATING.opening(text):
        return True
    pieces = text.split()
    return any(
        word.isalpha() and not JOINING.within(word) and NEW_CLAUSE.opening(" ".join(pieces[at : at + 2]))
        for at, word in enumerate(pieces, 1)
    )
