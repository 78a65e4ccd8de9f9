"""What each sentence of a text does, and which of its reasons matter most. Only the small models read it."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from engine.argument.claims import REASONS, Part
from engine.argument.evidence import chances_of_evidence
from engine.argument.parts import SHORT, Outline, outline
from engine.models.registry import Models
from engine.motions.positions import position
from engine.text.markup import blanked, plain
from engine.text.sentences import sentence_spans
from engine.text.words import content_words, words
from engine.values import Motion, Side

Role = Literal["claim", "reason", "evidence", "concession", "other"]

LONGEST_SENTENCE = 70  # words, beyond which a run-on is cut
MOST_WEIGHED = 16  # reasons
FULL_REASON = 8  # content words
LEAST_REASON = 3  # content words, in a long text
MOSTLY = 0.6


@dataclass(frozen=True)
class Passage:
    """A sentence or a clause, exactly as it stands in the text. Evidence is a story or a fact."""

    start: int
    end: int
    text: str
    role: Role


@dataclass(frozen=True)
class Candidate:
    """A reason, with its weight on either side and how far it leans to pro, from -1 to 1."""

    passage: Passage
    weight: float
    lean: float


@dataclass(frozen=True)
class Passages:
    claim: str
    sentences: tuple[Passage, ...]
    candidates: tuple[Candidate, ...]

    @property
    def argues(self) -> bool:
        return any(sentence.role != "other" for sentence in self.sentences)

    def reasons(self, side: Side) -> tuple[Passage, ...]:
        """The most important first, for a writer on that side."""
        sign = 1 if side == "pro" else -1
        ranked = sorted(self.candidates, key=lambda reason: -reason.weight - 0.15 * sign * reason.lean)
        return tuple(reason.passage for reason in ranked)


def passages(models: Models, text: str, motion: Motion) -> Passages:
    read = outline(models.classifiers, text)
    sentences = [Passage(*span, text[slice(*span)], "other") for span in sentence_spans(text, LONGEST_SENTENCE)]
    is_short = len(plain(text)) <= SHORT
    if is_short and _is_small_talk(models, read, motion):
        return Passages("", tuple(sentences), ())
    spoken = [plain(sentence.text) for sentence in sentences]
    evidence = chances_of_evidence(models, spoken) if len(sentences) > 1 else np.zeros(len(sentences))
    sentences = [
        replace(sentence, role=_role(read, sentence, chance, is_short))
        for sentence, chance in zip(sentences, evidence, strict=True)
    ]
    reasons = [reason for sentence in sentences for reason in _reasons_in(read, sentence, is_short)]
    return Passages(read.claim, tuple(sentences), _weighed(models, reasons, text, motion))


def _is_small_talk(models: Models, read: Outline, motion: Motion) -> bool:
    if not read.said("claim", *REASONS):
        return True
    return bool(models.classifiers.stances([(plain(read.text), position(motion, "pro"))])[0, 2] >= 0.5)


def _parts_in(read: Outline, sentence: Passage, *kinds: str) -> list[Part]:
    inside = (
        Part(max(part.start, sentence.start), min(part.end, sentence.end), part.kind)
        for part in read.parts
        if part.kind in kinds
    )
    return [part for part in inside if part.start < part.end]


def _role(read: Outline, sentence: Passage, evidence: float, is_short: bool) -> Role:
    def share(*kinds: str) -> float:
        return sum(part.end - part.start for part in _parts_in(read, sentence, *kinds)) / len(sentence.text)

    said = blanked(read.text)[sentence.start : sentence.end]
    if not words(said):
        return "other"
    if evidence >= 0.5:
        return "evidence"
    if share("claim"):
        return "claim"
    if share("concession") >= MOSTLY:
        return "concession"
    has_reason = share(*REASONS) if is_short else len(content_words(said)) >= LEAST_REASON
    return "reason" if has_reason else "other"


def _reasons_in(read: Outline, sentence: Passage, is_short: bool) -> list[Passage]:
    """A whole sentence, unless it also holds the claim or a concession."""
    if sentence.role in ("other", "concession"):
        return []
    if sentence.role == "evidence" or not _parts_in(read, sentence, "claim", "concession"):
        return [sentence]
    clauses = [
        Passage(part.start, part.end, read.text[part.start : part.end], "reason")
        for part in _parts_in(read, sentence, *REASONS)
    ]
    return [clause for clause in clauses if len(content_words(clause.text)) >= (1 if is_short else LEAST_REASON)]


def _weighed(models: Models, reasons: list[Passage], text: str, motion: Motion) -> tuple[Candidate, ...]:
    """A reason matters if it is at the heart of the text, bears on the motion, and says enough to be answered."""
    if len(reasons) < 2:
        return tuple(Candidate(reason, 0.0, 0.0) for reason in reasons)
    said, pro = [plain(reason.text) for reason in reasons], position(motion, "pro")
    whole, subject, *vectors = models.encoder.embed([plain(text), pro, *said])
    weights = [
        float(vector @ (whole + 0.5 * subject))
        + 0.4 * min(1, len(content_words(words)) / FULL_REASON)
        - 0.15 * words.endswith("?")
        - 0.1 * (reason.role == "evidence")
        for reason, words, vector in zip(reasons, said, vectors, strict=True)
    ]
    best = sorted(range(len(reasons)), key=lambda index: -weights[index])[:MOST_WEIGHED]
    stances = models.classifiers.stances([(said[index], pro) for index in best])
    return tuple(
        Candidate(reasons[index], weights[index], float(stance[1] - stance[0]))
        for index, stance in zip(best, stances, strict=True)
    )
