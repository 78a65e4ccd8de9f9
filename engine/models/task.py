"""A task is one whole job for a language model. It needs only plain chat, and its answer is labelled lines.

Each line is checked as it arrives. At the first that fails, the model is stopped, told why, and asked to go on from
there, for as long as the request's budget lasts. One whose answer can be started first just writes that line afresh.
"""

import math
from collections.abc import Callable, Generator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Generic, TypeVar

from engine.errors import Refusal
from engine.models.language.interface import ChatMessage, CutOff, Prompt
from engine.models.lines import Form, Line, Slot, as_material, written
from engine.models.registry import Models
from engine.text.sentences import ends_sentence, first_sentences, sentences

Given = TypeVar("Given")
Answer = TypeVar("Answer")

RETRY_TEMPERATURE = 0.7
TRIES_A_LINE, TRIES_IN_DOUBT = 3, 2
LONGEST_HEADING = 10  # words


@dataclass(frozen=True)
class Flaw:
    """Why a line failed, in words for the model that go on from "It …".

    A line with finite `doubt` may stand if no other try has less.
    """

    why: str
    doubt: float = math.inf


def worst(*flaws: Flaw | None) -> Flaw | None:
    return max(filter(None, flaws), key=lambda flaw: flaw.doubt, default=None)


@dataclass
class Budget:
    """The calls that a request has left. Tasks that serve one request share one."""

    calls: int


class TaskFailed(Refusal):
    def __init__(self, flaw: Flaw, lines: Sequence[Line]) -> None:
        super().__init__("I could not write anything for that which passed my checks. Try again.")
        self.flaw, self.lines = flaw, lines


@dataclass(frozen=True)
class Task(Generic[Given, Answer]):
    """`Given` and `Answer` are dataclasses, as engine.models.lines describes. `check` sees each line with those before
    it. `opening` gives words that the answer's first line may start with, which holds a small model to its course.
    `request` follows the material, where a small model heeds it.
    `reminder` says again what the job is about when it is asked to go on, or it may go back to an example's.
    With `most_words` the lines are prose: a heading is passed over, and of a longer line only whole sentences stay."""

    instruction: str
    answer: type[Answer]
    examples: tuple[tuple[Given, Answer], ...] = ()
    check: Callable[[Models, Given, Line, Sequence[Line]], Flaw | None] = lambda *_: None
    opening: Callable[[Given], str] = lambda _: ""
    request: str = ""
    reminder: Callable[[Given], str] = lambda _: ""
    labels: Mapping[str, str] = field(default_factory=dict)  # by field, where its name will not do
    repeats: int = 0  # how often the line or group that repeats must come, if the answer's type leaves that open
    most_words: int = 0
    max_tokens: int = 200
    calls: int = 3  # when it is given no budget

    def run(
        self,
        models: Models,
        given: Given,
        *,
        start: Sequence[Line] = (),
        budget: Budget | None = None,
        seed: int = 0,
        temperature: float = 0.0,
        on_lines: Callable[[Sequence[Line]], None] = lambda lines: None,
    ) -> Answer:
        """`start` are first lines that are settled. `on_lines` hears of the lines so far whenever another has passed.

        Raises TaskFailed, or WriterDown.
        """
        draft = _Draft(self, models, given, budget or Budget(self.calls), on_lines, list(start))
        had = len(start)  # lines, before the last call
        while not draft.is_done:
            if draft.budget.calls <= 0:
                return draft.as_it_stands()
            draft.budget.calls -= 1
            is_retry = draft.flaw is not None and (bool(draft.failed) or len(draft.lines) == had)
            had = len(draft.lines)
            heat = max(temperature, RETRY_TEMPERATURE) if is_retry else temperature
            prompt = self.prompt(given, draft.lines, draft.flaw, seed + draft.budget.calls * is_retry, heat)
            draft.write(replace(prompt, so_far=draft.so_far) if len(draft.failed) <= 1 else prompt)
        return self.form.built(draft.lines)

    def prompt(
        self, given: Given, lines: Sequence[Line] = (), flaw: Flaw | None = None, seed: int = 0, heat: float = 0.0
    ) -> Prompt:
        *first, last = self.form.next_slots(lines)
        following = first[0] if first else last
        label = self.form.label(following.name) if following else ""
        note = f'A "{label}" line of yours was refused. It {flaw.why}. ' if flaw else ""
        messages = [*self.preamble, self._asking(given)]
        if lines:
            going_on = " ".join(
                filter(None, (note.strip(), as_material(self.reminder(given)), f'Go on from "{label}:".'))
            )
            messages += [
                _message("assistant", self.form.written(list(lines))),
                _message("user", going_on),
            ]
        elif flaw:
            messages[-1] = self._asking(given, note.strip())
        # The answer could end here, but a line that was refused is wanted again.
        is_free = bool(first) and not (flaw and len(first) == 1 and last is None)
        opening = "" if is_free else f"{label}: {'' if lines else self.opening(given)}".strip()
        return Prompt(
            tuple(messages), opening, self.max_tokens, temperature=heat, seed=seed % 2**31, preamble=self.preamble
        )

    @cached_property
    def form(self) -> Form[Answer]:
        return Form(self.answer, self.labels, self.repeats)

    @cached_property
    def preamble(self) -> tuple[ChatMessage, ...]:
        form = f"\nAnswer in these lines only:\n{described}" if (described := self.form.described()) else ""
        messages = [_message("system", self.instruction + form)]
        for given, answer in self.examples:
            messages += [self._asking(given), _message("assistant", self.form.written(answer))]
        return tuple(messages)

    def _asking(self, given: Given, note: str = "") -> ChatMessage:
        return _message("user", "\n\n".join(filter(None, (written(given), self.request, note))))


