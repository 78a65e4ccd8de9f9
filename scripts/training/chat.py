"""The model-written chat sentences, whose marks README.md explains."""

import csv
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from engine.names import parse_side
from engine.values import Side

FOLDER = Path(__file__).parent / "data"
MARK = re.compile(r"\[([a-z-]+)([:+=]) ?|\(\(|\)\)|[<>{}\]*]")
REASON_KINDS = {":": "clause", "+": "predicate", "=": "phrase"}
OPENERS = {"<": "claim", "{": "subject", "((": "concession"}


@dataclass(frozen=True)
class Mark:
    """`kind` is one of PARTS, "subject", or "cue" for the words that evoke a frame."""

    start: int
    end: int
    kind: str
    frame: str


@dataclass(frozen=True)
class ChatLine:
    motion: str
    side: str
    text: str
    marks: tuple[Mark, ...]

    def marked(self, *kinds: str) -> list[str]:
        return [self.text[mark.start : mark.end] for mark in self.marks if mark.kind in kinds]


@cache
def on_library_motions(name: str) -> list[tuple[str, Side, str]]:
    """The topic, side and text of each of the model-written "points" or "claims"."""
    rows = (row.split("\t") for row in (FOLDER / f"stance-{name}.tsv").read_text("utf-8").splitlines()[1:])
    return [(topic, parse_side(side), text) for topic, side, text in rows]


def unmark(marked: str) -> tuple[str, tuple[Mark, ...]]:
    text, position = "", 0
    marks: list[Mark] = []
    opened: list[tuple[int, str, str]] = []
    for match in MARK.finditer(marked):
        text += marked[position : match.start()]
        position = match.end()
        frame = opened[-1][2] if opened else ""
        if match[1]:
            opened.append((len(text), REASON_KINDS[match[2]], match[1]))
        elif match[0] in OPENERS:
            opened.append((len(text), OPENERS[match[0]], frame))
        elif match[0] == "*" and not (opened and opened[-1][1] == "cue"):
            opened.append((len(text), "cue", frame))
        else:
            start, kind, frame = opened.pop()
            marks.append(Mark(start, len(text), kind, frame))
    if opened:
        raise ValueError(f"A mark is never closed in: {marked}")
    return text + marked[position:], tuple(marks)


def chat_lines(name: str = "*") -> list[ChatLine]:
    return [
        ChatLine(row["motion"], row["side"], *unmark(row["text"]))
        for path in sorted(FOLDER.glob(f"chat-{name}.tsv"))
        for row in csv.DictReader(path.read_text("utf-8").splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE)
    ]
