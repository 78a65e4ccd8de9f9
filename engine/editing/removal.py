"""Finding the clauses or sentences that carry a frame to be removed."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol, TypeVar

from engine.editing.sentences import Manuscript
from engine.frames.nearness import similarities
from engine.frames.spans import THRESHOLD
from engine.models.registry import Models
from engine.rewrites import ReframeInput
from engine.text.markup import plain

FAINT = 0.12  # the tagger's probability from which a frame may be there, though it marks no span


class Piece(Protocol):
    @property
    def start(self) -> int: ...

    @property
    def end(self) -> int: ...


class Sentence(NamedTuple):
    start: int
    end: int
    number: int


AnyPiece = TypeVar("AnyPiece", bound=Piece)


def carriers(
    models: Models, task: ReframeInput, pieces: Sequence[AnyPiece], reasons: Sequence[AnyPiece]
) -> list[AnyPiece]:
    """The pieces tagged with a removed frame. Where none is, the member is believed, and the likeliest reason goes."""
    found = []
    for frame in task.remove:
        tagged = [piece for piece in pieces if task.tagging.strength(frame, piece.start, piece.end) >= THRESHOLD]
        found += tagged or _likeliest(models, task, reasons, frame)
    return found


def carrying_sentences(models: Models, task: ReframeInput, manuscript: Manuscript) -> list[int]:
    """The numbers of the sentences in a removed frame, those with most of it first."""
    every = [Sentence(*span, number) for number, span in manuscript.spans.items()]
    found = dict.fromkeys(carriers(models, task, every, every))
    return [sentence.number for sentence in sorted(found, key=lambda sentence: -weight(task, sentence))]


def weight(task: ReframeInput, piece: Piece) -> float:
    """How much of the removed frames the piece holds."""
    inside = (span for span in task.tagging.spans if piece.start <= span.start < piece.end)
    return sum(span.score for span in inside if span.frame in task.remove)


def has_another_frame(task: ReframeInput, piece: Piece) -> bool:
    strength, frame = strongest(task, piece)
    return strength >= FAINT and frame not in task.remove


def leans_to_removed(task: ReframeInput, piece: Piece) -> bool:
    strength, frame = strongest(task, piece)
    return strength >= FAINT and frame in task.remove


def strongest(task: ReframeInput, piece: Piece) -> tuple[float, str]:
    return max((task.tagging.strength(frame, piece.start, piece.end), frame) for frame in task.tagging.frames)


def _likeliest(models: Models, task: ReframeInput, reasons: Sequence[AnyPiece], frame: str) -> list[AnyPiece]:
    """The reason nearest to the frame in meaning. One that plainly has another frame is the last to be chosen."""
    if len(reasons) < 2:
        return list(reasons)
    vectors = models.encoder.embed([plain(task.text[piece.start : piece.end]) for piece in reasons])
    nearness = similarities(models, [task.frameset.frame(frame)], vectors)[:, 0]

    def likelihood(row: int) -> float:
        piece = reasons[row]
        return float(nearness[row]) + task.tagging.strength(frame, piece.start, piece.end) - strongest(task, piece)[0]

    return [reasons[max(range(len(reasons)), key=likelihood)]]
