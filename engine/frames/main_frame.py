"""The one frame that a point or an answer stresses."""

from engine import library
from engine.frames.tagging import tagger_for
from engine.models.registry import Models


def main_frame(models: Models, frameset: str, text: str) -> str:
    """The frame of a shipped set that the text evokes most."""
    [tagging] = tagger_for(models, library.framesets()[frameset]).tag([text])
    return max(tagging.frames, key=tagging.strength)
