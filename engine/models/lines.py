"""Dataclasses as labelled lines, and back. One definition gives the prompt, the examples and the parser.

A field `main_reason` is the line "Main reason: …". Its type is str, bool (Yes or No), a Literal, int or `Numbers`.
One with a default may be left out. A tuple of strings is a line that repeats, and a tuple of dataclasses is a group of
lines that repeats.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import MISSING, Field, dataclass, field, fields, is_dataclass, replace
from types import NoneType, UnionType
from typing import Any, Generic, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

from engine.text.normalise import tidy
from engine.text.words import stems, words

Answer = TypeVar("Answer")
Numbers = tuple[int, ...]

# Chat models write their control tokens in angle or square brackets.
DEFUSED = str.maketrans("<>[]｜", "‹›()|")
# Models dress a label up as a list item, a heading or bold text, and count the ones that repeat.
LABELLED = re.compile(r"[\s*_#>•\d.)-]*(?P<label>[^\W\d_][\w' -]{0,40}?)[\s#\d]*[*_]*:[*_]*(?P<value>.*)")
STRAY_TAG = re.compile(r"</\w+>\s*$")  # with which a model that can think at times ends a plain answer
NUMBER_OR_RANGE = re.compile(r"(\d{1,3})(?: ?(?:[-–]|to) ?(\d{1,3}))?")


class Numbered(tuple[str, ...]):
    """Sentences that a model sees numbered from 1, so that it can point at them."""


@dataclass(frozen=True)
class Line:
    name: str  # of its field
    value: Any


def line(about: str = "", *, default: Any = MISSING, least: int = 1, most: int = 1, drops: bool = False) -> Any:
    """A field of an answer. One that repeats does so from `least` to `most` times.

    With `drops`, a line that fails its check is left out, with its group, instead of being asked for again.
    """
    least = least if default is MISSING else 0
    return field(default=default, metadata={"about": about, "least": least, "most": most, "drops": drops})


def hidden(default: Any) -> Any:
    """A field of a task's input that only its check sees."""
    return field(default=default, metadata={"hidden": True})


def as_material(text: str) -> str:
    """One line, with nothing that could open a turn of the conversation or another field."""
    return tidy(text).translate(DEFUSED)


def is_label(text: str) -> bool:
    """Whether a line with this label could be read back."""
    found = LABELLED.fullmatch(f"{text}:")
    return found is not None and found["label"] == text


def label_of(name: str) -> str:
    return name.replace("_", " ").capitalize()


def written(item: Any, label: Callable[[str], str] = label_of) -> str:
    """A dataclass, or a list of `Line`s, as the model reads it. Empty fields are left out."""
    if not isinstance(item, list):
        item = [Line(one.name, getattr(item, one.name)) for one in fields(item) if "hidden" not in one.metadata]
    return "\n".join(text for one in item for text in _written(label(one.name), one.value, label))


def _written(label: str, value: Any, inner: Callable[[str], str]) -> Iterator[str]:
    if isinstance(value, bool):
        yield f"{label}: {'Yes' if value else 'No'}"
    elif value in (None, "", ()):
        return
    elif isinstance(value, Numbered):
        yield f"{label}:"
        yield from (f"{number}. {as_material(sentence)}" for number, sentence in enumerate(value, 1))
    elif is_dataclass(value):
        yield written(value, inner)
    elif isinstance(value, tuple) and isinstance(value[0], int):
        yield f"{label}: {', '.join(map(str, value))}"
    elif isinstance(value, tuple):
        yield from (text for each in value for text in _written(label, each, inner))
    else:
        yield f"{label}: {as_material(str(value))}"


@dataclass(frozen=True)
class Slot:
    """One kind of line."""

    name: str
    kind: Any
    about: str
    is_needed: bool

    def value_of(self, text: str) -> Any:
        """Raises ValueError, in words for the model, if the text is no such value."""
        said, choices = words(text), get_args(self.kind) if get_origin(self.kind) is Literal else ()
        if self.kind in (int, Numbers):
            ranges = [range(int(first), int(last or first) + 1) for first, last in NUMBER_OR_RANGE.findall(text)]
            numbers = tuple(dict.fromkeys(number for each in ranges for number in each))
            if not numbers and self.is_needed:
                raise ValueError("gave no number")
            return next(iter(numbers), None) if self.kind is int else numbers
        if self.kind is bool or choices:
            options = {choice: choice for choice in choices} or {"yes": True, "no": False}
            for option in sorted(options, key=len, reverse=True):
                if said[: len(words(option))] == words(option):
                    return options[option]
            raise ValueError(f"was not one of: {', '.join(options)}")
        text = tidy(STRAY_TAG.sub("", text).replace("**", ""))
        is_wrapped = text[:1] in '"“' and text[-1:] in '"”' and not set(text[1:-1]) & set('"“”')
        return text[1:-1] if is_wrapped else text


