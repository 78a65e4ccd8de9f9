"""One argument to be reframed, and the drafts that answer it."""

from dataclasses import dataclass
from typing import Literal

from engine.config import PaperSettings
from engine.errors import Refusal
from engine.frames.spans import Tagger, Tagging
from engine.names import choose, slug
from engine.values import FrameSet, Motion, Pool, Side, Unit

Method = Literal["paper", "edit", "clause", "bridge"]
MOST_FRAMES = 2
# The tagger is often wrong, so the member is believed unless no word comes anywhere near the frame.
CLEARLY_ABSENT = 0.004


@dataclass(frozen=True)
class ReframeInput:
    """`side` is relative to `motion`, and `tagging` reads the text with its asides blanked."""

    text: str
    motion: Motion
    side: Side
    frameset: FrameSet
    tagger: Tagger
    tagging: Tagging
    pool: Pool | None
    settings: PaperSettings
    seed: int
    add: tuple[str, ...] = ()
    remove: tuple[str, ...] = ()
    avoid: tuple[str, ...] = ()
    recent_units: tuple[str, ...] = ()

    @property
    def target(self) -> set[str]:
        """T = (S \\ D) ∪ A."""
        return set(self.tagging.evoked) - set(self.remove) | set(self.add)


@dataclass(frozen=True)
class Draft:
    """`changes` locates the new words in `text`."""

    text: str
    changes: tuple[tuple[int, int], ...]
    method: Method
    source_units: tuple[Unit, ...] = ()
    passed: tuple[str, ...] = ()
    grammar: float | None = None  # once it has been scored


def chosen_frames(frameset: FrameSet, add: list[str], remove: list[str]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    added, removed = (tuple(dict.fromkeys(_frame(frameset, name) for name in names)) for names in (add, remove))
    if both := set(added) & set(removed):
        raise Refusal(f"You asked both to add and to remove {min(both)}. Keep it in only one of the two.")
    if max(len(added), len(removed)) > MOST_FRAMES:
        raise Refusal(f"I can add up to {MOST_FRAMES} frames and remove up to {MOST_FRAMES} at once. Name fewer.")
    return added, removed


def _frame(frameset: FrameSet, name: str) -> str:
    for frame in frameset.disabled:
        if frame == slug(name):
            raise Refusal(f"The frame {frame} is disabled on this server. Choose from: {', '.join(frameset.ids)}.")
    return choose(name, frameset.ids, "frame")


def require_present(tagging: Tagging, frames: tuple[str, ...]) -> None:
    for frame in frames:
        if tagging.strength(frame) < CLEARLY_ABSENT:
            found = f"It uses {', '.join(tagging.evoked)}: remove that, or" if tagging.evoked else "Instead,"
            raise Refusal(
                f"Your argument does not use the frame {frame}, so I cannot remove it. {found} only add a frame."
            )
