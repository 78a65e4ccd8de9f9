"""Find a moderator's frame in a text. The tagger goes by words, and misses a frame that is a kind of reasoning."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine import library
from engine.models.language.interface import WriterDown
from engine.models.lines import Line, line
from engine.models.registry import Models
from engine.models.task import Flaw, Task, TaskFailed
from engine.values import Frame

EXAMPLES_SHOWN = 3


@dataclass(frozen=True)
class Search:
    kind_of_argument: str
    for_example: tuple[str, ...]
    text: str

    @classmethod
    def of(cls, frame: Frame, text: str) -> "Search":
        return cls(f"{frame.id.replace('-', ' ')} ({frame.description})", frame.examples[:EXAMPLES_SHOWN], text)


@dataclass(frozen=True)
class Sighting:
    uses_it: bool = line("Yes or No")
    words: str = line("if Yes, the words of the text that do, copied", default="", drops=True)


def check(models: Models, given: Search, said: Line, earlier: Sequence[Line]) -> Flaw | None:
    if said.name == "uses_it":  # failing ends the call, which a small model would ramble on in
        return None if said.value else Flaw("found nothing")
    return None if said.value.rstrip(".").lower() in given.text.lower() else Flaw("was not in the text")


PRECEDENT = Frame("precedent", "What has happened before, or elsewhere")
SPOT_FRAME: Task[Search, Sighting] = Task(
    "Does the text make that kind of argument?",
    Sighting,
    (
        (
            Search.of(PRECEDENT, "no way, they tried it in the 80s and it flopped"),
            Sighting(True, "they tried it in the 80s"),
        ),
        (Search.of(PRECEDENT, "Homework makes children miserable."), Sighting(False)),
    ),
    check,
    labels={"uses_it": "It does"},
    max_tokens=60,
    calls=1,
)


def spotted(models: Models, frame: Frame, text: str) -> str:
    """The words that argue from a moderator's frame, or "". A built-in frame is left to the tagger."""
    if not models.has_writer or is_built_in(frame):
        return ""
    try:
        return SPOT_FRAME.run(models, Search.of(frame, text)).words.rstrip(".") or text
    except (TaskFailed, WriterDown):
        return ""


def is_built_in(frame: Frame) -> bool:
    return any(frame.description == one.description for known in library.framesets().values() for one in known.frames)
