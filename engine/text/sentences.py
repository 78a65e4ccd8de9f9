"""Where a text's sentences begin and end, however it was typed or pasted."""

import re
from collections.abc import Iterator
from itertools import pairwise

from engine.text.words import STOP_WORDS, words

# Marks that may end a sentence, with any closing quotes or markdown; or a line break. Some writers leave no space.
SENTENCE_END = re.compile(r"[.!?…]+[\"'”’)\]*_~|]*(?=\s|$)|(?<=[a-z]{2})[.!?]+(?=[A-Z][a-z]*[\s,'’])|\n")
CHUNK = re.compile(r"\S+")
# Something always follows these.
TITLES = frozenset("mr mrs ms dr prof sen rep gov gen col lt sgt rev hon st mt vs v cf e.g i.e eg ie approx".split())  # noqa: SIM905
# A number follows these, unless they are ordinary words.
BEFORE_NUMBERS = frozenset(
    "no p pp prop vol art sec fig ch jan feb mar apr jun jul aug sep sept oct nov dec".split()  # noqa: SIM905
)
# These may also stand last in a sentence, as may initials such as "U.S.".
ABBREVIATIONS = frozenset("etc al inc ltd corp co jr sr govt dept ph.d lbs ft".split())  # noqa: SIM905
WRAPPED_LINE = 50  # characters, from which a line may have been broken only to fit a page
CONTEXT = 200  # characters looked at on each side of a mark
CLOSERS = "\"'”’)]"


def sentence_spans(text: str, longest: int | None = None) -> list[tuple[int, int]]:
    """Where each sentence starts and ends, without the space around it.

    A sentence of more than `longest` words is cut, at a comma or the like if it has one.
    """
    spans = []
    for start, end in pairwise([0, *sentence_ends(text)]):
        chunks = list(CHUNK.finditer(text, start, end))
        spans += [(piece[0].start(), piece[-1].end()) for piece in _pieces(chunks, longest or len(chunks))]
    return spans


def sentences(text: str, longest: int | None = None) -> list[str]:
    return [text[start:end] for start, end in sentence_spans(text, longest)]


def first_sentences(text: str, most_words: int) -> str:
    """As many whole ones as fit, and at least one."""
    first, *later = sentence_ends(text)
    return text[: max([first, *(end for end in later if len(text[:end].split()) <= most_words)])].strip()


def sentence_ends(text: str) -> list[int]:
    """The offset after each sentence. The last is the text's length."""
    return sorted({*(mark.end() for mark in SENTENCE_END.finditer(text) if _ends_sentence(text, mark)), len(text)})


def ends_sentence(text: str) -> bool:
    return text.rstrip(CLOSERS).endswith((".", "!", "?"))


def _ends_sentence(text: str, mark: re.Match[str]) -> bool:
    line = text[max(0, mark.start() - CONTEXT) : mark.start()].rpartition("\n")[2]
    after = text[mark.end() : mark.end() + CONTEXT]
    if mark[0] == "\n":
        is_wrapped = len(line) >= WRAPPED_LINE and not line.islower()
        return not (is_wrapped and after.lstrip(" ")[:1].islower())
    following = (after.split() or [""])[0].lstrip("\"'“‘(*_")
    if mark[0] != ".":
        # A pause, or a quoted question, lies inside a sentence that goes on in lower case.
        is_inner = mark[0].endswith(("..", "…")) or mark[0][-1] in "\"'”’)" and mark[0][0] != "."
        return not (is_inner and following[:1].islower())
    last = (line.split() or [""])[-1].lstrip("\"'“‘([*_")
    short = last.lower()
    is_list_number = last.isdigit() and len(last) <= 2 and line.strip() == last
    if short in TITLES or is_list_number or short in BEFORE_NUMBERS and following[:1].isdigit():
        return False
    letters = last.split(".")
    is_initials = all(len(letter) == 1 and letter.isalpha() for letter in letters) and (last.isupper() or "." in last)
    if is_initials or short in ABBREVIATIONS:
        is_opening = short in ABBREVIATIONS or not STOP_WORDS.isdisjoint(words(following)[:1])
        return following[:1].isupper() and is_opening and following[1:2] != "."
    return True


def _pieces(chunks: list[re.Match[str]], longest: int) -> Iterator[list[re.Match[str]]]:
    start = 0
    while start < len(chunks):
        end = start + longest
        if end < len(chunks):
            pauses = (cut for cut in range(end, start + longest // 3, -1) if chunks[cut - 1][0][-1] in ",;:–—-.…")
            end = next(pauses, end)
        yield chunks[start:end]
        start = end
