"""Making new words sound like the member, and writing the layout back out."""

import re
from collections import Counter
from dataclasses import dataclass

from engine.argument.parts import Outline
from engine.reframe.layout import Layout, Sentence
from engine.text.asides import asides, blanked, plain
from engine.values import Topic

ARTICLE = re.compile(r"\b(a|an|the)\s+$", re.I)
AMERICAN = re.compile(r"\w{4}iz(?:e|es|ed|ing|ation)\b|\b(?:neighbor|labor|color|favor|behavior)", re.I)
BRITISH_VERB = re.compile(
    r"\b(\w*(?:legal|criminal|normal|privat|penal|subsid|organ|priorit|stigmat|recogn))is(?=[eia])"
)
BRITISH_NOUN = re.compile(r"\b(neighb|lab|col|fav|behavi|hon)our")
PROPER = re.compile(r"(I|[A-Z]\w*[A-Z]\w*|America\w*|Brit\w+|Europe\w*|English|Earth|God|Christ\w+|Muslims?|Jew\w+)\b")


@dataclass(frozen=True)
class Voice:
    outline: Outline
    topic: Topic | None

    @property
    def names(self) -> list[str]:
        """Every name for the subject, longest first."""
        names = {
            re.sub(r"(?i)^(an?|the) ", "", self.outline.subject),
            *([self.topic.subject, *self.topic.terms] if self.topic else []),
        }
        return sorted(filter(None, names), key=lambda name: (-len(name), name))

    def mention(self, text: str) -> re.Match[str] | None:
        return re.search(rf"\b(?:{'|'.join(map(re.escape, self.names))})\b", text, re.I) if self.names else None

    def reason(self, clause: str) -> str:
        """The clause with the member's spelling and their own name for the subject."""
        clause = clause.strip().rstrip(".!")
        if AMERICAN.search(self.outline.text):
            clause = BRITISH_NOUN.sub(r"\1or", BRITISH_VERB.sub(r"\1iz", lowered(clause)))
        theirs, ours = self.mention(plain(self.outline.text)), self.mention(clause)
        if self.topic and theirs and ours and _interchangeable(theirs, ours, self.topic):
            clause = clause[: ours.start()] + theirs[0].lower() + clause[ours.end() :]
        return lowered(clause)


def is_plural(name: str) -> bool:
    return bool(re.search(r"[^siu]s$", name.lower()))


def _interchangeable(theirs: re.Match[str], ours: re.Match[str], topic: Topic) -> bool:
    """True of names for a mass noun that differ in one word: weed and marijuana, nuclear power and energy."""
    alike = theirs[0].lower().split()[:-1] == ours[0].lower().split()[:-1]
    bare = alike and not any(ARTICLE.search(name.string[: name.start()]) for name in (theirs, ours))
    singular = not is_plural(theirs[0]) and not topic.plural and f"{theirs[0].lower()}s" not in topic.terms
    fixed_phrase = ours.string[: ours.start()].lower().endswith("medical ")
    return (
        bare and singular and not fixed_phrase and ours[0].lower() == topic.subject and theirs[0].lower() in topic.terms
    )


def lowered(text: str) -> str:
    return text if PROPER.match(text) else text[:1].lower() + text[1:]


def written(layout: Layout, original: str) -> tuple[str, tuple[tuple[int, int], ...]]:
    """The text, and where its new chunks are. Asides of the chunks that were cut go to the end."""
    text, changes = layout.opening, []
    for sentence in layout.sentences:
        text += " " if text[-1:].strip() else ""
        opening = len(text)
        for chunk in sentence.chunks:
            text += chunk.joint
            if chunk.new:
                changes.append((len(text), len(text) + len(chunk.text)))
            text += chunk.text
        if sentence.capital and (letter := re.search(r"\w", blanked(text)[opening:])):
            at = opening + letter.start()
            text = text[:at] + text[at].upper()[0] + text[at + 1 :]
        text += _closed(sentence) if sentence is not layout.sentences[-1] else sentence.ending
    text = text.rstrip()
    for aside in (Counter(asides(original)) - Counter(asides(text + "\n."))).elements():
        text += f"\n{aside}" if aside.startswith((">", "```")) else f" {aside}"
    return text, tuple(changes)


def _closed(sentence: Sentence) -> str:
    """The ending of a sentence that another follows, with the stop that chat leaves out."""
    words = blanked(sentence.ending)
    if re.search(r"[.!?…\n]", words):
        return sentence.ending
    end = len(words.rstrip())
    return sentence.ending[:end] + ("?" if sentence.is_question else ".") + sentence.ending[end:]
