"""A point that Rostrum raises of its own accord, and what it can say about one."""

import random
from contextlib import suppress

from engine.checks.repeats import repeated
from engine.compose.phrasing import spoken
from engine.models.language.interface import WriterDown
from engine.models.registry import Models
from engine.models.task import TaskFailed
from engine.motions.positions import positions_of
from engine.practice.values import Level, Point
from engine.rebut.values import Debate, Rebuttal
from engine.rebut.writing import written_unit
from engine.tasks import raise_point
from engine.tasks.state_positions import understood
from engine.tasks.write_case import Assignment
from engine.values import MODEL_DRAFTED, MODEL_WRITTEN, WRITTEN_FOR_YOU, Side, Unit

UNSOURCED = {
    MODEL_WRITTEN: "it comes from my library, which a language model wrote",
    MODEL_DRAFTED: "a language model drafted it for this motion, and nobody has reviewed it",
    WRITTEN_FOR_YOU: "a language model wrote it just now",
}
MOST_REMEMBERED = 4  # of its own earlier points, that the model is shown


def fresh_point(models: Models, debate: Debate, side: Side, level: Level) -> Rebuttal | None:
    """For `side` of the motion as given. It answers nothing."""
    return _stored(models, debate, side, level) or (_written(models, debate, side) if models.has_writer else None)


def source_of(point: Point) -> str:
    """Where a point comes from, or that nothing backs it."""
    if point.source in UNSOURCED:
        return f"I have no evidence for that: {UNSOURCED[point.source]}. Tell me where its reasoning fails."
    if point.quote:
        return f"My source is {point.source}, which says: “{point.quote}”"
    return f"My source is {point.source}. I have no quotation from it, so check it yourself."


def reply_to(debate: Debate, unit: Unit) -> Unit | None:
    """The pool's own reply to one of its units."""
    units = debate.pool.units if debate.pool else ()
    return next(
        (one for one in units if unit.key in one.answers and one.side != unit.side and debate.allows(one)), None
    )


def _stored(models: Models, debate: Debate, side: Side, level: Level) -> Rebuttal | None:
    """The club's come first. The library lists its strongest arguments first, and a hard match takes them so."""
    if not debate.pool:
        return None
    wanted = (debate.motion.translate(side), "point", "")
    units = [unit for unit in debate.pool.units if (unit.side, unit.role, unit.part) == wanted and debate.allows(unit)]
    if level != "hard":
        random.Random(debate.seed).shuffle(units)
    units.sort(key=lambda unit: (unit.is_by_model, not unit.label, unit.appeal != "logos", unit.text in debate.recent))
    unit = next((unit for unit in units if not repeated(models, unit.text, debate.said, debate.motion.text)), None)
    return Rebuttal(spoken(unit, debate.pool.topic).sentence, unit.question, "", side, unit) if unit else None


def _written(models: Models, debate: Debate, side: Side) -> Rebuttal | None:
    with suppress(TaskFailed, WriterDown):
        positions = positions_of(understood(models, debate.motion))
        given = Assignment.of(positions, side, made=list(dict.fromkeys(debate.said))[-MOST_REMEMBERED:])
        text = raise_point.task_for(given).run(models, given, seed=debate.seed).reason
        unit = written_unit(models, debate, side, text)
        return Rebuttal(text, "", "", side, unit) if debate.allows(unit) else None
    return None
