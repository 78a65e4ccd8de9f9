"""A document as paragraphs with their place in its outline, whatever format it came in."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

from engine.errors import Refusal
from engine.text.normalise import INVISIBLE, tidy

MAX_WORDS = 60_000
MAX_CHARACTERS = 12 * MAX_WORDS
# A block lies under the nearest earlier one of a lower level. Headings are 1 to 9, and a list's items 10 and up.
TITLE, ITEM, BODY = 0, 10, 99
SOFT_HYPHEN = "\xad"
LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}


@dataclass(frozen=True, slots=True)
class Block:
    """`marked` has the spans in bold, underlined or highlighted, and `links` those with an address behind them."""

    text: str
    level: int = BODY
    marked: tuple[tuple[int, int], ...] = ()
    links: tuple[tuple[int, int, str], ...] = ()
    quoted: bool = False

    @property
    def is_heading(self) -> bool:
        return self.level < ITEM


@dataclass(frozen=True, slots=True)
class Run:
    """Words that are formatted alike."""

    text: str
    marked: bool = False
    link: str = ""


def block_of(runs: Iterable[Run], level: int = BODY, quoted: bool = False) -> Block:
    pieces, marked, links = [], [], []
    length, gap = 0, False
    for run in runs:
        raw = INVISIBLE.sub("", run.text).replace(SOFT_HYPHEN, "").translate(LIGATURES)
        if words := tidy(raw):
            space = " " if length and (gap or raw[0].isspace()) else ""
            start, length = length + len(space), length + len(space) + len(words)
            pieces.append(space + words)
            marked += [(start, length)] if run.marked else []
            links += [(start, length, run.link)] if run.link else []
        gap = raw[-1:].isspace() or (gap and not raw)
    return Block("".join(pieces), level, tuple(marked), tuple(links), quoted)


def within_limit(blocks: Iterable[Block]) -> list[Block]:
    """The blocks that hold anything. Reading stops as soon as they are too many."""
    kept, words, characters = [], 0, 0
    for block in blocks:
        if block.text:
            kept.append(block)
            words, characters = words + block.text.count(" ") + 1, characters + len(block.text)
            check_length(words, characters)
    return kept


def check_length(words: int, characters: int) -> None:
    if words > MAX_WORDS or characters > MAX_CHARACTERS:
        raise Refusal(f"That document is too long: the limit is {MAX_WORDS:,} words. Split it and import each part.")
