"""A text's sentences, and which of them give its main reasons. Only the small models read it."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.argument.claims import REASONS, demands
from engine.argument.parts import Outline, is_short, outline
from engine.models.registry import Models
from engine.motions.positions import position
from engine.text.markup import plain
from engine.text.sentences import sentence_spans
from engine.text.words import content_words
from engine.values import Motion

LONGEST_SENTENCE = 70  # words, beyond which a run-on is cut
LEAST_REASON = 3  # content words, in a long text
LONGEST_CLAIM = 6  # content words: a longer demand in a long text gives a reason too
SMALL_TALK = 0.5  # the classifier's chance that a text takes no side

# A reason's weight is its cosine with the whole text, moved by these.
ON_THE_MOTION = 0.5  # for each unit of cosine with the motion
FULLNESS, FULL = 0.4, 8  # for having that many content words
QUESTION = -0.15


@dataclass(frozen=True)
class Passage:
    """A sentence or a clause, exactly as it stands in the text."""

    start: int
    end: int
    text: str


def sentences_of(text: str) -> tuple[Passage, ...]:
    return tuple(Passage(*span, text[slice(*span)]) for span in sentence_spans(text, LONGEST_SENTENCE))


def reasons_in(models: Models, text: str, sentences: Sequence[Passage], motion: Motion) -> list[Passage] | None:
    """In the text's order. A bare claim has none, and small talk gives None."""
    if not is_short(text):
        sizes = {sentence: len(content_words(plain(sentence.text))) for sentence in sentences}
        full = [sentence for sentence in sentences if sizes[sentence] >= LEAST_REASON]
        return [one for one in full if sizes[one] > LONGEST_CLAIM or not demands(plain(one.text))] if full else None
    read = outline(models.classifiers, text)
    if not read.said("claim", *REASONS):
        return None
    if models.classifiers.stances([(plain(text), position(motion, "pro"))])[0, 2] >= SMALL_TALK:
        return None
    return [reason for sentence in sentences for reason in _clauses(read, sentence)]


def by_importance(models: Models, text: str, reasons: Sequence[Passage], motion: Motion) -> tuple[Passage, ...]:
    """A reason matters if it is at the heart of the text, bears on the motion, and says enough to be answered."""
    if len(reasons) < 2:
        return tuple(reasons)
    said = [plain(text), position(motion, "pro"), *(plain(reason.text) for reason in reasons)]
    whole, subject, *vectors = models.encoder.embed(said)
    weights = {
        reason: float(vector @ (whole + ON_THE_MOTION * subject))
        + FULLNESS * min(1, len(content_words(reason.text)) / FULL)
        + QUESTION * reason.text.endswith("?")
        for reason, vector in zip(reasons, vectors, strict=True)
    }
    return tuple(sorted(weights, key=lambda reason: -weights[reason]))


def _clauses(read: Outline, sentence: Passage) -> list[Passage]:
    """A short text's sentence whole, or only its reasons' clauses if it also holds the claim or a concession."""
    parts = [part for part in read.parts if sentence.start <= part.start < sentence.end]
    reasons = [part for part in parts if part.kind in REASONS]
    if parts and reasons == parts:
        return [sentence]
    clauses = (Passage(part.start, part.end, read.text[part.start : part.end]) for part in reasons)
    return [clause for clause in clauses if content_words(clause.text)]