@dataclass(frozen=True)
class Run:
    """A field of the answer: its lines, and how often they come."""

    name: str
    slots: tuple[Slot, ...]
    group: Any  # the dataclass of each repeat, if it has one
    repeats: bool
    least: int
    most: int
    drops: bool


class Form(Generic[Answer]):
    """The lines of one kind of answer, and the orders in which they may come."""

    def __init__(self, answer: type[Answer], labels: Mapping[str, str], repeats: int = 0) -> None:
        """With `repeats`, what repeats must come just that often."""
        self._answer, self._labels = answer, labels
        runs = (_run(one, kind) for one, kind in _typed(answer))
        self._runs = [replace(run, least=repeats, most=repeats) if repeats and run.repeats else run for run in runs]
        self.slots = [slot for run in self._runs for slot in run.slots]
        self._by_label = {tuple(words(self.label(slot.name))): slot for slot in self.slots}

    def label(self, name: str) -> str:
        return self._labels.get(name) or label_of(name)

    def written(self, answer: Answer | list[Line]) -> str:
        return written(answer, self.label)

    def described(self) -> str:
        return "\n".join(f"{self.label(slot.name)}: {slot.about}" for slot in self.slots if slot.about)

    def labelled(self, text: str, due: Sequence[Slot | None] = ()) -> tuple[Slot | None, str]:
        """The slot that a line of text names, and the rest of the line. The one that is due may be named loosely."""
        found = LABELLED.fullmatch(text)
        if not found:
            return None, text.strip()
        slot = self._by_label.get(tuple(words(found["label"])))
        if not slot and len(due) == 1 and due[0] and found["value"].strip():
            own = stems(self.label(due[0].name))
            slot = due[0] if own & stems(found["label"]) and len(words(self.label(due[0].name))) > 1 else None
        return (slot, found["value"].strip()) if slot else (None, text.strip())

    def split(self, text: str) -> str:
        """With a new line wherever a label follows a sentence on the same one."""
        labels = "|".join(re.escape(self.label(slot.name)) for slot in self.slots)
        return re.sub(rf"(?<=[.!?]) +(?=(?:{labels})(?: \d)?:)", "\n", text)

    def run_of(self, name: str) -> Run:
        return next(run for run in self._runs if any(slot.name == name for slot in run.slots))

    def next_slots(self, lines: Sequence[Line]) -> list[Slot | None]:
        """What may follow these lines, in the form's order. None is the end."""
        possible: list[Slot | None] = []
        later = self._runs
        if lines:
            run = self.run_of(lines[-1].name)
            for slot in run.slots[[slot.name for slot in run.slots].index(lines[-1].name) + 1 :]:
                possible.append(slot)
                if slot.is_needed:
                    return possible
            count = sum(one.name == run.slots[0].name for one in lines)
            possible += run.slots[: count < run.most]
            if count < run.least:
                return possible
            later = later[later.index(run) + 1 :]
        for run in later:
            possible.append(run.slots[0])
            if run.least:
                return possible
        return [*possible, None]

    def built(self, lines: Sequence[Line]) -> Answer:
        values: dict[str, Any] = {}
        for run in self._runs:
            items: list[dict[str, Any]] = []
            for one in lines:
                if one.name == run.slots[0].name:
                    items.append({})
                if self.run_of(one.name) is run:
                    items[-1][one.name] = one.value
            made = tuple(run.group(**item) if run.group else item[run.name] for item in items)
            if run.repeats or made:
                values[run.name] = made if run.repeats else made[0]
        return self._answer(**values)


def _typed(owner: Any) -> Iterator[tuple[Field[Any], Any]]:
    hints = get_type_hints(owner)
    for one in fields(owner):
        kind = hints[one.name]
        is_optional = get_origin(kind) in (Union, UnionType)
        yield one, next(part for part in get_args(kind) if part is not NoneType) if is_optional else kind


def _slot(one: Field[Any], kind: Any) -> Slot:
    return Slot(one.name, kind, one.metadata["about"], one.default is MISSING)


def _run(one: Field[Any], kind: Any) -> Run:
    repeats = get_origin(kind) is tuple and kind != Numbers
    each = get_args(kind)[0] if repeats else kind
    group = each if is_dataclass(each) else None
    slots = tuple(_slot(*inner) for inner in _typed(group)) if group else (_slot(one, each),)
    return Run(one.name, slots, group, repeats, one.metadata["least"], one.metadata["most"], one.metadata["drops"])
