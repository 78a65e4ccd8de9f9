"""Making new words sound like the member: their spelling, their capitals, and their name for the subject."""

import re
from dataclasses import dataclass

from engine.offline.reframe import connectives
from engine.text import dictionary
from engine.text.capitals import mid_sentence
from engine.text.markup import plain
from engine.text.words import STOP_WORDS, word_offsets, words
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
        names += [self.topic.subject, *self.topic.subject_names] if self.topic else []
        return connectives.find(tuple(filter(None, names)), text) if any(names) else None

    def clause(self, clause: str) -> str:
        """As it would stand inside one of the member's sentences."""
        return mid_sentence(self._reworded(clause.strip().rstrip(".!")))

    def _reworded(self, said: str) -> str:
        if any(len(word) > SHORTEST_RESPELLED and word.endswith(AMERICAN_ENDINGS) for word in words(self.text)):
            for start, end in reversed(word_offsets(said)):
                said = said[:start] + _american(said[start:end]) + said[end:]
        theirs, ours = self.mention(plain(self.text)), self.mention(said)
        if self.topic and theirs and ours and _interchangeable(theirs, ours, self.topic):
            said = said[: ours.start()] + theirs[0].lower() + said[ours.end() :]
        return said


def is_plural(name: str) -> bool:
    return name.lower().endswith("s") and not name.lower().endswith(("ss", "is", "us"))


def article_before(name: re.Match[str]) -> str:
    return next((word for word in words(name.string[: name.start()])[-1:] if word in ARTICLES), "")


def _american(word: str) -> str:
    respelled = (american.join(word.rsplit(british, 1)) for british, american in BRITISH_TO_AMERICAN)
    known = (other for other in respelled if other != word and other.lower() in dictionary.spellings())
    return next(known, word) if len(word) >= SHORTEST_RESPELLED else word


def _interchangeable(theirs: re.Match[str], ours: re.Match[str], topic: Topic) -> bool:
    """True of names for a mass noun that differ in one word: weed and marijuana, nuclear power and energy."""
    their_name, our_name = theirs[0].lower(), ours[0].lower()
    alike = their_name.split()[:-1] == our_name.split()[:-1]
    bare = not article_before(theirs) and not article_before(ours)
    singular = not is_plural(their_name) and not is_plural(our_name) and f"{their_name}s" not in topic.subject_names
    # After an adjective the name may be half of a set phrase. After the motion's own verb it is not.
    stands_alone = STOP_WORDS.union(words(topic.motion)).issuperset(words(ours.string[: ours.start()])[-1:])
    return (
        alike and bare and singular and stands_alone and our_name == topic.subject and their_name in topic.subject_names
    )
