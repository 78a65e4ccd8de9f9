"""Composing a case: draft what the pool lacks, choose and order units, vet those that people wrote, and word it."""

import secrets
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, compress, islice

import numpy as np

from engine import library
from engine.compose.arranging import Case, arranged
from engine.compose.shortlist import Exchange, Wanted
from engine.compose.vetting import Vetter
from engine.errors import Refusal
from engine.frames.tagging import main_frames
from engine.models.registry import Models
from engine.pool.drafting.drafter import Drafter
from engine.values import MODEL_DRAFTED, FrameSet, Pool, Review, Side, Strategy, Style, Unit, other_side

BESIDES_POINTS = 3  # the thesis, the objection and its answer
MOST_ROUNDS = 8  # of choosing again without the units that failed their vetting
THIN_POOL = 6  # points on a side. So few are all vetted at once, to learn how many must be drafted
MOST_OBJECTIONS = 2  # that the language model is asked to answer, for one case


class NoPoints(Refusal):
    """The pool has nothing for the side."""


@dataclass(frozen=True)
class CaseInput:
    """`side` is relative to the pool's topic."""

    side: Side
    strategy: Strategy
    length: int
    frameset: FrameSet
    frames: tuple[str, ...] = ()
    style: Style = "speech"
    seed: int | None = None
    avoid: Sequence[str] = ()  # earlier cases, which this one must differ from
    recent: Collection[str] = ()  # the texts of units to lean away from
    reviews: Mapping[str, Review] = field(default_factory=dict)  # by unit key


@dataclass(frozen=True)
class Composed:
    case: Case
    missing_frames: list[str]


def compose(
    models: Models, pool: Pool, asked: CaseInput, drafter: Drafter | None = None, vetter: Vetter | None = None
) -> Composed:
    """With no drafter and no vetter it uses no language model. A drafter's pool, which grows, replaces `pool`."""
    if asked.seed is None:  # so that choosing again changes only what has to change
        asked = replace(asked, seed=secrets.randbits(32))
    if drafter:
        _fill_gaps(models, drafter, vetter, asked)
        pool = drafter.pool
    if vetter is None:
        return _arranged(models, pool, asked)
    composed = _vetted(models, pool, asked, vetter)
    objection, answer = composed.case.exchange
    if objection and answer and vetter.meets(objection, answer):
        return composed
    exchanges = frozenset(islice(_written_exchanges(models, drafter, vetter, asked, objection), 1) if drafter else ())
    return _vetted(models, drafter.pool if drafter else pool, asked, vetter, exchanges)


def _fill_gaps(models: Models, drafter: Drafter, vetter: Vetter | None, asked: CaseInput) -> None:
    drafter.add_theses()
    for frame in asked.frames:
        pool = drafter.pool
        framed = zip(pool.units, _frames(models, pool, asked), strict=True)
        if not any((unit.side, unit.role, its) == (asked.side, "point", frame) for unit, its in framed):
            drafter.point(asked.side, asked.strategy, asked.frameset.frame(frame))
    wanted = max(1, asked.length - BESIDES_POINTS) + len(asked.avoid)
    stored = [unit for unit in drafter.pool.units if (unit.side, unit.role) == (asked.side, "point")]
    if vetter and len(stored) <= THIN_POOL:
        wanted += sum(not vetter.passes(unit) for unit in stored)
    for _ in range(wanted - drafter.count(asked.side, asked.strategy)):
        drafter.point(asked.side, asked.strategy)


def _written_exchanges(
    models: Models, drafter: Drafter, vetter: Vetter, asked: CaseInput, first: Unit | None
) -> Iterator[Exchange]:
    """The keys of an objection, and of an answer that was written for it."""
    pool, opposing = drafter.pool, other_side(asked.side)
    stored = [
        unit
        for unit, frame in zip(pool.units, _frames(models, pool, asked), strict=True)
        if (unit.side, unit.role) == (opposing, "point") and frame not in asked.frameset.disabled
        if not (unit.source == MODEL_DRAFTED and (unit.answers or unit.appeal == "pathos"))
    ]
    stored.sort(key=lambda unit: (unit != first, unit.is_by_model, -unit.quality))
    objections = chain(filter(vetter.passes, stored[:MOST_ROUNDS]), iter(lambda: drafter.objection(asked.side), None))
    for objection in islice(objections, MOST_OBJECTIONS):
        known = (unit for unit in drafter.brief.units if objection.key in unit.answers)
        if answer := next(known, None) or drafter.answer(objection):
            yield objection.key, answer.key


def _vetted(
    models: Models, pool: Pool, asked: CaseInput, vetter: Vetter, exchanges: frozenset[Exchange] | None = None
) -> Composed:
    """A case in which every unit has passed."""
    for _ in range(MOST_ROUNDS):
        composed = _arranged(models, pool, replace(asked, reviews=vetter.reviews), exchanges)
        unread = [unit for _, unit in composed.case.parts if not unit.is_by_model and unit.key not in vetter.reviews]
        if not unread:
            return composed
        for unit in unread:
            vetter.passes(unit)
    unvetted = {unit.key: Review(usable=False) for unit in pool.units if not unit.is_by_model}
    return _arranged(models, pool, replace(asked, reviews=unvetted | vetter.reviews), exchanges)


def _arranged(models: Models, pool: Pool, asked: CaseInput, exchanges: frozenset[Exchange] | None = None) -> Composed:
    frames = _frames(models, pool, asked)
    failed = {key for key, review in asked.reviews.items() if not review.usable}
    allowed = [
        unit.key not in failed and (unit.role == "thesis" or frame not in asked.frameset.disabled)
        for unit, frame in zip(pool.units, frames, strict=True)
    ]
    if not any((unit.side, unit.role) == (asked.side, "point") for unit in compress(pool.units, allowed)):
        raise NoPoints("The pool has no points for that side.")
    in_frame = np.array([frame in asked.frames for frame in frames])
    wanted = Wanted(asked.side, asked.strategy, asked.length, in_frame, np.array(allowed), exchanges)
    mended = {key: review.mended for key, review in asked.reviews.items() if review.mended}
    case = arranged(pool, wanted, asked.seed, asked.avoid, asked.recent, mended, asked.style)
    used = {frames[pool.units.index(unit)] for role, unit in case.parts if role != "con"} if asked.frames else set()
    return Composed(case, [frame for frame in asked.frames if frame not in used])


def _frames(models: Models, pool: Pool, asked: CaseInput) -> list[str]:
    """Each unit's frame in the set asked for, if that matters. Units are stored with one of their topic's own set."""
    frameset, shipped = asked.frameset, library.framesets()[pool.topic.frameset]
    is_shipped = frameset.name == shipped.name and {frame.id for frame in frameset.frames} <= set(shipped.ids)
    if is_shipped or not (asked.frames or frameset.disabled):
        return [unit.frame for unit in pool.units]
    whole = FrameSet(frameset.name, frameset.frames)
    return main_frames(models, whole, [unit.text for unit in pool.units], pool.vectors)
