"""A long text's most telling sentences, for the stance classifier, which learnt from short texts."""

from engine.models.registry import Models
from engine.text.markup import plain
from engine.text.sentences import sentences
from engine.text.words import words

LONGEST = 700  # characters
LONGEST_SENTENCE = 40  # words


def abridged(models: Models, text: str, about: str = "") -> str:
    """The text if it is short enough. Else its first and last sentences and the most central others, in order."""
    whole = plain(text)
    if len(whole) <= LONGEST:
        return whole
    said = list(dict.fromkeys(sentence for sentence in sentences(whole, LONGEST_SENTENCE) if words(sentence)))
    if not said:
        return ""
    kept, room = [], LONGEST
    for index in dict.fromkeys([0, len(said) - 1, *most_central(models, said, whole, about)]):
        if len(said[index]) <= room:
            kept.append(index)
            room -= len(said[index]) + 1
    return " ".join(said[index] for index in sorted(kept)) or whole[:LONGEST]


def most_central(models: Models, said: list[str], whole: str, about: str = "") -> list[int]:
    """The sentences' indexes, those nearest in meaning to the whole text and its subject first."""
    centre = models.encoder.embed([part for part in (whole, about) if part]).sum(axis=0)
    return [int(index) for index in (-(models.encoder.embed(said) @ centre)).argsort()]
