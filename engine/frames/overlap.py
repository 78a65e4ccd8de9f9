"""Finding the frames of a set that its tagger cannot tell apart."""

from itertools import combinations

from engine.frames.tagging import open_networks, taught_frames
from engine.models.registry import Models
from engine.values import FrameSet

# Cosines between the words that carry two frames' reasons. Synonyms score from 0.6, and neighbours such as traffic
# and parking about 0.3. Examples make any two frames on one topic more alike, so alone they must agree more.
ALIKE = 0.6
ALIKE_IN_EXAMPLES = 0.78
SAME_DESCRIPTION = 0.85


def confusable(models: Models, frameset: FrameSet) -> list[tuple[str, str]]:
    """Pairs of enabled frames that say nearly the same, in the set's order."""
    taught = taught_frames(frameset)
    if len(frameset.ids) < 2 or taught >= set(frameset.ids):
        return []
    comparison = open_networks(models).comparison([frameset.frame(frame_id) for frame_id in frameset.ids])
    described = comparison.described.T @ comparison.described
    typical = comparison.typical.T @ comparison.typical
    alike = (
        ((described >= ALIKE) & (typical >= ALIKE)) | (typical >= ALIKE_IN_EXAMPLES) | (described >= SAME_DESCRIPTION)
    )
    return [
        (first, second)
        for (row, first), (column, second) in combinations(enumerate(frameset.ids), 2)
        if (alike[row, column] or frameset.frame(first).description == frameset.frame(second).description)
        and not {first, second} <= taught
    ]
