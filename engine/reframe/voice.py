"""Making new words sound like the member: their spelling, their capitals, and their name for the subject."""

import re
from dataclasses import dataclass

from engine.reframe import connectives
from engine.text import dictionary
from engine.text.capitals import capitalised, mid_sentence
from engine.text.markup import plain
from engine.text.words import word_offsets, words
from engine.values import Topic

ARTICLES = ("a", "an", "the")
AMERICAN_ENDINGS = ("ize", "ized", "izes", "izing", "ization")
BRITISH_TO_AMERICAN = (("is", "iz"), ("our", "or"))
SHORTEST_RESPELLED = 6  # letters: "four" is not British for "for"


@dataclass(frozen=True)
class Voice:
    """`subject` is the member's own name for what they argue about, if it is known."""

    text: str
    subject: str
    topic: Topic | None
    favours_subject: bool = False

    def mention(self, text: str) -> re.Match[str] | None:
        """The first name for the subject in the text."""
        names = [self.subject[connectives.skip(ARTICLES, self.subject, 0, len(self.subject)) :]]
        names += [self.topic.subject] if self.topic else []
        return connectives.find(tuple(filter(None, names)), text) if any(names) else None

    def clause(self, clause: str) -> str:
        """As it would stand inside one of the member's sentences."""
        return mid_sentence(self._reworded(clause.strip().rstrip(".!")))

    def sentence(self, sentence: str) -> str:
        """As it would stand between two of the member's sentences."""
        said = self._reworded(sentence.strip().rstrip(".!"))
        return (mid_sentence(said) if plain(self.text).islower() else capitalised(said)) + "."

    def _reworded(self, said: str) -> str:
        if any(len(word) > SHORTEST_RESPELLED and word.endswith(AMERICAN_ENDINGS) for word in words(self.text)):
            for start, end in reversed(word_offsets(said)):
                said = said[:start] + _american(said[start:end]) + said[end:]
        return said


def is_plural(name: str) -> bool:
    return name.lower().endswith("s") and not name.lower().endswith(("ss", "is", "us"))


def article_before(name: re.Match[str]) -> str:
    return next((word for word in words(name.string[: name.start()])[-1:] if word in ARTICLES), "")


def _american(word: str) -> str:
    respelled = (american.join(word.rsplit(british, 1)) for british, american in BRITISH_TO_AMERICAN)
    known = (other for other in respelled if other != word and other.lower() in dictionary.spellings())
    return next(known, word) if len(word) >= SHORTEST_RESPELLED else word
