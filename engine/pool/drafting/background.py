"""What the language model must be told about a motion: the heart of its info slide, and whether it needs one."""

from itertools import groupby

from engine.errors import Refusal
from engine.models.language.prompts import prompt
from engine.models.registry import Models
from engine.names import quoted
from engine.text import dictionary
from engine.text.sentences import sentences
from engine.text.words import STOP_WORDS, word_offsets

LONGEST_BACKGROUND = 520  # characters: the model reads it again for each point
LONGEST_SENTENCE = 50  # words
EARLY_BONUS = 0.25  # a slide tends to define its term first
MOST_NAMES = 3
MIN_KNOWN_ODDS = 0.0
MIN_PLAIN_ODDS = -3.0  # for a term with no rare name in it, such as "Member States", which its words may explain
FAMILIAR_FREQUENCY = 2e-6  # a single word that is this common in English needs no explaining


class SlideNeeded(Refusal):
    def __init__(self, term: str) -> None:
        super().__init__(
            f"I do not know what {quoted(term)} is, and I will not make it up. "
            "Ask again with a sentence or two about it as the slide."
        )


def background(models: Models, motion: str, slide: str) -> str:
    """The slide's sentences that bear most on the motion, in their order."""
    if len(slide) <= LONGEST_BACKGROUND:
        return slide
    parts = [part[:LONGEST_BACKGROUND] for part in sentences(slide, LONGEST_SENTENCE)]
    vectors = models.encoder.embed([motion, *parts])
    worth = [float(vector @ vectors[0]) + EARLY_BONUS / (1 + place) for place, vector in enumerate(vectors[1:])]
    chosen, room = [], LONGEST_BACKGROUND
    for place in sorted(range(len(parts)), key=lambda place: -worth[place]):
        if len(parts[place]) <= room:
            chosen.append(place)
            room -= len(parts[place])
    return " ".join(parts[place] for place in sorted(chosen))


def require_known(models: Models, motion: str) -> None:
    """Refuse a motion about a name or a term that the language model does not know."""
    for term in doubtful_terms(motion)[:MOST_NAMES]:
        has_rare_name = any(word[0].isupper() and _frequency(word) < FAMILIAR_FREQUENCY for word in term.split())
        if models.writer.odds([prompt("known", term=term)])[0] < (MIN_KNOWN_ODDS if has_rare_name else MIN_PLAIN_ODDS):
            raise SlideNeeded(term)


def doubtful_terms(motion: str) -> list[str]:
    """Its names and its rare words, the rarest first. What stands in brackets only gives examples."""
    words, depth = [], 0
    for start, end in word_offsets(motion):
        word = motion[start:end].removesuffix("'s").removesuffix("’s")
        depth += (word == "(") - (word == ")")
        if word != "-":
            words.append(word if depth <= 0 and word.isalpha() else ",")
    content = [word for word in words[1:] if word != "," and word.lower() not in STOP_WORDS]
    in_title_case = len(content) > 4 and sum(word[0].isupper() for word in content) > 0.8 * len(content)

    def stands_out(place: int) -> bool:
        word = words[place]
        named = word[0].isupper() and not in_title_case and (place > 0 or not dictionary.is_ordinary(word.lower()))
        return word != "," and (named or not _frequency(word))

    runs = [[words[place] for place in run] for wanted, run in groupby(range(len(words)), stands_out) if wanted]
    doubtful = [run for run in runs if len(run) > 1 or _frequency(run[0]) < FAMILIAR_FREQUENCY]
    return [" ".join(run) for run in sorted(doubtful, key=lambda run: min(map(_frequency, run)))]


def _frequency(word: str) -> float:
    meant = word.lower() if word[0].isupper() else dictionary.corrected(word)
    return dictionary.frequencies().get(meant, 0.0)
