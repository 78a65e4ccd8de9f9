"""Where a new reason in a frame comes from, best source first. Nothing is written until it is asked for."""

from collections.abc import Iterator, Sequence

from engine.models.registry import Models
from engine.reframe import general, writing
from engine.reframe.task import Reason, ReframeInput
from engine.reframe.units import is_clubs, lifted_clause, source_units
from engine.values import Unit

# By the language model, for each frame. A frame that needs many seldom suits the motion, so an offer moves on sooner.
ATTEMPTS, OFFER_ATTEMPTS = 4, 2
GENERAL_IDEAS = 2
# Cosines between a unit and the gist of a comment.
MIN_SIMILARITY_TO_LIFT = 0.6
MIN_SIMILARITY_TO_DRAW_ON = 0.4

Batch = list[Reason]


def for_message(models: Models, task: ReframeInput, claim: str, frame: str, may_write: bool) -> Iterator[Batch]:
    """Clauses for a short message. The pool's come before the local language model's, since they take no time."""
    units = source_units(models, task, frame)
    fresh = [unit for unit in units if unit.text not in task.recent_units]
    clubs = [unit for unit in fresh if is_clubs(unit)]
    others = [unit for unit in fresh if unit not in clubs]
    stale = [unit for unit in units if unit not in fresh]
    ideas = _ideas(models, task, frame, units) if may_write else ()
    written = ([writing.clause(models, task, claim, frame, unit, attempt)] for attempt, unit in enumerate(ideas))
    if task.prefers_writer:
        yield from written
    yield from (_lifted(clubs, frame), _whole(clubs, frame), _lifted(others, frame))
    yield from written
    yield from (_whole(others, frame), _lifted(stale, frame), _whole(stale, frame))
    yield _whole(_general(models, task, frame), frame)


def for_comment(models: Models, task: ReframeInput, gist: str, frame: str, may_write: bool) -> Iterator[Batch]:
    """Sentences for a comment. A unit stands as it is only if it is the club's own or close to what the member said."""
    units = source_units(models, task, frame)
    about, *vectors = models.encoder.embed([gist or task.position, *(unit.text for unit in units)])
    similarity = {unit: float(vector @ about) for unit, vector in zip(units, vectors, strict=True)}
    near = [unit for unit in units if similarity[unit] >= MIN_SIMILARITY_TO_DRAW_ON]
    near.sort(key=lambda unit: (unit.text in task.recent_units, not is_clubs(unit), -similarity[unit]))
    fitting = [unit for unit in near if is_clubs(unit) or similarity[unit] >= MIN_SIMILARITY_TO_LIFT]
    yield _whole([unit for unit in fitting if unit.text not in task.recent_units], frame)
    if may_write:
        for attempt in range(OFFER_ATTEMPTS if task.is_offer else ATTEMPTS):
            unit = near[0] if near and not attempt else None
            yield [writing.sentence(models, task, frame, unit, attempt)]
    yield _whole(near if may_write else units, frame)
    if not may_write:
        yield [
            Reason(f"{task.position} because {unit.text[0].lower()}{unit.text[1:]}", frame, "bridge", "pool", unit)
            for unit in _general(models, task, frame)
        ]


def _ideas(models: Models, task: ReframeInput, frame: str, units: Sequence[Unit]) -> Iterator[Unit | None]:
    """What each attempt draws on. Given only the frame's description, the model tends to recite it."""
    known = units or (() if task.concern else _general(models, task, frame)[:GENERAL_IDEAS])
    yield from [*known[: ATTEMPTS - 1], *[None] * ATTEMPTS][:ATTEMPTS]


def _lifted(units: Sequence[Unit], frame: str) -> Batch:
    return [Reason(clause, frame, "clause", "pool", unit) for unit in units if (clause := lifted_clause(unit.text))]


def _whole(units: Sequence[Unit], frame: str) -> Batch:
    return [Reason(unit.text, frame, "bridge", "pool", unit) for unit in units]


def _general(models: Models, task: ReframeInput, frame: str) -> list[Unit]:
    if not general.fits(models, task.motion, frame):
        return []
    found = general.reasons(models, task.motion, task.side, frame)
    return sorted(found, key=lambda unit: unit.text in task.recent_units)
