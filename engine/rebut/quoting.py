"""Which of an opponent's words are answered."""

from collections.abc import Sequence

from engine.argument.parts import SHORT
from engine.argument.reader import Passage, Reading
from engine.models.registry import Models
from engine.text.markup import plain


def is_short(reading: Reading) -> bool:
    return len(plain(reading.text)) <= SHORT


def reasons_of(reading: Reading) -> list[Passage]:
    """The most important first. Where a text gives no reason, its claim stands in."""
    whole = Passage(0, len(reading.text), reading.text)
    return list(reading.reasons or reading.sentences or [whole])


def nearest_reason(models: Models, reasons: Sequence[Passage], answer: str) -> str:
    """The exact words of the reason that an answer speaks to."""
    if len(reasons) == 1:
        return reasons[0].text
    vectors = models.encoder.embed([answer, *(plain(reason.text) for reason in reasons)])
    return reasons[int((vectors[1:] @ vectors[0]).argmax())].text
