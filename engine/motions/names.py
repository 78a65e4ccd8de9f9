"""The words that name a topic, as the library's own motions show them. Uses no model."""

import math
from collections import Counter
from functools import cache, lru_cache

from engine import library
from engine.text.words import content_words, stem, stems, words
from engine.values import Topic

TURNS = 4  # in how many of the library's topics a word has to tell the motion from its opposite
FEW = 8
NAMED = 0.75


def naming(topic: Topic, said: frozenset[str]) -> float:
    """The share of a name of the topic that is among these stems. A word that many motions have counts for less."""
    return max((sum(map(_weight, name & said)) / sum(map(_weight, name)) for name in names(topic)), default=0)


def is_called(topic: Topic, text: str) -> bool:
    """Whether the text has one of the other names that the topic lists, and not just to describe the next word."""
    said = ["", *words(text), ""]
    return any(
        said[at : at + len(name)] == name and not _describes(said[at - 1], said[at + len(name)])
        for name in map(words, topic.subject_names)
        for at in range(1, len(said) - len(name))
    )


def _describes(before: str, after: str) -> bool:
    """As in "the nuclear family" and "nuclear weapons". A verb in -s is taken for a plural, which errs towards no."""
    return bool(content_words(after)) and (before in ("a", "an", "the") or after.endswith("s"))


@lru_cache(maxsize=4096)
def names(topic: Topic) -> tuple[frozenset[str], ...]:
    return tuple(filter(None, (stems(topic.id) - turning_stems(), subject(topic))))


def subject(topic: Topic) -> frozenset[str]:
    """What its motion shares with its opposite or its id. A topic with no opposite is all subject."""
    return (stems(topic.motion) & stems(f"{topic.opposite or topic.motion} {topic.id}")) - turning_stems()


def own(topic: Topic) -> frozenset[str]:
    return stems(f"{topic.id} {topic.motion} {topic.opposite}")


def has_subject(topic: Topic, said: frozenset[str]) -> bool:
    return any(name <= said for name in names(topic))


def is_telling(word: str) -> bool:
    """Whether few of the library's motions have this stem."""
    return _motions_with()[word] <= FEW


@cache
def turning_words() -> list[str]:
    """Words such as "ban" and "keep", which give a motion its direction and say nothing of its subject."""
    pairs = (map(content_words, (topic.motion, topic.opposite)) for topic in library.topics().values())
    counts = Counter(word for pro, con in pairs for word in set(pro) ^ set(con))
    return sorted(word for word, count in counts.items() if count >= TURNS)


@cache
def turning_stems() -> frozenset[str]:
    return frozenset(map(stem, turning_words()))


def _weight(word: str) -> float:
    return math.log(1 + len(library.topics()) / max(1, _motions_with()[word])) ** 2


@cache
def _motions_with() -> Counter[str]:
    return Counter(word for topic in library.topics().values() for word in stems(f"{topic.motion} {topic.opposite}"))
