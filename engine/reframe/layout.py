"""A message as sentences of clause-sized chunks, which can be dropped or replaced without touching the rest."""

import re
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal

from engine.argument.claims import REASONS, Part
from engine.argument.parts import Outline
from engine.text.asides import blanked, punctuated
from engine.text.sentences import sentence_ends

BECAUSE = r"because|becuase|becasue|bc|b/c|bcs|bcoz|cuz|cos|coz|cus|cause|since|as(?! \w+ as\b)|given that|seeing as"
THEREFORE = r"so(?! (?:many|much|few|little)\b)|therefore|thus|hence|(?:which|that|this)(?: is|['’]?s) why"
ALSO = r"and|plus|also|besides|moreover|furthermore|on top of that|what['’]?s more|not to mention"
BUT = r"but|yet|however|still|though"
BECAUSE_OF = r"because of|bc of|cuz of|cos of|due to|thanks to|on account of|given(?! that)"
FILLER = (
    r"lol|lmao+|tbh|ngl|imo|imho|fr|smh|btw|honestly|frankly|seriously|yeah|yes(?=,)|yep|no(?=,)|nah|ok|okay|bro|bruh|dude|"
    r"mate|man(?=\W*(?:,|$))|well(?=,)|look(?=,)|anyway|i mean|sorry|come on|in my (?:view|opinion)|period|full stop"
)
MARKS = r"[\s,;:.!?…—–-]"
JOINT = re.compile(rf"[,;:—–]|\s-\s|\b(?:{BECAUSE_OF}|{BECAUSE}|{THEREFORE}|{ALSO}|{BUT}|when)\b", re.I)
GLUE = re.compile(rf"(?:{MARKS}|(?:{BECAUSE_OF}|{BECAUSE}|{THEREFORE}|{ALSO}|{BUT}|{FILLER}|when)(?![\w'’-]))*", re.I)
OPENING_GLUE = re.compile(rf"(?:{MARKS}|(?:because|since|{THEREFORE}|{ALSO}|{BUT}|{FILLER})(?![\w'’-]))*", re.I)
CLOSING_GLUE = re.compile(rf"(?:{MARKS}|\b(?:{FILLER})\b)*$", re.I)
OWN_LEAD = re.compile(rf"{MARKS}+(?:{BECAUSE}|when)\s+(?:it\s+|they\s+)?$", re.I)
NO_SUBJECT = re.compile(r"(?:should|must|ought|needs?|deserves?|has to|have to|is|are)(?:n['’]?t)?\b", re.I)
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
    phrase: bool = False
    new: bool = False


@dataclass(eq=False)
class Sentence:
    chunks: list[Chunk]
    ending: str
    capital: bool

    @property
    def is_question(self) -> bool:
        opening = self.chunks[0].text if self.chunks else ""
        return "?" in blanked(self.ending) or bool(re.match(r"(why|how)\b", opening, re.I))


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
    edges = pairwise([0, *sentence_ends(words)])
    starts = [start + found.start() for start, end in edges if (found := re.search(r"\S.*?\w|\w", words[start:end]))]
    layout = Layout(text[: starts[0]] if starts else text)
    for start, end in pairwise([*starts, len(text)]):
        chunks = _chunks(outline, words, start, end)
        position = start
        for chunk in chunks:
            _take_in_paired_marks(words, chunk, position)
            chunk.joint, chunk.text = text[position : chunk.start], text[chunk.start : chunk.end]
            position = chunk.end
        first_letter = re.search(r"[^\W\d]", words[start:end])
        layout.sentences.append(Sentence(chunks, text[position:end], not first_letter or first_letter[0].isupper()))
    return layout


def _chunks(outline: Outline, words: str, start: int, end: int) -> list[Chunk]:
    """Every word that is not glue goes to the part that it belongs with."""
    parts = [part for part in outline.parts if start <= part.start < end]
    last = start + _match(CLOSING_GLUE.search(words[start:end])).start()
    first = _match(OPENING_GLUE.match(words, start, parts[0].start if parts else end)).end()
    if not parts:
        if first >= last:
            first, last = start, start + len(words[start:end].rstrip(" \n.!?…"))
        return [Chunk("", "", "remark", first, last)]
    chunks: list[Chunk] = []
    for part in parts:
        if chunks:
            first = _divide(words, chunks, part)
        lead = OWN_LEAD.search(words[first : part.start])
        if lead and part.kind in REASONS and _is_a_claim(words[first : first + lead.start()], outline.subject):
            chunks.append(Chunk("", "", "claim", first, first + lead.start()))
            first = _match(GLUE.match(words, chunks[-1].end, part.start)).end()
        chunks.append(_chunk(words, first, part, follows=bool(chunks)))
    chunks[-1].end = max(chunks[-1].end, last)
    return chunks


def _divide(words: str, chunks: list[Chunk], part: Part) -> int:
    """Share out the words between the last chunk and `part`, and return where the part's chunk starts."""
    previous = chunks[-1]
    if joint := JOINT.search(words, previous.end, part.start):
        previous.end += len(words[previous.end : joint.start()].rstrip())
        return _match(GLUE.match(words, previous.end, part.start)).end()
    its_subject = part.kind == "predicate" and len(words[previous.start : previous.end].split()) < 5
    if its_subject or (previous.kind == "reason" and part.kind in REASONS):
        return chunks.pop().start
    return _match(GLUE.match(words, previous.end, part.start)).end()


def _chunk(words: str, first: int, part: Part, follows: bool) -> Chunk:
    lead = words[first : part.start].strip()
    if part.kind not in REASONS:
        dependent = follows and not lead and bool(NO_SUBJECT.match(words, first))
        return Chunk("", "", "claim" if part.kind == "claim" else "concession", first, part.end, dependent=dependent)
    pronoun = re.match(r"(it|they)(?=s?\b|ll\b|re\b)", words[first : part.end], re.I)
    stands_alone = not follows or lead or pronoun or re.search(rf"\b(?:{BECAUSE}) +$", words[:first], re.I)
    return Chunk(
        "",
        "",
        "reason",
        first,
        part.end,
        subject=pronoun[0] if pronoun else lead if part.kind == "predicate" else "",
        dependent=not stands_alone and part.kind != "clause",
        phrase=follows and part.kind == "phrase" and len(lead.split()) < 2,
    )


def _is_a_claim(lead: str, subject: str) -> bool:
    """Unmarked words before "because" or "when" are the member's position if they name the subject or ask why."""
    return bool(subject and subject.casefold() in lead.casefold()) or bool(re.match(r"(why|how)\b", lead, re.I))


def _take_in_paired_marks(words: str, chunk: Chunk, earliest: int) -> None:
    chunk.start = max(chunk.start, earliest)
    for opener, closer in PAIRS:
        inside = words[chunk.start : chunk.end]
        odd = inside.count(opener) % 2 == 1 if opener == closer else inside.count(opener) != inside.count(closer)
        if odd and words.startswith(closer, chunk.end):
            chunk.end += len(closer)
        elif odd and words.endswith(opener, earliest, chunk.start):
            chunk.start -= len(opener)


def _match(found: re.Match[str] | None) -> re.Match[str]:
    assert found, "glue patterns match the empty string"
    return found
