"""What each sentence of a text does, and which of its reasons matter most. Only the small models read it."""

from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Literal

from engine.argument.claims import REASONS, Part, demands
from engine.argument.evidence import are_evidence
from engine.argument.parts import Outline, is_short, outline
from engine.models.registry import Models
from engine.motions.positions import position
from engine.text.markup import blanked, plain
from engine.text.sentences import sentence_spans
from engine.text.words import content_words, words
from engine.values import Motion, Side

Role = Literal["claim", "reason", "evidence", "concession", "other"]

LONGEST_SENTENCE = 70  # words, beyond which a run-on is cut
LEAST_REASON = 3  # content words, in a long text
LONGEST_CLAIM = 6  # content words: a longer sentence of a long text gives a reason too
MOSTLY = 0.6  # of a sentence
SMALL_TALK = 0.5  # the classifier's chance that a text takes no side
TURNS = frozenset({"but", "however", "yet", "still"})

# A reason's weight is its cosine with the whole text, moved by these.
ON_THE_MOTION = 0.5  # for each unit of cosine with the motion
FULLNESS, FULL = 0.4, 8  # for having that many content words
ON_ITS_SIDE = 0.15
QUESTION, EVIDENCE, QUOTATION, GRANTED = -0.15, -0.1, -0.15, -0.1
MOST_WEIGHED = 8


@dataclass(frozen=True)
class Passage:
    """A sentence or a clause, exactly as it stands in the text. Evidence is a story or a fact."""

    start: int
    end: int
    text: str
    role: Role


@dataclass(frozen=True)
class Passages:
    claim: str
    sentences: tuple[Passage, ...]
    reasons: tuple[Passage, ...]  # in the text's order


def passages(models: Models, text: str, motion: Motion) -> Passages:
    read = outline(models.classifiers, text)
    unread = [Passage(*span, text[slice(*span)], "other") for span in sentence_spans(text, LONGEST_SENTENCE)]
    if is_short(text) and _is_small_talk(models, read, motion):
        return Passages("", tuple(unread), ())
    visible = blanked(text)
    spoken = [" ".join(visible[sentence.start : sentence.end].split()) for sentence in unread]
    evidence = are_evidence(models, spoken) if len(spoken) > 1 else [False] * len(spoken)
    role_of = _role_in_short_text if is_short(text) else _role_in_long_text
    sentences = tuple(
        replace(sentence, role=role_of(read, sentence, said, is_evidence) if words(said) else "other")
        for sentence, said, is_evidence in zip(unread, spoken, evidence, strict=True)
    )
    if is_short(text):
        return Passages(read.claim, sentences, tuple(part for one in sentences for part in _reasons_in(read, one)))
    reasons = tuple(
        sentence
        for sentence, said in zip(sentences, spoken, strict=True)
        if sentence.role in ("reason", "evidence") and len(content_words(said)) >= LEAST_REASON
    )
    return Passages(_nearest_claim(models, sentences, motion), sentences, reasons)


def by_importance(models: Models, text: str, found: Passages, motion: Motion, side: Side) -> tuple[Passage, ...]:
    """A reason matters if it is at the heart of the text, bears on the motion, and says enough to be answered."""
    if len(found.reasons) < 2:
        return found.reasons
    pro = position(motion, "pro")
    following = zip_longest(found.sentences, found.sentences[1:])
    granted = {sentence for sentence, after in following if after and TURNS.intersection(words(after.text)[:1])}
    whole, subject, *vectors = models.encoder.embed([plain(text), pro, *(plain(one.text) for one in found.reasons)])
    weights = {
        reason: float(vector @ (whole + ON_THE_MOTION * subject))
        + FULLNESS * min(1, len(content_words(reason.text)) / FULL)
        + QUESTION * reason.text.endswith("?")
        + EVIDENCE * (reason.role == "evidence")
        + QUOTATION * reason.text.startswith(('"', "“"))
        + GRANTED * (reason in granted)
        for reason, vector in zip(found.reasons, vectors, strict=True)
    }
    ranked = sorted(weights, key=lambda reason: -weights[reason])
    best = ranked[:MOST_WEIGHED]
    stances = models.classifiers.stances([(plain(reason.text), pro) for reason in best])
    for reason, (against, in_favour, _) in zip(best, stances, strict=True):
        weights[reason] += ON_ITS_SIDE * (in_favour - against if side == "pro" else against - in_favour)
    return (*sorted(best, key=lambda reason: -weights[reason]), *ranked[MOST_WEIGHED:])


def _is_small_talk(models: Models, read: Outline, motion: Motion) -> bool:
    if not read.said("claim", *REASONS):
        return True
    return bool(models.classifiers.stances([(plain(read.text), position(motion, "pro"))])[0, 2] >= SMALL_TALK)


def _role_in_short_text(read: Outline, sentence: Passage, said: str, is_evidence: bool) -> Role:
    has_claim = _share(read, sentence, "claim") > 0
    if is_evidence and not (has_claim and demands(said)):
        return "evidence"
    if has_claim:
        return "claim"
    if _share(read, sentence, "concession") >= MOSTLY:
        return "concession"
    return "reason" if _share(read, sentence, *REASONS) else "other"


def _role_in_long_text(read: Outline, sentence: Passage, said: str, is_evidence: bool) -> Role:
    """In long prose the classifier cuts clauses badly, so its marks count only where they fill a sentence."""
    size = len(content_words(said))
    if is_evidence and size >= LEAST_REASON - 1:
        return "evidence"
    is_claim = _share(read, sentence, "claim") >= MOSTLY or demands(said)
    if is_claim and size <= LONGEST_CLAIM and not said.endswith("?"):
        return "claim"
    if _share(read, sentence, "concession") >= MOSTLY and read.text[sentence.end :].strip():
        return "concession"
    return "reason" if size >= LEAST_REASON else "other"


def _nearest_claim(models: Models, sentences: tuple[Passage, ...], motion: Motion) -> str:
    claims = [plain(sentence.text).rstrip(".!") for sentence in sentences if sentence.role == "claim"]
    if len(claims) < 2:
        return "".join(claims)
    vectors = models.encoder.embed([position(motion, "pro"), *claims])
    return claims[int((vectors[1:] @ vectors[0]).argmax())]


def _reasons_in(read: Outline, sentence: Passage) -> list[Passage]:
    """A short text's sentence whole, or only its reasons' clauses if it also holds the claim or a concession."""
    if sentence.role in ("other", "concession"):
        return []
    if not _parts_in(read, sentence, "claim", "concession") or sentence.role == "evidence":
        return [sentence]
    parts = _parts_in(read, sentence, *REASONS)
    clauses = (Passage(part.start, part.end, read.text[part.start : part.end], "reason") for part in parts)
    return [clause for clause in clauses if content_words(clause.text)]


def _share(read: Outline, sentence: Passage, *kinds: str) -> float:
    return sum(part.end - part.start for part in _parts_in(read, sentence, *kinds)) / len(sentence.text)


def _parts_in(read: Outline, sentence: Passage, *kinds: str) -> list[Part]:
    inside = (
        Part(max(part.start, sentence.start), min(part.end, sentence.end), part.kind)
        for part in read.parts
        if part.kind in kinds
    )
    return [part for part in inside if part.start < part.end]
