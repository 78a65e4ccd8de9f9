"""What a critique says. It is about an argument, and never scores a person."""

from dataclasses import dataclass

SOUND = "This argument is sound: I find no claim in it that lacks its support."
ROUGH = "This is a rough reading, made without the language model: it goes by the shape of your text."


@dataclass(frozen=True)
class Finding:
    quote: str  # exact words of the text
    missing: str  # a step, or an answer
    problem: str
    advice: str  # what to say there
    source: str  # the credit of the advice

    def lines(self) -> list[str]:
        lacks = f"{self.missing} to the obvious objection" if self.missing == "an answer" else self.missing
        return [f"Missing: {lacks}. {self.problem}", f"Try: {self.advice}"]


@dataclass(frozen=True)
class Unmet:
    """The other side's strongest point in the pool that the text does not touch."""

    text: str
    answer: str  # the pool's, if it has one
    source: str

    def lines(self) -> list[str]:
        return [self.text, *([f"Try: {self.answer}"] if self.answer else [])]


@dataclass(frozen=True)
class Critique:
    findings: tuple[Finding, ...] = ()  # none if the argument is sound
    unmet: Unmet | None = None
    is_rough: bool = False
