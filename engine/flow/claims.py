"""A passage's claim: the speaker's own sentence that best states it."""

from engine.flow.meanings import Meanings, unit
from engine.flow.passages import Passage
from engine.flow.remarks import Remark
from engine.text.markup import plain
from engine.text.words import content_words

SHORT = 20  # words
LONGEST = 32


def claim(meanings: Meanings, passage: Passage, text: str) -> str:
    if not passage.own:
        return _sentence(plain(passage.quote(text)))
    whole = unit(meanings.of([remark.own for remark in passage.own]).sum(0))
    typical = meanings.of([_wording(remark) for remark in passage.own]) @ whole
    merits = [typical[place] + _merit(remark, place) for place, remark in enumerate(passage.own)]
    return _sentence(_wording(passage.own[merits.index(max(merits))]))


def _wording(remark: Remark) -> str:
    return remark.own if len(remark.own.split()) <= SHORT else remark.gist


def _merit(remark: Remark, place: int) -> float:
    """Debaters state a point first and then back it up. A claim must be understood alone, and at a glance."""
    wording = _wording(remark)
    return (
        0.2 * (place == 0)
        - 0.3 * remark.makes("reference")
        - 0.3 * remark.makes("support")
        - 0.3 * wording.endswith("?")
        - 0.15 * max(0, 4 - len(content_words(wording)))
        - 0.015 * max(0, len(wording.split()) - SHORT)
    )


def _sentence(wording: str) -> str:
    said = wording.split()
    if len(said) > LONGEST:
        wording = " ".join(said[:LONGEST]).rstrip(",;:") + "…"
    return wording[:1].upper() + wording[1:] + ("." if wording[-1:].isalnum() else "")
