"""A passage's claim: the speaker's own sentence that best states it, reworded only if it cannot serve as it is."""

from contextlib import suppress

import numpy as np

from engine.checks.facts import invented
from engine.flow.cues import is_joint
from engine.flow.meanings import meanings_for, unit
from engine.flow.passages import Passage
from engine.flow.remarks import Remark
from engine.models.language.interface import WriterDown
from engine.models.language.prompts import prompt
from engine.models.registry import Models
from engine.text.markup import plain
from engine.text.words import content_words, stems

SHORT = 20  # words
LONG = 27
LONGEST = 36
LONGEST_CONTEXT = 25
FIRST_WEIGHT = 0.22  # debaters state a point first, and then back it up
SIDE_WEIGHT = 0.15  # for a sentence that argues the speaker's side by itself
MIN_ENTAILMENT = 0.7
MOST_NEW_WORDS = 2


def claim(models: Models, stance: str, passage: Passage, text: str) -> str:
    """`stance` is the speaker's position."""
    if not passage.own or (passage.makes("concession") and not passage.makes("turn")):
        return _as_sentence(plain(text[passage.remarks[0].start : passage.remarks[-1].end]))
    remark = _best(models, stance, passage)
    wording = _wording(remark)
    leans = remark.leans and remark is not passage.remarks[0] or wording.endswith("?")
    if models.has_writer and (leans or len(wording.split()) > LONG):
        before = plain(text[passage.remarks[0].start : remark.start]).split()[-LONGEST_CONTEXT:] if leans else []
        with suppress(WriterDown):  # the speaker's own words will do
            wording = _reworded(models, " ".join(before), wording) or wording
    return _as_sentence(wording)


def _best(models: Models, stance: str, passage: Passage) -> Remark:
    meanings = meanings_for(models)
    whole = unit(meanings.of([f"{remark.about} {remark.own}".strip() for remark in passage.remarks]).sum(0))
    typical = meanings.of([_wording(remark) for remark in passage.own]) @ whole
    merits = typical + np.array([_merit(remark) for remark in passage.own])
    merits[next((place for place, remark in enumerate(passage.own) if _says_enough(remark)), 0)] += FIRST_WEIGHT
    close = np.flatnonzero(merits >= merits.max() - SIDE_WEIGHT)
    if len(close) > 1:
        stances = models.classifiers.stances([(_wording(passage.own[place]), stance) for place in close])
        merits[close] += SIDE_WEIGHT * stances[:, 1]
    return passage.own[int(merits.argmax())]


def _wording(remark: Remark) -> str:
    wording = next((words for words in (remark.headed, remark.own) if len(words.split()) <= SHORT), remark.gist)
    first, _, rest = wording.partition(" ")
    return rest if rest and is_joint(first.lower()) else wording


def _says_enough(remark: Remark) -> bool:
    return len(content_words(remark.own)) >= 3 and not remark.own.endswith("?")


def _merit(remark: Remark) -> float:
    """A claim must be understood alone, and at a glance."""
    wording = _wording(remark)
    return (
        -0.25 * remark.leans
        - 0.3 * remark.makes("support", "extension")
        - 0.25 * (remark.makes("attack") or remark.names_opponent and not remark.makes("report"))
        - 0.4 * wording.endswith("?")
        - 0.12 * max(0, 4 - len(content_words(remark.own)))
        - 0.02 * max(0, len(wording.split()) - SHORT)
    )


def _reworded(models: Models, before: str, sentence: str) -> str:
    """The language model's wording, or "" unless it is whole, follows from the speaker's words and adds none."""
    [draft] = models.writer.finish([prompt("flow-claim", before=before, sentence=sentence)])
    draft, said = draft.strip(), f"{before} {sentence}".strip()
    if not draft.endswith(".") or len(draft.split()) > LONG or not stems(draft) & stems(sentence):
        return ""
    if invented(draft, said) or len(stems(draft) - stems(said)) > MOST_NEW_WORDS:
        return ""
    return draft if models.classifiers.relations([(said, draft)])[0, 1] >= MIN_ENTAILMENT else ""


def _as_sentence(wording: str) -> str:
    said = wording.split()
    if len(said) > LONGEST:
        wording = " ".join(said[:LONGEST]).rstrip(",;:") + "…"
    return wording[:1].upper() + wording[1:] + ("." if wording[-1:].isalnum() else "")
