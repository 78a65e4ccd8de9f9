"""A sentence's first letter."""

from engine.text.dictionary import is_ordinary
from engine.text.words import STOP_WORDS, words


def capitalised(text: str) -> str:
    return text if text.startswith("http") or text[1:2].isupper() else text[:1].upper() + text[1:]


def mid_sentence(text: str) -> str:
    """The text with a small first letter, unless it opens with a name."""
    first, second, *_ = [*text.split(), "", ""]
    spelt = "".join(words(first)[:1])
    is_name = not is_ordinary(spelt) or first[1:] != first[1:].lower() or (second.istitle() and spelt not in STOP_WORDS)
    return text if is_name or spelt == "i" else text[:1].lower() + text[1:]
