"""Whether new words argue from the frame that they were meant to."""

from collections.abc import Sequence

from engine.frames.spans import Tagger
from engine.models.task import Flaw

TRACE = 0.1  # lower than the tagger's own threshold, since the words were written to order


def off_frame(
    tagger: Tagger, text: str, wanted: str, unwanted: Sequence[str] = (), least: float = TRACE
) -> Flaw | None:
    """The tagger is often wrong, so this asks for another try and never refuses.

    An unwanted frame is often the subject too, which no sentence can avoid. It has only to be the weaker.
    """
    [tagging] = tagger.tag([text])
    strength = tagging.strength(wanted)
    for frame in unwanted:
        if frame in tagging.evoked and tagging.strength(frame) > strength:
            return Flaw(f"was still about {frame}. Make it about {wanted}", doubt=1 - strength)
    return Flaw(f"was not about {wanted}", doubt=1 - strength) if strength < least else None
