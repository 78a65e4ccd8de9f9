"""Drafting a brief, one checked unit at a time."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, partial
from itertools import product

from engine import library, progress
from engine.frames.tagging import main_frames
from engine.models.registry import Models
from engine.motions.affirmative import affirmative
from engine.pool.drafting import checks
from engine.pool.drafting.background import background
from engine.pool.drafting.brief import Brief, Drafted
from engine.pool.drafting.speech import Speech
from engine.text.capitals import capitalised
from engine.text.normalise import fingerprint
from engine.values import MODEL_DRAFTED, Frame, Pool, Positions, Role, Side, Strategy, Unit, Vectors, other_side

# Makes an attempt and stores its outcome, unless another job has made it meanwhile. Gives the unit, if it passed.
Once = Callable[[str, Callable[[], Drafted | None]], Drafted | None]

SIDES: tuple[Side, Side] = ("pro", "con")
WHOLE_BRIEF: dict[Strategy, int] = {"logos": 3, "pathos": 2}  # points for each side
ANSWERS = 2  # for each side, in a whole brief
TRIES, ANSWER_TRIES = 3, 2  # for one unit
MOST_ATTEMPTS = 120  # for one brief
NEAREST_FRAMES = 8
# Two angles that are no frames. The second finds a point within the other side's speech, where it bears on that speech,
# and where the model does not trip over a position with two negatives.
OWN_CHOICE, AS_OBJECTION = "", "as an objection"
# A motion's examples and footnote marks, which nobody says aloud and every prompt would pay for.
ASIDES = re.compile(r" ?\((?:e\.?g\b|i\.?e\b|such as|for example|like )[^)]*\)?|\*", re.IGNORECASE)
SIDE_WORDS = {"pro": "for", "con": "against"}


class Drafter:
    """Adds to `brief`. `stored` are the pool's own units on the motion, which a draft must not repeat."""

    def __init__(self, models: Models, brief: Brief, stored: Pool | None, once: Once) -> None:
        self.models, self.brief, self.stored, self.once = models, brief, stored, once

    @property
    def pool(self) -> Pool:
        return self.brief.joined_to(self.stored)

    def add_theses(self) -> None:
        for side in SIDES:
            self._attempt(f"{side} thesis", partial(self._drafted, f"{self._spoken(side)}.", side, "thesis"))

    def point(self, side: Side, appeal: Strategy, frame: Frame | None = None) -> Unit | None:
        """A new point, in the frame if one is given. None once a few angles have failed, or all have been tried."""
        angles = [_angle(frame)] if frame else [OWN_CHOICE, AS_OBJECTION, *self._frame_angles]
        return self._first_passing(side, appeal, angles, frame)

    def objection(self, side: Side) -> Unit | None:
        """A new point against that side."""
        return self._first_passing(other_side(side), "logos", [AS_OBJECTION, OWN_CHOICE, *self._frame_angles])

    def answer(self, objection: Unit) -> Unit | None:
        """The other side's answer to a point."""
        progress.report("Drafting the answer to an objection")
        for attempt in range(ANSWER_TRIES):
            if unit := self._attempt(f"answer {attempt} {objection.key}", partial(self._answer, objection, attempt)):
                return unit
        return None

    def finish(self) -> None:
        """Draft whatever a whole brief still lacks, with the sides taking turns."""
        self.add_theses()
        for count in range(1, max(WHOLE_BRIEF.values()) + 1):
            for (appeal, wanted), side in product(WHOLE_BRIEF.items(), SIDES):
                if self.count(side, appeal) < min(count, wanted):
                    self.point(side, appeal)
        answered = {key for unit in self.brief.units for key in unit.answers}
        for side in SIDES:
            for objection in self.brief.points(side, "logos")[:ANSWERS]:
                if objection.key not in answered:
                    self.answer(objection)

    def count(self, side: Side, appeal: Strategy) -> int:
        """The points that a case with this appeal can use. People's own serve either appeal."""
        own = self.stored.units if self.stored else ()
        return len(self.brief.points(side, appeal)) + sum((unit.role, unit.side) == ("point", side) for unit in own)

    def _first_passing(
        self, side: Side, appeal: Strategy, angles: list[str], frame: Frame | None = None
    ) -> Unit | None:
        number = len(self.brief.points(side)) + 1
        # The model's own choice is a new one after each point. Any other angle would give the same point again.
        attempts = {f"{side} {number if angle == OWN_CHOICE else angle}": angle for angle in angles}
        for attempt in [attempt for attempt in attempts if attempt not in self.brief.tried][:TRIES]:
            progress.report(f"Drafting point {number} {SIDE_WORDS[side]} the motion")
            if unit := self._attempt(attempt, partial(self._point, side, appeal, attempts[attempt], frame)):
                return unit
        return None

    def _point(self, side: Side, appeal: Strategy, angle: str, frame: Frame | None) -> Drafted | None:
        speech = self._speech(side)
        if angle == AS_OBJECTION:
            clause, angle = self._speech(other_side(side)).objection(), OWN_CHOICE
        else:
            clause = speech.next_reason(angle)
        reason = self._passed(clause, side)
        if reason and frame:
            reason = replace(reason, unit=replace(reason.unit, frame=frame.id))
        if reason is None or appeal == "logos":
            return reason
        scene = speech.scene(clause, angle, len(self.brief.points(side, appeal)))
        if not checks.is_clean(self.models, scene, self.brief.positions.pro, self.brief.slide):
            return reason
        # The reason's embedding stands for both sentences: two points that differ only in their scenes are one.
        text = f"{reason.unit.text} {scene}"
        return replace(reason, unit=replace(reason.unit, key=fingerprint(text), text=text, appeal="pathos"))

    def _answer(self, objection: Unit, attempt: int) -> Drafted | None:
        side = other_side(objection.side)
        speech = self._speech(side)
        is_direct = not (objection.is_by_model or attempt)
        clause = speech.direct_answer(objection.text) if is_direct else speech.answer(objection.text, attempt)
        drafted = self._passed(clause, side, objection.text)
        return drafted and replace(drafted, unit=replace(drafted.unit, answers=(objection.key,)))

    def _speech(self, side: Side) -> Speech:
        points = [unit.text for unit in self.brief.points(side)]
        return Speech(self.models, self._positions.of(side), self._slide, points)

    def _passed(self, clause: str, side: Side, objection: str = "") -> Drafted | None:
        sentence, positions = capitalised(clause), self._positions
        if not checks.is_clean(self.models, sentence, self.brief.positions.of(side), self.brief.slide, objection):
            return None
        drafted, pool = self._drafted(sentence, side, "point"), self.pool
        # Among a crowd's points there is always one like the answer, and the composer keeps the two apart.
        made = [
            row
            for unit, row in zip(pool.units, pool.vectors, strict=True)
            if (unit.role, unit.side) == ("point", side) and (unit.is_by_model or not objection)
        ]
        if checks.repeats(drafted.vector, made, self._motion_vector):
            return None
        if objection:
            is_sound = checks.support(self.models, sentence, positions, side) >= checks.MIN_ANSWER_SUPPORT
        else:
            is_sound = checks.is_point_for(self.models, sentence, positions, side)
        return drafted if is_sound else None

    def _drafted(self, text: str, side: Side, role: Role) -> Drafted:
        vectors, topic = self.models.encoder.embed([text]), self.brief.topic
        [frame] = main_frames(self.models, library.framesets()[topic.frameset], [text], vectors)
        return Drafted(Unit(fingerprint(text), topic.id, side, role, text, frame, source=MODEL_DRAFTED), vectors[0])

    def _attempt(self, attempt: str, draft: Callable[[], Drafted | None]) -> Unit | None:
        if attempt in self.brief.tried or len(self.brief.tried) >= MOST_ATTEMPTS:
            return None
        drafted = self.once(attempt, draft)
        self.brief.tried.add(attempt)
        if drafted:
            self.brief.drafted.append(drafted)
        return drafted.unit if drafted else None

    def _spoken(self, side: Side) -> str:
        return ASIDES.sub("", self.brief.positions.of(side))

    @cached_property
    def _positions(self) -> Positions:
        """As the models are told them."""
        return Positions(*(affirmative(self._spoken(side)) for side in SIDES))

    @cached_property
    def _motion_vector(self) -> Vectors:
        [vector] = self.models.encoder.embed([self._positions.pro])
        return vector

    @cached_property
    def _slide(self) -> str:
        return background(self.models, self.brief.positions.pro, self.brief.slide)

    @cached_property
    def _frame_angles(self) -> list[str]:
        frames = library.framesets()["general"].frames
        vectors = self.models.encoder.embed([self.brief.positions.pro, *(frame.description for frame in frames)])
        nearest = (vectors[1:] @ vectors[0]).argsort()[::-1][:NEAREST_FRAMES]
        return [_angle(frames[row]) for row in nearest]


def _angle(frame: Frame) -> str:
    return frame.id if frame in library.framesets()["general"].frames else f"{frame.id} ({frame.description})"
