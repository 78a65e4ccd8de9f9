"""Refusing a motion that turns on a name which the language model does not know, when no slide explains it."""

from contextlib import suppress
from itertools import groupby

from engine.errors import Refusal
from engine.models.registry import Models
from engine.models.task import TaskFailed
from engine.names import quoted
from engine.tasks.know_term import KNOW_TERM, Term
from engine.text import dictionary
from engine.text.words import STOP_WORDS, word_offsets

MOST_NAMES = 2
SHORTEST_HALF = 5  # letters, of a compound such as "servicepeople"
FAMILIAR_FREQUENCY = 5e-8  # a model knows a word that is this common, even if it says that it does not


class SlideNeeded(Refusal):
    def __init__(self, term: str) -> None:
        super().__init__(
            f"I do not know what {quoted(term)} is, and I will not make it up. "
            "Ask again with a sentence or two about it as the slide."
        )


def require_known(models: Models, motion: str) -> None:
    for term in doubtful_terms(motion)[:MOST_NAMES]:
        with suppress(TaskFailed):
            if not KNOW_TERM.run(models, Term(motion, term)).known:
                raise SlideNeeded(term)


def doubtful_terms(motion: str) -> list[str]:
    """Its rare names and words, the rarest first. What stands in brackets only gives examples."""
    words, depth = [], 0
    for start, end in word_offsets(motion):
        word = motion[start:end].removesuffix("'s").removesuffix("’s")
        depth += (word == "(") - (word == ")")
        if word != "-":
            words.append(word if depth <= 0 and word.isalpha() else ",")
    if words and dictionary.is_slip(first := words[0].lower()) and dictionary.is_ordinary(dictionary.corrected(first)):
        words[0] = first  # its capital is the sentence's, and makes it no name
    content = [word for word in words[1:] if word != "," and word.lower() not in STOP_WORDS]
    in_title_case = len(content) > 4 and sum(word[0].isupper() for word in content) > 0.8 * len(content)

    def stands_out(place: int) -> bool:
        word = words[place]
        named = word[0].isupper() and not in_title_case and (place > 0 or not dictionary.is_ordinary(word.lower()))
        return word != "," and (named or not _frequency(word))

    runs = [[words[place] for place in run] for wanted, run in groupby(range(len(words)), stands_out) if wanted]
    doubtful = [run for run in runs if min(map(_frequency, run)) < FAMILIAR_FREQUENCY]
    return [" ".join(run) for run in sorted(doubtful, key=lambda run: min(map(_frequency, run)))]


def _frequency(word: str) -> float:
    meant = word.lower() if word[0].isupper() else dictionary.corrected(word)
    known = dictionary.frequencies()
    cuts = () if word[0].isupper() else range(SHORTEST_HALF, len(word) - SHORTEST_HALF + 1)
    as_compound = (min(known.get(word[:at], 0.0), known.get(word[at:], 0.0)) for at in cuts)
    return max([known.get(meant, 0.0), *as_compound])
