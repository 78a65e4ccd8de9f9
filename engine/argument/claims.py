"""Finding a claim that the classifier missed. A lost claim costs the member their voice."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from engine.motions.positions import statement
from engine.text.words import word_offsets, words

REASONS = ("clause", "predicate", "phrase")
DEMANDING = ("should", "shouldn't", "shouldnt", "must", "ought", "need to", "needs to", "have to", "has to")
SOFTENERS = ("just", "please", "pls", "don't", "dont")
PAUSES = frozenset(",.;:!?")
LONGEST_CLAIM = 9  # words, when it is not the classifier that finds it


@dataclass(frozen=True)
class Part:
    start: int
    end: int
    kind: str


def demands(text: str) -> bool:
    """Whether the words say what should be done, or order it."""
    said = words(text)
    while said and said[0] in SOFTENERS:
        said.pop(0)
    stated = " ".join(words(statement(" ".join(said))))
    return any(f" {demanding} " in f" {stated} " for demanding in DEMANDING)


def with_a_claim(text: str, parts: list[Part]) -> list[Part]:
    """If no part is a claim, the first short demand that leaves a reason beside it becomes one."""
    if any(part.kind == "claim" for part in parts):
        return parts
    for start, end in _between_pauses(text):
        if len(text[start:end].split()) <= LONGEST_CLAIM and demands(text[start:end]):
            claim = Part(start, end, "claim")
            rest = [piece for part in parts for piece in _outside(text, part, claim)]
            if any(part.kind in REASONS for part in rest):
                return sorted([claim, *rest], key=lambda part: part.start)
    return parts


def _between_pauses(text: str) -> Iterator[tuple[int, int]]:
    for is_pause, group in groupby(word_offsets(text), key=lambda span: text[slice(*span)] in PAUSES):
        if not is_pause:
            spans = list(group)
            yield spans[0][0], spans[-1][1]


def _outside(text: str, part: Part, claim: Part) -> Iterator[Part]:
    for start, end in ((part.start, min(part.end, claim.start)), (max(part.start, claim.end), part.end)):
        if spans := [span for span in word_offsets(text[start:end]) if text[start + span[0]].isalnum()]:
            yield Part(start + spans[0][0], start + spans[-1][1], part.kind)
