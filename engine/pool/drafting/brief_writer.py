"""Adding to a brief: each task's answer becomes units."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import astuple, replace
from itertools import count
from textwrap import shorten

from engine import library, progress
from engine.frames.tagging import main_frames
from engine.models.lines import Line
from engine.models.registry import Models
from engine.models.task import Answer, Budget, Given, Task, TaskFailed
from engine.pool.drafting.brief import Brief, Drafted
from engine.tasks import write_speech
from engine.tasks.develop_argument import DEVELOP_ARGUMENT, BarePoint
from engine.tasks.round_off_speech import ROUND_OFF_SPEECH, TONES, Outline
from engine.tasks.write_case import REASONS, Assignment, as_objection, as_reason, task_for
from engine.text.capitals import capitalised
from engine.text.normalise import fingerprint
from engine.text.sentences import first_sentences
from engine.values import MODEL_DRAFTED, SIDES, STRATEGIES, Frame, Part, Pool, Side, Strategy, Unit, other_side

# Makes an attempt and stores its units, unless another job has made it meanwhile. Gives those that are stored.
Once = Callable[[str, Callable[[], list[Drafted]]], list[Drafted]]

CALLS_A_TASK = 5
EXCHANGE_AN_ARGUMENT = 35  # words of a speech's objection, and of its answer, so that they leave time for the rest
MOST_ATTEMPTS = 40  # for one brief
POINTS_IN_SIGHT = 4  # of each side
EVIDENCE_IN_SIGHT = 600  # characters
# A motion's examples and footnote marks, which nobody says aloud.
ASIDES = re.compile(r" ?\((?:e\.?g\b|i\.?e\b|such as|for example|like )[^)]*\)?|\*", re.IGNORECASE)


class BriefWriter:
    """`stored` are the pool's own units on the motion. Each drafting method says whether it added anything."""

    def __init__(self, models: Models, brief: Brief, stored: Pool | None, once: Once, budget: Budget) -> None:
        self.models, self.brief, self.stored, self.once, self.budget = models, brief, stored, once, budget
        self.pool = brief.joined_to(stored)
        self._shown: list[str] = []

    def add_theses(self) -> None:
        for side in SIDES:
            thesis = replace(self._unit(f"{ASIDES.sub('', self.brief.positions.of(side))}.", side), role="thesis")
            self._attempt(f"{side} thesis", [thesis].copy)

    def side(self, side: Side, appeal: Strategy, frame: Frame | None = None) -> bool:
        """Two more points, with an objection and its answer."""
        name = f"{side} {appeal} {frame.id}" if frame else f"{side} {appeal} case"
        attempts = (f"{name} {number}" for number in count(1))
        return self._attempt(
            name if frame else next(attempt for attempt in attempts if attempt not in self.brief.tried),
            lambda: self._case(side, appeal, frame),
        )

    def exchange(self, side: Side, points: Sequence[Unit], objection: Unit | None) -> bool:
        """An answer to the objection, or to one of the model's choosing, for a side that has these points."""
        return self._attempt(
            f"{side} answer {objection.key if objection else ''}",
            lambda: self._case(side, "logos", None, points, objection if len(points) == 2 else None),
        )

    def speech(self, side: Side, appeal: Strategy, count: int) -> bool:
        """A whole speech of that many arguments. It goes on from those of an earlier speech."""
        made = self.arguments(side, appeal)
        name = f"{side} {appeal} speech of {count}"
        return len(made) < count and self._attempt(name, lambda: self._speech(side, appeal, count, made))

    def arguments(self, side: Side, appeal: Strategy) -> list[Unit]:
        """Those that were drafted in a speech. Unlike a point that was developed later, they have no example apart."""
        drafted = (unit for unit in self._points(side, appeal) if unit.source == MODEL_DRAFTED)
        return [unit for unit in drafted if self.pool.parts_of(unit, "why") and not self.pool.parts_of(unit, "example")]

    def develop(self, point: Unit) -> bool:
        """Why it is true, an example and why it matters. Of a point that has evidence, only the last."""
        parts = self.pool.parts_of(point)
        if any(unit.part == "matters" for unit in parts):
            return False
        position, evidence = (
            self.brief.positions.of(point.side),
            tuple(shorten(unit.text, EVIDENCE_IN_SIGHT) for unit in parts[:1]),
        )
        given = BarePoint(self.brief.slide, position, point.text, evidence, self.brief.positions, point.side)
        start = [Line("why_it_is_true", point.text), Line("example", evidence[0])] if evidence else []

        def draft() -> list[Unit]:
            written = self._run(DEVELOP_ARGUMENT, given, start)
            texts: dict[Part, str] = {} if evidence else {"why": written.why_it_is_true, "example": written.example}
            return self._parts(point, texts | {"matters": written.why_it_matters})

        return self._attempt(f"develop {point.key}", draft)

    def round_off(self, side: Side, appeal: Strategy, points: Sequence[Unit]) -> bool:
        """A speech's opening, weighing and close."""
        texts, positions = tuple(point.text for point in points[:POINTS_IN_SIGHT]), self.brief.positions
        given = Outline(self.brief.slide, positions.of(side), texts, TONES[appeal], positions, side)

        def draft() -> list[Unit]:
            written = self._run(ROUND_OFF_SPEECH, given)
            return self._surround(
                side, appeal, {"opening": written.opening, "weighing": written.weighing, "close": written.close}
            )

        return self._attempt(f"{side} {appeal} speech", draft)

    def finish(self, appeals: Sequence[Strategy] = STRATEGIES) -> None:
        """Draft whatever a whole brief still lacks, with the sides taking turns."""
        self.add_theses()
        for appeal in appeals:
            for side in SIDES:
                if (
                    f"{side} {appeal} case 1" not in self.brief.tried
                    and len(self._points(side, appeal)) < POINTS_IN_SIGHT
                ):
                    self.side(side, appeal)

    def _case(
        self,
        side: Side,
        appeal: Strategy,
        frame: Frame | None,
        points: Sequence[Unit] = (),
        objection: Unit | None = None,
    ) -> list[Unit]:
        """`points` and `objection` are the pool's own, which the model goes on from."""
        theirs = self._points(other_side(side), "logos")[:POINTS_IN_SIGHT]
        made = [unit.text for unit in self._points(side, appeal) if unit not in points][-2 * POINTS_IN_SIGHT :]
        given = Assignment.of(self.brief.positions, side, self.brief.slide, [unit.text for unit in theirs], made, frame)
        start = [Line(name, unit.text) for name, unit in zip(REASONS, points, strict=False)] + [
            Line("objection", one.text) for one in [objection] if one
        ]
        *texts, objected, answer = astuple(self._run(task_for(given, appeal), given, start))
        texts = [as_reason(text, given.positions.of(side)) for text in texts]
        reasons = [replace(self._unit(text, side), appeal=appeal) for text in texts[len(points) :]]
        if frame:
            reasons[0] = replace(reasons[0], frame=frame.id)
        raised = objection or self._unit(as_objection(objected), other_side(side))
        return [
            *reasons,
            *([] if objection else [raised]),
            replace(self._unit(answer, side), answers=(raised.key,)),
        ]

    def _speech(self, side: Side, appeal: Strategy, count: int, made: Sequence[Unit]) -> list[Unit]:
        given = Assignment.of(self.brief.positions, side, self.brief.slide)
        framing = {unit.part: unit.text for unit in self.pool.parts_of(self.pool.thesis(side)) if unit.appeal == appeal}
        stand = write_speech.stand(given)
        start = [Line("opening", f"{stand} {framing.get('opening', '')}".strip())] if made else []
        for point in made:
            start.append(Line("arguments", " ".join(unit.text for unit in (point, *self.pool.parts_of(point)))))
        speech = self._run(write_speech.task_for(given, appeal, count), given, start, CALLS_A_TASK + count)
        opening = speech.opening.removeprefix(stand).strip()
        units = [] if framing else self._surround(side, appeal, {"opening": opening, "close": speech.close})
        for claim, why in map(write_speech.claim_and_rest, speech.arguments[len(made) :]):
            point = replace(self._unit(claim, side), appeal=appeal)
            units += [point, *self._parts(point, {"why": why})]
        objection, answer = (
            first_sentences(text, count * EXCHANGE_AN_ARGUMENT) for text in (speech.objection, speech.answer)
        )
        raised = self._unit(as_objection(objection), other_side(side))
        return [*units, raised, replace(self._unit(answer, side), appeal=appeal, answers=(raised.key,))]

    def _surround(self, side: Side, appeal: Strategy, texts: dict[Part, str]) -> list[Unit]:
        return [replace(unit, appeal=appeal) for unit in self._parts(self.pool.thesis(side), texts)]

    def _run(
        self, task: Task[Given, Answer], given: Given, start: Sequence[Line] = (), calls: int = CALLS_A_TASK
    ) -> Answer:
        def show(lines: Sequence[Line]) -> None:
            progress.show("\n".join([*self._shown, *(_as_shown(line) for line in lines[len(start) :])]))
            passed[:] = lines[len(start) :]

        passed: list[Line] = []
        own = Budget(allowed := min(calls, self.budget.calls))
        try:
            answer = task.run(self.models, given, start=start, budget=own, seed=len(self.brief.tried), on_lines=show)
        finally:
            self.budget.calls -= allowed - own.calls
        self._shown += map(_as_shown, passed)
        return answer

    def _attempt(self, attempt: str, draft: Callable[[], Iterable[Unit]]) -> bool:
        def embedded() -> list[Drafted]:
            units, frameset = list(draft()), library.framesets()[self.brief.topic.frameset]
            texts = [unit.text for unit in units]
            vectors = self.models.encoder.embed(texts)
            framed = zip(units, main_frames(self.models, frameset, texts, vectors), vectors, strict=True)
            return [Drafted(replace(unit, frame=unit.frame or frame), vector) for unit, frame, vector in framed]

        if attempt in self.brief.tried or len(self.brief.tried) >= MOST_ATTEMPTS or self.budget.calls <= 0:
            return False
        self.brief.tried.add(attempt)
        try:
            drafted = self.once(attempt, embedded)
        except TaskFailed:  # which is not stored, so the next request tries again
            return False
        self.brief.drafted += drafted
        self.pool = self.brief.joined_to(self.stored)
        return bool(drafted)

    def _points(self, side: Side, appeal: Strategy) -> list[Unit]:
        """Those that stand by themselves, unlike an answer. People's own serve either appeal."""
        return [
            unit
            for unit in self.pool.units
            if (unit.side, unit.role, unit.part) == (side, "point", "")
            if not unit.is_by_model or (unit.appeal == appeal and not unit.answers)
        ]

    def _parts(self, owner: Unit, texts: dict[Part, str]) -> list[Unit]:
        return [
            replace(self._unit(text, owner.side), role=owner.role, frame=owner.frame, develops=owner.key, part=part)
            for part, text in texts.items()
            if text
        ]

    def _unit(self, text: str, side: Side) -> Unit:
        return Unit(fingerprint(text), self.brief.topic.id, side, "point", capitalised(text), source=MODEL_DRAFTED)


def _as_shown(line: Line) -> str:
    """An objection must not be taken for the member's own side."""
    return f"They will say: {as_objection(line.value)}" if line.name == "objection" else str(line.value)
