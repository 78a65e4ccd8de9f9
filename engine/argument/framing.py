"""The frames that a text uses: the tagger's, and those of a moderator that only the language model sees."""

from itertools import pairwise

from engine.frames.spans import THRESHOLD
from engine.frames.tagging import tagger_for
from engine.models.registry import Models
from engine.tasks.spot_frame import is_built_in, spotted
from engine.text.markup import blanked, plain
from engine.text.words import content_words
from engine.values import FrameSet, Span

MOST_ASKED = 3  # frames, with a call each


def frame_spans(models: Models, frameset: FrameSet, text: str) -> list[Span]:
    """In order, and none overlapping."""
    [tagging] = tagger_for(models, frameset).tag([text])
    spans = list(tagging.spans)
    unseen = [one for one in frameset.ids if one not in tagging.evoked and not is_built_in(frameset.frame(one))]
    for frame in sorted(unseen, key=tagging.strength, reverse=True)[:MOST_ASKED]:
        if said := spotted(models, frameset.frame(frame), plain(text)):
            start = blanked(text).lower().find(said.lower())
            spans += _free_span(text, spans, frame, *((start, start + len(said)) if start >= 0 else (0, len(text))))
    return sorted(spans, key=lambda span: span.start)


def _free_span(text: str, spans: list[Span], frame: str, start: int, end: int) -> list[Span]:
    """The fullest stretch between the offsets that no other frame has."""
    edges = sorted({start, end, *(edge for span in spans for edge in (span.start, span.end) if start < edge < end)})
    free = [pair for pair in pairwise(edges) if not any(span.start <= pair[0] < span.end for span in spans)]
    first, last = max(free, key=lambda pair: len(content_words(text[slice(*pair)])), default=(0, 0))
    said = text[first:last]
    first += len(said) - len(said.lstrip())
    return [Span(first, first + len(said.strip()), frame, THRESHOLD)] if content_words(said) else []
