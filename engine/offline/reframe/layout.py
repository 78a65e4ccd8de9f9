"""A message as sentences of clause-sized chunks, which can be dropped or replaced without touching the rest."""

from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal

from engine.argument.claims import REASONS, Part
from engine.argument.parts import Outline
from engine.offline.reframe import connectives
from engine.offline.reframe.connectives import ALSO, BECAUSE, BUT, FILLERS, LINKS, MARKS, THEREFORE
from engine.text.markup import blanked, punctuated
from engine.text.sentences import sentence_spans

JOINTS = (*LINKS, *BUT)
PAUSES = ",;:—–"
PADDING = (*JOINTS, *FILLERS)
# Fewer words are padding at the start of a sentence, where "as" and "when" open a clause that needs them.
OPENING_PADDING = ("because", "since", *THEREFORE, *ALSO, *BUT, *FILLERS)
AUXILIARIES = tuple(
    """should shouldn't must ought need needs deserve deserves is isn't are aren't has have can cannot could would will
    may does do""".split()  # noqa: SIM905
)
QUESTION_WORDS = ("why", "how")
SUBJECT_PRONOUNS = ("it", "its", "they", "theyre", "itll", "theyll")
LONGEST_SUBJECT = 4  # words
PAIRS = (("**", "**"), ("||", "||"), ("~~", "~~"), ("*", "*"), ('"', '"'), ("(", ")"), ("“", "”"))

Kind = Literal["claim", "reason", "concession", "remark"]


@dataclass(eq=False)
class Chunk:
    """`joint` is what ties the chunk to the one before. `start` and `end` are offsets into the member's text."""

    joint: str
    text: str
    kind: Kind
    start: int = 0
    end: int = 0
    subject: str = ""  # the words that a following verb phrase may lean on
    dependent: bool = False  # has no subject of its own
    phrase: bool = False  # has no verb, as in "because of the cost"
    new: bool = False


@dataclass(eq=False)
class Sentence:
    chunks: list[Chunk]
    ending: str
    capital: bool

    @property
    def is_question(self) -> bool:
        opening = self.chunks[0].text if self.chunks else ""
        return "?" in blanked(self.ending) or connectives.opens(QUESTION_WORDS, opening)


@dataclass
class Layout:
    opening: str
    sentences: list[Sentence] = field(default_factory=list)

    @property
    def chunks(self) -> list[Chunk]:
        return [chunk for sentence in self.sentences for chunk in sentence.chunks]

    def sentence_of(self, chunk: Chunk) -> Sentence:
        return next(sentence for sentence in self.sentences if chunk in sentence.chunks)


def lay_out(outline: Outline) -> Layout:
    text, words = outline.text, punctuated(outline.text)
    starts = [start for start, end in sentence_spans(words) if any(map(str.isalnum, words[start:end]))]
    layout = Layout(text[: starts[0]] if starts else text)
    for start, end in pairwise([*starts, len(text)]):
        chunks = _chunks(outline, words, start, end)
        position = start
        for chunk in chunks:
            _take_in_paired_marks(words, chunk, position)
            chunk.joint, chunk.text = text[position : chunk.start], text[chunk.start : chunk.end]
            position = chunk.end
        first_letter = next(filter(str.isalpha, words[start:end]), "A")
        layout.sentences.append(Sentence(chunks, text[position:end], first_letter.isupper()))
    return layout


def _chunks(outline: Outline, words: str, start: int, end: int) -> list[Chunk]:
    """Every word that is not padding goes to the part that it belongs with."""
    parts = [part for part in outline.parts if start <= part.start < end]
    last = start + len(_without_closing_fillers(words[start:end]))
    first = connectives.skip(OPENING_PADDING, words, start, parts[0].start if parts else end)
    if not parts:
        if first >= last:
            first, last = start, start + len(words[start:end].rstrip(" \n.!?…"))
        return [Chunk("", "", "remark", first, last)]
    chunks: list[Chunk] = []
    for part in parts:
        if chunks:
            first = _divide(words, chunks, part)
        lead = words[first : part.start]
        because = connectives.find(BECAUSE, lead) if part.kind in REASONS else None
        if because and _is_a_claim(claim := lead[: because.start()].rstrip(MARKS), outline.subject):
            chunks.append(Chunk("", "", "claim", first, first + len(claim)))
            first = connectives.skip(PADDING, words, chunks[-1].end, part.start)
        chunks.append(_chunk(words, first, part, follows=bool(chunks)))
    chunks[-1].end = max(chunks[-1].end, last)
    return chunks


def _without_closing_fillers(sentence: str) -> str:
    while filler := connectives.closing(FILLERS, sentence):
        sentence = sentence[: filler.start()]
    return sentence.rstrip(MARKS)


def _divide(words: str, chunks: list[Chunk], part: Part) -> int:
    """Share out the words between the last chunk and `part`, and return where the part's chunk starts."""
    previous = chunks[-1]
    between = words[previous.end : part.start]
    joints = [between.index(pause) for pause in (*PAUSES, " - ") if pause in between]
    if connective := connectives.find(JOINTS, between):
        joints.append(connective.start())
    if joints:
        previous.end += len(between[: min(joints)].rstrip())
    else:
        is_subject = part.kind == "predicate" and len(words[previous.start : previous.end].split()) <= LONGEST_SUBJECT
        if is_subject or (previous.kind == "reason" and part.kind in REASONS):
            return chunks.pop().start
    return connectives.skip(PADDING, words, previous.end, part.start)


def _chunk(words: str, first: int, part: Part, follows: bool) -> Chunk:
    lead = words[first : part.start].strip()
    if part.kind not in REASONS:
        dependent = follows and not lead and connectives.opens(AUXILIARIES, words[first:])
        return Chunk("", "", "claim" if part.kind == "claim" else "concession", first, part.end, dependent=dependent)
    pronoun = ""
    if connectives.opens(SUBJECT_PRONOUNS, words[first:]):
        pronoun = "it" if words[first].lower() == "i" else "they"
    stands_alone = not follows or lead or pronoun or connectives.closing(BECAUSE, words[:first])
    return Chunk(
        "",
        "",
        "reason",
        first,
        part.end,
        subject=pronoun or (lead if part.kind == "predicate" else ""),
        dependent=not stands_alone and part.kind != "clause",
        phrase=follows and part.kind == "phrase" and len(lead.split()) < 2,
    )


def _is_a_claim(lead: str, subject: str) -> bool:
    """Unmarked words before "because" or "when" are the member's position if they name the subject or ask why."""
    return bool(subject and subject.casefold() in lead.casefold()) or connectives.opens(QUESTION_WORDS, lead)


def _take_in_paired_marks(words: str, chunk: Chunk, earliest: int) -> None:
    chunk.start = max(chunk.start, earliest)
    for opener, closer in PAIRS:
        inside = words[chunk.start : chunk.end]
        odd = inside.count(opener) % 2 == 1 if opener == closer else inside.count(opener) != inside.count(closer)
        if odd and words.startswith(closer, chunk.end):
            chunk.end += len(closer)
        elif odd and words.endswith(opener, earliest, chunk.start):
            chunk.start -= len(opener)
