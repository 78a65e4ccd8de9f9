"""Whether a text that names no motion carries on a debate."""

from collections.abc import Sequence

from engine.argument.claims import demands
from engine.argument.parts import is_short
from engine.argument.replies import points_back
from engine.models.registry import Models
from engine.motions import subjects
from engine.text.markup import plain
from engine.values import Motion, Topic

# The closeness to a debate from which a text continues it.
CONTINUES = 0.4
CONTINUES_A_PROPOSAL = 0.3
CONTINUES_LOOSELY = 0.25
CONTINUES_SHARED = 0.15
# A text is about something else if another topic is this close, and closer by this much.
ELSEWHERE, LEAD = 0.35, 0.2


def continues(models: Models, topics: Sequence[Topic], motion: Motion, text: str, is_shared: bool) -> bool:
    """A debate that the whole channel shares gets the benefit of the doubt."""
    vector = subjects.vector_of(models, text)
    closeness = subjects.nearness(models, motion.topic or Topic("", motion.text), vector).closeness
    if points_back(text) and not subjects.detect(models, topics, text):
        return True
    if any(near.closeness >= max(ELSEWHERE, closeness + LEAD) for near in subjects.shortlist(models, topics, vector)):
        return False
    if closeness >= CONTINUES:
        return True
    if is_short(text) and demands(plain(text)):  # which brings a motion of its own
        return is_shared and closeness >= CONTINUES_A_PROPOSAL
    return (is_short(text) or closeness >= CONTINUES_SHARED) if is_shared else closeness >= CONTINUES_LOOSELY
