"""Choosing the chunks that carry the frames to remove. A claim is never one of them."""

import re

from engine.frames.spans import THRESHOLD, Tagging
from engine.reframe.layout import Chunk, Layout

REFERS_BACK = re.compile(r"(this|that|those|these|which|then|meaning|making|leaving)\b", re.I)
HINT = 0.12  # a reason this close to a removed frame goes too, unless it plainly has another
WORDS_OF_SUBSTANCE = 4


def gaps(layout: Layout, tagging: Tagging, remove: tuple[str, ...]) -> list[Chunk]:
    """The chunks to cut, in order: those in a removed frame, and whatever only makes sense beside them."""
    open_to_change = [chunk for chunk in layout.chunks if chunk.kind != "claim"]
    cut: set[Chunk] = set()
    for frame in remove:
        strength = {chunk: tagging.strength(frame, chunk.start, chunk.end) for chunk in open_to_change}
        sure = {chunk for chunk in open_to_change if strength[chunk] >= THRESHOLD}
        reasons = [chunk for chunk in open_to_change if chunk.kind == "reason"] or open_to_change
        cut |= sure or set(sorted(reasons, key=strength.__getitem__)[-1:])
        cut |= {chunk for chunk in reasons if strength[chunk] >= HINT and not _has_own_frame(chunk, tagging, remove)}
    chunks = layout.chunks
    for order in (chunks, chunks[::-1]):
        for neighbour, chunk in zip(order, order[1:], strict=False):
            if neighbour in cut and _leans_on_neighbour(chunk, tagging, remove, follows=order is chunks):
                cut.add(chunk)
    return [chunk for chunk in chunks if chunk in cut]


def _has_own_frame(chunk: Chunk, tagging: Tagging, remove: tuple[str, ...]) -> bool:
    strength, frame = max((tagging.strength(frame, chunk.start, chunk.end), frame) for frame in tagging.frames)
    return strength >= HINT and frame not in remove


def _leans_on_neighbour(chunk: Chunk, tagging: Tagging, remove: tuple[str, ...], follows: bool) -> bool:
    if chunk.kind in ("claim", "concession"):
        return False
    if follows and REFERS_BACK.match(chunk.text):
        return True
    has_substance = chunk.kind == "reason" or len(chunk.text.split()) >= WORDS_OF_SUBSTANCE
    return has_substance and not _has_own_frame(chunk, tagging, remove)


def main_frame(layout: Layout, tagging: Tagging, frames: tuple[str, ...]) -> str | None:
    """The strongest of `frames` in the member's reasons."""
    reasons = [chunk for chunk in layout.chunks if chunk.kind == "reason"]
    strengths = [(tagging.strength(frame, chunk.start, chunk.end), frame) for chunk in reasons for frame in frames]
    return max(strengths)[1] if strengths and max(strengths)[0] >= HINT else None
