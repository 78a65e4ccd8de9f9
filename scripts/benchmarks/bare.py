"""The bare model: the same language model, given a request in one plain prompt with no checks."""

from contextlib import suppress

from engine.models.language.interface import CutOff, Prompt
from engine.models.registry import Models


def bare(models: Models, role: str, request: str, max_tokens: int) -> str:
    messages = ({"role": "system", "content": role}, {"role": "user", "content": request})
    text = ""
    with suppress(CutOff):
        for piece in models.writer.stream(Prompt(messages, max_tokens=max_tokens)):
            text += piece
    return text.strip()
