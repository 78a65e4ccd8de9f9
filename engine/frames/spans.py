"""What a tagger returns: each word's frame probabilities, and the spans that follow from them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

from engine.values import Span, Vectors

# For a calibrated tagger, F1 peaks at a threshold of half the best F1.
THRESHOLD = 0.3


@dataclass(frozen=True, eq=False)
class Tagging:
    """`probabilities` has a row for each of `words` and a column for each of `frames`."""

    text: str
    frames: tuple[str, ...]
    words: list[tuple[int, int]]
    probabilities: Vectors

    @cached_property
    def spans(self) -> list[Span]:
        runs: list[tuple[int, list[int]]] = []
        for word, row in enumerate(self.probabilities):
            if not row.size or row.max() < THRESHOLD:
                continue
            frame = int(row.argmax())
            if runs and runs[-1][0] == frame and runs[-1][1][-1] == word - 1:
                runs[-1][1].append(word)
            else:
                runs.append((frame, [word]))
        return [span for frame, words in runs if (span := self._span(frame, words))]

    @property
    def evoked(self) -> list[str]:
        """The frames that have a span, in the order they first appear."""
        return list(dict.fromkeys(span.frame for span in self.spans))

    def strength(self, frame: str, start: int = 0, end: int | None = None) -> float:
        """The frame's highest probability on any word between the offsets."""
        column = self.probabilities[:, self.frames.index(frame)]
        end = len(self.text) if end is None else end
        return max(
            (float(p) for p, word in zip(column, self.words, strict=True) if start <= word[0] < end), default=0.0
        )

    def likeliest_span(self, frame: str) -> Span | None:
        """The words around the frame's peak, however low that is."""
        column = self.probabilities[:, self.frames.index(frame)]
        first = last = int(column.argmax())
        floor = column[first] / 2
        while first > 0 and column[first - 1] > floor:
            first -= 1
        while last + 1 < len(column) and column[last + 1] > floor:
            last += 1
        return self._span(self.frames.index(frame), list(range(first, last + 1)))

    def _span(self, frame: int, words: list[int]) -> Span | None:
        words = [word for word in words if self.text[self.words[word][0]].isalnum()]
        if not words:
            return None
        score = round(float(self.probabilities[words, frame].mean()), 3)
        return Span(self.words[words[0]][0], self.words[words[-1]][1], self.frames[frame], score)


class Tagger(Protocol):
    def tag(self, texts: Sequence[str]) -> list[Tagging]: ...
