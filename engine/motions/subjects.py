"""The evidence that a text is about a topic: the words that name it, and nearness in meaning."""

import difflib
from collections.abc import Sequence
from enum import IntEnum
from functools import cache, lru_cache
from itertools import groupby

import numpy as np

from engine import library, loading
from engine.models.registry import Models
from engine.motions.proposals import SUBJECT, wordings
from engine.motions.terms import SETTING, clauses, content, library_tokens, tokens, words_and_pauses
from engine.text.dictionary import is_word
from engine.text.phrases import Phrases
from engine.values import Topic, Vectors

CACHED_LISTS = 256
NEIGHBOURS = 3
MIN_SLIP_LIKENESS = 0.8
MIN_SLIP_LETTERS = 5
CLAUSE_BREAKS = frozenset(". because cause cuz bc since as so but and if when which".split())  # noqa: SIM905
DEMANDING = Phrases("should, shouldn't, shouldnt, ought, must be")
COMMANDS = ("ban", "abolish", "legalize", "scrap", "outlaw")


class Naming(IntEnum):
    """How plainly a text names a topic."""

    UNNAMED = 0
    HINTED = 1  # only by what a wording of the motion acts on: "guns", for gun control
    NAMED = 2  # by one of its terms


@cache
def other_subjects() -> list[str]:
    """Common subjects of debate that the library lacks. They give "none of these" something to be near."""
    return (library.ASSETS / "other-subjects.txt").read_text("utf-8").splitlines()


def vectors_of(models: Models, phrases: Sequence[str]) -> Vectors:
    """Embeddings of a list that recurs, such as a topic's phrases. Never for a member's text."""
    embed = models.load("phrase vectors", lambda: lru_cache(CACHED_LISTS)(models.encoder.embed))
    with loading.timed():
        return embed(tuple(phrases))


def respelt(topics: Sequence[Topic], text: str) -> str:
    """The text with slips in the topics' names put right. A real word is never changed."""
    names = " ".join(phrase for topic in topics for phrase in (topic.motion, *topic.terms))
    known = {word for word in words_and_pauses(names) if len(word) >= MIN_SLIP_LETTERS}

    def correct(word: str) -> str:
        if len(word) < MIN_SLIP_LETTERS or not word.isalpha() or word in known or is_word(word):
            return word
        alike = sorted(name for name in known if name[0] == word[0] and abs(len(name) - len(word)) < 3)
        return next(iter(difflib.get_close_matches(word, alike, n=1, cutoff=MIN_SLIP_LIKENESS)), word)

    return " ".join(map(correct, words_and_pauses(text)))


def naming(topic: Topic, words: tuple[str, ...]) -> Naming:
    known = wordings(topic)
    things = [proposal.things for proposal in known.proposals]
    if not known.terms:
        return Naming.NAMED if any(thing <= set(words) for thing in things) else Naming.UNNAMED
    # A motion on social media for children is not raised by social media alone.
    in_scope = any(thing - {SUBJECT} <= set(words) for thing in things if SUBJECT in thing)
    if in_scope and any(_together(frozenset(term), words) for term in known.terms):
        return Naming.NAMED
    return Naming.HINTED if any(_together(thing, words) for thing in things) else Naming.UNNAMED


def names_outright(topic: Topic, text: str) -> bool:
    """Whether the text spells out a name of several words. One word, such as "pot" or "the draft", has other senses."""
    names = [" ".join(words_and_pauses(term)) for term in topic.terms if " " in term.removeprefix("the ")]
    return bool(names) and Phrases(names).within(" ".join(words_and_pauses(text)))


def _together(wanted: frozenset[str], words: tuple[str, ...]) -> bool:
    """Whether the words stand side by side in any order, with at most one other between them."""
    return wanted <= set(words) and any(
        wanted <= set(clause[start : start + len(wanted) + 1])
        for clause in clauses(words)
        for start in range(len(clause))
    )


def demanded(text: str) -> list[tuple[str, ...]]:
    """The tokens of each clause that calls for something and says what: "ban cars", but not "ban it"."""
    runs = groupby(words_and_pauses(text), CLAUSE_BREAKS.__contains__)
    parts = [list(run) for is_break, run in runs if not is_break]
    demands = [tokens(" ".join(part)) for part in parts if part[0] in COMMANDS or DEMANDING.within(" ".join(part))]
    return [demand for demand in demands if content(demand) - SETTING]


def phrases(topic: Topic) -> list[str]:
    """What is said in a debate on the topic: its wordings, and the opening clauses of the library's units."""
    openings = [unit.text.partition(",")[0] for unit in library.units(topic.id)]
    return [topic.motion, *topic.aliases, *topic.reversed_aliases, *openings]


@lru_cache(CACHED_LISTS)
def familiar_words(topic: Topic) -> frozenset[str]:
    """The words that a debate on the topic keeps coming back to."""
    texts = [*phrases(topic), *(unit.text for unit in library.units(topic.id))]
    words, counts = np.unique([word for text in texts for word in content(library_tokens(text))], return_counts=True)
    return frozenset(words[counts >= 3].tolist()) - _words_elsewhere() | wordings(topic).harmless


def brings_in_another(topic: Topic, words: tuple[str, ...]) -> bool:
    """Whether the words name a common subject that no wording of a library topic does: "tax", in "tax marijuana"."""
    own = frozenset[str]().union(*(proposal.things for proposal in wordings(topic).proposals))
    return bool(topic.terms and content(words) & _words_elsewhere() - own - wordings(topic).harmless)


def _words_elsewhere() -> frozenset[str]:
    return frozenset(word for subject in other_subjects() for word in library_tokens(subject))


def closeness(models: Models, topic: Topic, vector: Vectors) -> float:
    """The mean cosine between a text's embedding and the few nearest of the topic's phrases."""
    return float(np.sort(vectors_of(models, phrases(topic)) @ vector)[-NEIGHBOURS:].mean())


def closeness_elsewhere(models: Models, motion: str, vector: Vectors) -> float:
    """How near the text lies to any common subject of debate other than the motion's own."""
    subjects = other_subjects()
    own = content(tokens(motion))
    others = [not content(library_tokens(subject)) & own for subject in subjects]
    return float((vectors_of(models, subjects)[others] @ vector).max(initial=0))
