"""Prose with no structure: its sentences, and which of them are claims on the motion."""

import math
from collections.abc import Iterable, Iterator, Sequence

from engine.checks.side import leans
from engine.importers import cleaning
from engine.importers.documents import citations
from engine.importers.documents.cards import Node
from engine.importers.documents.spoken import spoken, stands_alone
from engine.importers.entries import MAX_CHARACTERS, Entry, in_pieces
from engine.models.lines import Numbered
from engine.models.registry import Models
from engine.tasks.find_claims import FIND_CLAIMS, Prose
from engine.text.sentences import CLOSERS, ends_sentence, sentence_spans
from engine.values import Positions

NO_CLAIM, TOO_LONG, SIDE_UNCLEAR = "not a claim on the motion", "too long to say", "its side is unclear"
QUALITY = 0.75  # below what an author marked
FEWEST_WORDS = 5
# The least `promise` for a sentence to be shown to the language model, and to be taken with none to ask.
WORTH_SHOWING, PLAIN_CLAIM = 4.2, 4.8
SIDED_BONUS = 1.0
# A claim is nearer to the first kind of sentence than to the second.
JUDGEMENTS = (
    "It does good and has many benefits.",
    "It improves lives and reduces harm.",
    "It causes harm and makes things worse.",
    "It is dangerous, costly and unfair.",
    "It violates people's rights.",
    "It leads to better outcomes.",
    "Critics argue that it has negative effects.",
    "Supporters argue that it helps people.",
)
BACKGROUND = (
    "The law was passed in 2007.",
    "The term is defined as a kind of practice.",
    "It is legal in some countries and banned in others.",
    "The organisation was founded and published a report.",
    "There are several types and methods.",
    "The history of the debate is long.",
)


def sentences_of(nodes: Iterable[Node]) -> Iterator[Entry]:
    """Each as an entry with no topic. One that cannot be said as a claim is left out already."""
    for number, node in enumerate(nodes):
        for block in (node.block, *node.runs_on):
            for start, end in sentence_spans(block.text):
                part = block.cut(start, end)
                text = spoken(part.text)
                yield Entry(
                    "",
                    "pro",
                    next(in_pieces(text, MAX_CHARACTERS)),
                    link=node.cite.link or next((citations.first_link(link) for _, link in part.links), ""),
                    quality=QUALITY,
                    key=f"s{block.line}-{number}-{start}",
                    line=block.line,
                    quote=part.text[: 4 * MAX_CHARACTERS],
                    citation=(node.cite.citation or citations.cited_within(part.text))[:MAX_CHARACTERS],
                    left_out=_unfit(text, is_heading=node.is_head and not ends_sentence(part.text)),
                )


def weigh(models: Models, positions: Positions, texts: Sequence[str]) -> list[tuple[float, float]]:
    """For each text, its promise as a claim on the motion, and its lean from -1 for con to 1 for pro."""
    encoder = models.encoder
    axis = models.load("claim axis", lambda: encoder.embed(JUDGEMENTS).mean(0) - encoder.embed(BACKGROUND).mean(0))
    motion, *vectors = encoder.embed([positions.pro, *texts])
    stances = models.classifiers.stances([(text, positions.pro) for text in texts]).tolist()
    return [
        (float(vector @ (4 * motion + 8 * axis)) - 0.2 * math.log(max(neither, 1e-4)), pro - con)
        for vector, (con, pro, neither) in zip(vectors, stances, strict=True)
    ]


def find(models: Models, positions: Positions, texts: Sequence[str]) -> list[tuple[int, str]]:
    """The place and the side of each claim among the texts."""
    found = FIND_CLAIMS.run(models, Prose(f"{positions.pro}.", Numbered(texts)))
    return [(claim.sentence - 1, "pro" if claim.side == "for" else "con") for claim in found.claims]


def lean(models: Models, positions: Positions, texts: Sequence[str]) -> list[float]:
    return [float(each) for each in leans(models, texts, positions, "pro")]


def _unfit(text: str, is_heading: bool) -> str:
    if is_heading or text.count(" ") + 1 < FEWEST_WORDS or text.count("(") != text.count(")"):
        return cleaning.FRAGMENT
    if len(text) > MAX_CHARACTERS:
        return TOO_LONG
    if text.rstrip(CLOSERS).endswith("?"):
        return NO_CLAIM
    return "" if stands_alone(text) else cleaning.DEPENDENT
