"""A document as paragraphs with their place in its outline, whatever format it came in."""

import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, replace
from operator import itemgetter

from engine.errors import Refusal
from engine.text.normalise import INVISIBLE, tidy

MAX_WORDS = 60_000
MAX_CHARACTERS = 12 * MAX_WORDS
# A block lies under the nearest earlier one of a lower level. Headings are 1 to 9, and a list's items 10 and up.
TITLE, ITEM, BODY = 0, 10, 99
BOLD, UNDERLINED, HIGHLIGHTED = 1, 2, 3
SOFT_HYPHEN = "\xad"
LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}

Cell = tuple[int, int, int]  # a table's number, a row and a column


@dataclass(frozen=True, slots=True)
class Block:
    """`marks` has each character's strongest mark. `links` and `notes` say at which offset each stands."""

    text: str
    level: int = BODY
    marks: bytes = b""
    links: tuple[tuple[int, str], ...] = ()
    notes: tuple[tuple[int, str], ...] = ()
    quoted: bool = False
    apart: bool = False  # whether there is an empty line above it
    cell: Cell | None = None
    line: int = 0

    @property
    def is_heading(self) -> bool:
        return self.level < ITEM

    @property
    def is_item(self) -> bool:
        return ITEM <= self.level < BODY

    @property
    def words(self) -> int:
        return self.text.count(" ") + 1

    @property
    def marked_opening(self) -> int:
        """How many of its first characters are marked."""
        return len(self.marks[: (self.marks + b"\0").index(0)])

    def cut(self, start: int, end: int | None = None) -> "Block":
        """That part of it, without space at either end, and without notes."""
        text = self.text[start:end]
        start += len(text) - len(text.lstrip())
        end = start + len(text.strip())
        first, last = (
            bisect_left(self.links, start, key=itemgetter(0)),
            bisect_right(self.links, end - 1, key=itemgetter(0)),
        )
        links = tuple((at - start, link) for at, link in self.links[first:last])
        return replace(self, text=text.strip(), marks=self.marks[start:end], links=links, notes=())


@dataclass(frozen=True, slots=True)
class Run:
    """Words that are formatted alike, and any footnote that follows them."""

    text: str
    mark: int = 0
    link: str = ""
    note: str = ""


def block_of(runs: Iterable[Run], level: int = BODY, quoted: bool = False) -> Block:
    pieces: list[str] = []
    links: list[tuple[int, str]] = []
    notes, marks, gap, linked = [], bytearray(), False, ""
    for run in runs:
        raw = unicodedata.normalize("NFC", INVISIBLE.sub("", run.text)).replace(SOFT_HYPHEN, "").translate(LIGATURES)
        if words := tidy(raw):
            if marks and (gap or raw[0].isspace()):
                pieces.append(" ")
                marks.append(min(marks[-1], run.mark))
            links += [(len(marks), run.link)] if run.link and run.link != linked else []
            linked = run.link
            pieces.append(words)
            marks += bytes([run.mark]) * len(words)
        notes += [(len(marks), run.note)] if run.note else []
        gap = raw[-1:].isspace() or (gap and not raw)
    return Block("".join(pieces), level, bytes(marks), tuple(links), tuple(notes), quoted)


def within_limit(blocks: Iterable[Block]) -> list[Block]:
    """The blocks that hold anything, numbered. Reading stops as soon as they are too many."""
    kept: list[Block] = []
    words, characters, apart = 0, 0, False
    for block in blocks:
        if block.text:
            kept.append(replace(block, apart=apart or block.apart, line=len(kept) + 1))
            words, characters = words + block.words, characters + len(block.text)
            check_length(words, characters)
        apart = not block.text
    return kept


def check_length(words: int, characters: int) -> None:
    if words > MAX_WORDS or characters > MAX_CHARACTERS:
        raise Refusal(f"That document is too long: the limit is {MAX_WORDS:,} words. Split it and import each part.")
