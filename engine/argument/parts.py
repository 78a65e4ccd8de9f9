"""Cutting a message into its claim, its reasons and its concessions."""

from bisect import bisect_right
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby, pairwise
from typing import TYPE_CHECKING

import numpy as np

from engine.argument.claims import REASONS, Part, with_a_claim
from engine.text.markup import blanked, plain, punctuated
from engine.text.sentences import sentence_ends
from engine.text.words import stem, word_offsets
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
PRONOUNS = frozenset({"it", "them", "they"})
VERBS_OF_DUTY = frozenset({"should", "must", "need", "needs", "has", "have", "ought"})
# Words that belong to a subject's name: those before it, from the nearest outwards, and those after it.
QUALIFIERS = (
    {"free", "mandatory", "compulsory", "legal"},
    {"a", "an", "the"},
    {"banning", "abolishing", "legalising", "legalizing"},
)
POLICIES = frozenset(map(stem, {"rule", "law", "ban", "market", "tax", "mandate", "fee"}))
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
        said = claim.split()
        pronouns = [index for index, word in enumerate(said) if word.lower().rstrip(",") in PRONOUNS]
        if self.subject and said[0] in VERBS_OF_DUTY:
            return f"{self.subject} {claim}"
        if self.subject and pronouns:
            return " ".join([*said[: pronouns[0]], self.subject, *said[pronouns[0] + 1 :]])
        return claim if len(said) > 3 and said[0].lower().replace("’", "'").partition("'")[0] not in PRONOUNS else ""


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
            spelt = [offsets[word] for _, word in run if _is_spelt(words[offsets[word][0]])]
            while spelt and words[slice(*spelt[0])].lower() in JOINTS - {"as", "so", "cause"}:
                spelt.pop(0)
            while spelt and words[slice(*spelt[-1])].lower() in JOINTS - {"cause", "plus"} | {"just"}:
                spelt.pop()
            if kind and spelt:
                parts.append(Part(spelt[0][0], spelt[-1][1], PARTS[kind]))
    name = _subject(words, offsets, subject)
    return Outline(text, tuple(with_a_claim(words, parts)), name)


def _is_spelt(character: str) -> bool:
    return character.isalnum() or character in "$£€%"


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
    said = [words[start:end].lower() for start, end in offsets]
    if last + 1 < len(said) and stem(said[last + 1]) in POLICIES:  # "helmet laws" are not helmets
        last += 1
    for qualifiers in QUALIFIERS:
        if first and said[first - 1] in qualifiers:
            first -= 1
    subject = " ".join(words[offsets[first][0] : offsets[last][1]].split()).strip(".,!?;: ")
    return "" if subject.lower() in PRONOUNS else subject
