"""A file's row, or a command's options, as a unit that is not yet on a topic."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from engine.errors import Refusal
from engine.text.sentences import sentence_spans
from engine.values import Part, Role, Side, Strategy

MAX_CHARACTERS = 500
MAX_PART = 1200  # a part of an argument is a paragraph
MAX_QUOTE = 10_000
LIMITS = {
    **dict.fromkeys(("text", "question", "source", "citation", "label"), MAX_CHARACTERS),
    **{"topic": 600, "motion": 700},  # a motion's statement is a little longer than its wording
}
ROLES: dict[str, Role] = {"": "point", "point": "point", "premise": "point", "thesis": "thesis", "claim": "thesis"}


class Unusable(Exception):
    """A row that is skipped. The message is the reason that the report gives."""


@dataclass(frozen=True, slots=True)
class Entry:
    """`side` is relative to the topic as typed. `key`, `answers` and `develops` use the file's names for rows."""

    topic: str
    side: Side
    text: str
    role: Role = "point"
    source: str = ""
    link: str = ""
    quality: float = 1.0
    motion: str = ""
    frame: str = ""
    appeal: Strategy | None = None
    question: str = ""
    key: str = ""
    answers: tuple[str, ...] = ()
    line: int = 0
    derived: bool = False
    crowd: bool = False
    agreement: float = 1.0  # how far a corpus's raters agreed on the stance
    quote: str = ""
    citation: str = ""
    develops: str = ""
    part: Part = ""
    label: str = ""
    is_marked: bool = False  # its author set it out as an argument, so it is not judged as a fragment
    left_out: str = ""  # why it is not imported unless a moderator puts it back


def by_argument(entries: Sequence[Entry]) -> list[Entry]:
    """Each point, followed by its development."""
    keys, parts = {entry.key for entry in entries if not entry.develops}, defaultdict(list)
    for entry in entries:
        parts[entry.develops if entry.develops in keys else ""].append(entry)
    return [each for point in parts.pop("", []) for each in (point, *parts.pop(point.key, []))]


def in_pieces(text: str, limit: int) -> Iterator[str]:
    """All of the text, cut between sentences where it can be, and else between words."""
    start = 0
    while rest := text[start : start + limit + 60]:
        piece = leading_sentences(rest, limit) or rest[:limit].rpartition(" ")[0] or rest[:limit]
        start += len(piece)
        yield from filter(None, [piece.strip()])


def leading_sentences(text: str, limit: int) -> str:
    """As many whole sentences as fit, which may be none."""
    if len(text) <= limit:
        return text
    return text[: max((end for _, end in sentence_spans(text[: limit + 50]) if end <= limit), default=0)]


def check_length(column: str, value: str) -> None:
    if len(value) > LIMITS[column]:
        raise Refusal(
            f"The {column} is too long: it has {len(value):,} characters and the limit is {LIMITS[column]}. "
            "Shorten it and try again."
        )
