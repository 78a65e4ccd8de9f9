"""Cutting a message into its claim, its reasons and its concessions."""

import re
from bisect import bisect_right
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby, pairwise
from typing import TYPE_CHECKING

import numpy as np

from engine.argument.claims import REASONS, Part, repaired
from engine.text.markup import blanked, plain, punctuated
from engine.text.sentences import sentence_ends
from engine.text.words import word_offsets
from engine.values import PARTS, Vectors

if TYPE_CHECKING:
    from engine.models.classifiers import Classifiers

SHORT = 280  # characters: the small models learnt from chat messages and single arguments
LEAST_PIECE = 60  # characters
JOINTS = {
    "because",
    "bc",
    "cuz",
    "cos",
    "coz",
    "cause",
    "bcs",
    "bcoz",
    "cus",
    "since",
    "so",
    "and",
    "but",
    "plus",
    "as",
}
PRONOUN = re.compile(r"\b(?:it|them|they)\b(?!['’])", re.I)
QUALIFIER = re.compile(
    r"(?:\b(?:banning|abolishing|legali[sz]ing) )?(?:\b(?:an?|the) )?(?:\b(?:free|mandatory|compulsory|legal) )?$",
    re.I,
)
POLICY = re.compile(r"rules?|laws?|bans?|markets?|tax(?:es)?|mandates?|fees", re.I)  # "helmet laws" are not helmets
# In log probability: a part rarely ends anywhere but at punctuation or a connective.
COST_OF_A_CUT = 2.5
COST_AT_A_JOINT = 0.3


@dataclass(frozen=True)
class Outline:
    """`subject` is the member's own name for what they argue about, or "" if they give none."""

    text: str
    parts: tuple[Part, ...]
    subject: str

    def said(self, *kinds: str) -> list[str]:
        words = blanked(self.text)
        return [" ".join(words[part.start : part.end].split()) for part in self.parts if part.kind in kinds]

    @property
    def claim(self) -> str:
        """The claim in words that stand alone, or "" if the member states none."""
        claims = self.said("claim")
        named = [claim for claim in claims if self.subject and self.subject.casefold() in claim.casefold()]
        if named or not claims:
            return named[0] if named else ""
        claim = max(claims, key=len)
        if self.subject and re.match(r"(should|must|needs?|has|have|ought)\b", claim):
            return f"{self.subject} {claim}"
        if self.subject and PRONOUN.search(claim):
            return PRONOUN.sub(lambda _: self.subject, claim, count=1)
        return claim if len(claim.split()) > 3 and not re.match(r"(it|they)\b", claim, re.I) else ""


def is_short(text: str) -> bool:
    return len(plain(text)) <= SHORT


@lru_cache(maxsize=1)  # several steps of one request ask in turn
def outline(classifiers: "Classifiers", text: str) -> Outline:
    words = punctuated(text)
    offsets = word_offsets(words)
    if not offsets:
        return Outline(text, (), "")
    ends = sentence_ends(words)
    pieces = [_by_word(classifiers, piece) for piece in _pieces(words, ends)]
    kinds, subject = map(np.concatenate, zip(*pieces, strict=True))
    parts = []
    for _, group in groupby(range(len(offsets)), key=lambda word: bisect_right(ends, offsets[word][0])):
        sentence = list(group)
        path = _likeliest_path(kinds[sentence], [words[slice(*offsets[word])].lower() for word in sentence])
        for kind, run in groupby(zip(path, sentence, strict=True), key=lambda step: step[0]):
            spelt = [offsets[word] for _, word in run if re.match(r"[\w$£€%]", words[offsets[word][0]])]
            while spelt and words[slice(*spelt[0])].lower() in JOINTS - {"as", "so", "cause"}:
                spelt.pop(0)
            while spelt and words[slice(*spelt[-1])].lower() in JOINTS - {"cause", "plus"} | {"just"}:
                spelt.pop()
            if kind and spelt:
                parts.append(Part(spelt[0][0], spelt[-1][1], PARTS[kind]))
    name = _subject(words, offsets, subject)
    return Outline(text, tuple(repaired(words, parts, name)), name)


def _pieces(words: str, ends: list[int]) -> list[str]:
    """A short text whole, and a long one about a sentence at a time."""
    cuts = [0]
    if len(" ".join(words.split())) > SHORT:
        for end in ends:
            if end - cuts[-1] >= LEAST_PIECE:
                cuts.append(end)
    return [words[start:end] for start, end in pairwise([*cuts, len(words)]) if words[start:end].strip()]


def _by_word(classifiers: "Classifiers", words: str) -> tuple[Vectors, Vectors]:
    """Each word takes the reading of its first token. The classifier sees the words one space apart at most."""
    squeezed = " ".join(words.split())
    reading = classifiers.parts(squeezed)
    token_ends = [end for _, end in reading.offsets]
    first = [min(bisect_right(token_ends, start), len(token_ends) - 1) for start, _ in word_offsets(squeezed)]
    return reading.parts[first], reading.subject[first]


def _likeliest_path(probabilities: Vectors, words: list[str]) -> list[int]:
    """Viterbi over the kinds of part. A reason's three forms pool their evidence against the other kinds."""
    pooled = probabilities.copy()
    forms = [PARTS.index(kind) for kind in REASONS]
    pooled[:, forms] = np.sqrt(pooled[:, forms] * pooled[:, forms].sum(1, keepdims=True))
    logs = np.log(pooled + 1e-6)
    joint = [word in JOINTS or not word[0].isalnum() for word in words]
    best, came_from = logs[0], []
    for index in range(1, len(words)):
        cost = COST_AT_A_JOINT if joint[index] or joint[index - 1] else COST_OF_A_CUT
        options = best[:, None] - cost * (1 - np.eye(len(PARTS)))
        came_from.append(options.argmax(0))
        best = options.max(0) + logs[index]
    path = [int(best.argmax())]
    for step in reversed(came_from):
        path.append(int(step[path[-1]]))
    return path[::-1]


def _subject(words: str, offsets: list[tuple[int, int]], chances: Vectors) -> str:
    first = last = int(chances.argmax())
    floor = chances[first] / 3
    if chances[first] < 0.15:
        return ""
    while first and chances[first - 1] > floor:
        first -= 1
    while last + 1 < len(offsets) and chances[last + 1] > floor:
        last += 1
    if last + 1 < len(offsets) and POLICY.fullmatch(words, *offsets[last + 1]):
        last += 1
    start = offsets[first][0]
    qualifier = QUALIFIER.search(words[:start])
    subject = " ".join(words[qualifier.start() if qualifier else start : offsets[last][1]].split()).strip(".,!?;: ")
    return "" if PRONOUN.fullmatch(subject) else subject
