from contextlib import suppress

from engine.models.language.interface import CutOff


def said(model, prompt):
    """The answer, as far as its cap."""
    pieces = []
    with suppress(CutOff):
        for piece in model.stream(prompt):
            pieces.append(piece)
    return "".join(pieces)