@dataclass
class _Draft(Generic[Given, Answer]):
    """An answer as it is being written."""

    task: Task[Given, Answer]
    models: Models
    given: Given
    budget: Budget
    on_lines: Callable[[Sequence[Line]], None]
    lines: list[Line]
    failed: list[tuple[Flaw, Line]] = field(default_factory=list)  # the tries at the next line
    flaw: Flaw | None = None  # what ended the last call
    is_done: bool = False
    verbatim: dict[Line, str] = field(default_factory=dict)  # as the model set it out, which it need not read again

    @property
    def so_far(self) -> str:
        return "".join(self.verbatim.get(line) or f"{self.task.form.written([line])}\n" for line in self.lines)

    def write(self, prompt: Prompt) -> None:
        """One call, until the answer is whole or a line fails."""
        form, self.flaw = self.task.form, None
        said_again = list(self.lines)  # asked to go on, some models start from the top
        with closing(self._said(prompt)) as said:
            for slot, text, verbatim in said:
                if said_again and written(said_again[:1]) == written([Line(slot.name, text)]):
                    said_again.pop(0)
                    continue
                said_again, possible = [], form.next_slots(self.lines)
                if slot in possible:
                    if not self._take(slot, text, verbatim):
                        return
                elif possible[-1] and form.slots.index(slot) > form.slots.index(
                    form.run_of(possible[-1].name).slots[-1]
                ):
                    break  # it has skipped a line that is needed
                if form.next_slots(self.lines) == [None]:
                    break
        self.is_done = None in form.next_slots(self.lines)
        self.flaw = None if self.is_done else Flaw("was missing")

    def as_it_stands(self) -> Answer:
        """With no call left: the answer, if it is whole once a group that broke off is left out."""
        form = self.task.form
        for lines in (self.lines, self._without_last_group()):
            if None in form.next_slots(lines):
                return form.built(lines)
        raise TaskFailed(self.flaw or Flaw("was missing"), self.lines)

    def _take(self, slot: Slot, text: str, verbatim: str) -> bool:
        """Whether the call may go on after this line."""
        try:
            line = Line(slot.name, slot.value_of(text))
        except ValueError as unreadable:
            line, flaw = Line(slot.name, text), Flaw(str(unreadable))
        else:
            line = replace(line, value=self._shortened(line.value)) if self.task.most_words else line
            self.verbatim[line] = verbatim
            if not (found := self.task.check(self.models, self.given, line, self.lines)):
                return self._keep(line)
            flaw = found
        run = self.task.form.run_of(slot.name)
        self.failed.append((flaw, line))
        tries = TRIES_IN_DOUBT if any(one.doubt < math.inf for one, _ in self.failed) else TRIES_A_LINE
        if self.budget.calls and len(self.failed) < tries and not run.drops:
            self.flaw = flaw
            return False
        # An earlier try will do only if there is a call left to go on from it, or nothing has to follow.
        may_go_back = self.budget.calls or None in self.task.form.next_slots([*self.lines, line])
        least, best = min(self.failed[0 if may_go_back else -1 :], key=lambda tried: tried[0].doubt)
        if least.doubt < math.inf and not run.drops:
            self._keep(best)
            self.is_done = self.task.form.next_slots(self.lines) == [None]
            return best is line
        if not (run.repeats or not slot.is_needed):
            raise TaskFailed(flaw, self.lines)
        self.failed = []
        if slot.is_needed and slot != run.slots[0]:
            self.lines = self._without_last_group()
        return True

    def _keep(self, line: Line) -> bool:
        self.lines.append(line)
        self.failed = []
        self.on_lines(self.lines)
        return True

    def _without_last_group(self) -> list[Line]:
        first = self.task.form.run_of(self.lines[-1].name).slots[0].name if self.lines else ""
        return self.lines[: max((at for at, line in enumerate(self.lines) if line.name == first), default=0)]

    def _shortened(self, text: str) -> str:
        """What a small model adds to a line that is long enough is where it strays."""
        *first, last = sentences(first_sentences(text, self.task.most_words)) or [""]
        return " ".join([*first, last] if ends_sentence(last) or not first else first)

    def _said(self, prompt: Prompt) -> Generator[tuple[Slot, str, str], None, None]:
        """Each labelled line, and all that was written for it.

        A label alone takes the line after it, and a bare answer serves a form of one line.
        """
        form, waiting, bare, verbatim, heading = self.task.form, None, [], "", ""
        with closing(self._whole_lines(prompt)) as texts:
            for text in texts:
                if not text.strip():
                    verbatim += "\n"
                    continue
                slot, value = form.labelled(text, form.next_slots(self.lines))
                if slot and waiting and heading:  # it was no heading, since nothing stands under it
                    yield waiting, heading, verbatim
                    verbatim = ""
                slot, verbatim = slot or waiting, f"{verbatim}{text}\n"
                is_heading = self.task.most_words and len(value.split()) <= LONGEST_HEADING and not heading
                heading = value if is_heading and not ends_sentence(value) else ""  # a bold sentence ends on its marks
                waiting = None if value and not heading else slot
                if slot and not waiting:
                    yield slot, value, verbatim
                    verbatim = ""
                bare.append("" if slot else value)
        if waiting and heading:
            yield waiting, heading, verbatim
        elif len(form.slots) == 1 and bare and all(bare):
            yield form.slots[0], bare[0], verbatim

    def _whole_lines(self, prompt: Prompt) -> Generator[str, None, None]:
        form, most, rest = self.task.form, self.task.most_words, ""
        try:
            with closing(self.models.writer.stream(prompt)) as pieces:
                for piece in pieces:
                    *whole, rest = (form.split(rest + piece) if most else rest + piece).split("\n")
                    yield from whole
                    is_last = most and form.next_slots(self.lines) == form.slots[-1:]
                    if is_last and len(rest.split()) > most and len(sentences(rest)) > 1:
                        break  # the rest would only be cut off
        except CutOff:  # half a sentence is useless, but a choice stands in its first word
            slot = form.labelled(rest)[0] or form.slots[0]
            has_a_sentence = most and len(sentences(rest)) > 1
            rest = "" if slot.kind in (str, int, tuple[int, ...]) and not has_a_sentence else rest
        yield rest


def _message(role: str, content: str) -> ChatMessage:
    return {"role": role, "content": content}
