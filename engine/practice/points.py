"""A point that Rostrum raises of its own accord: to open a match, or when it has no answer."""

import random
from dataclasses import replace

from engine.compose.phrasing import spoken
from engine.models.language.prompts import prompt
from engine.models.registry import Models
from engine.motions.positions import position
from engine.practice.script import SCRIPT
from engine.rebut.checks import fault_in, is_for_opponent, repeats
from engine.rebut.values import Debate, Rebuttal
from engine.rebut.writing import DRAFTS, RETRY_TEMPERATURE, written_unit
from engine.tasks.state_positions import understood
from engine.text.sentences import sentences
from engine.values import Side


def fresh_point(models: Models, debate: Debate, side: Side, made: int) -> Rebuttal | None:
    """For `side` of the motion as given, after `made` earlier points. It answers nothing."""
    angles = SCRIPT["angles"][made:] + SCRIPT["angles"][:made]
    found = _from_pool(models, debate, side)
    if not found and models.has_writer:
        debate = replace(debate, motion=understood(models, debate.motion))
        drafts = (_written(models, debate, side, **angle) for angle in angles[:DRAFTS])
        found = next(filter(None, drafts), None)
    return found and replace(found, question=found.question or angles[0]["question"])


def _from_pool(models: Models, debate: Debate, side: Side) -> Rebuttal | None:
    """The club's own points come first, and reasons before scenes."""
    if not debate.pool:
        return None
    ours = debate.motion.translate(side)
    units = [unit for unit in debate.pool.units if unit.role == "point" and unit.side == ours and debate.allows(unit)]
    random.Random(debate.seed).shuffle(units)
    units.sort(key=lambda unit: (unit.is_by_model, unit.appeal != "logos", unit.text in debate.recent))
    unit = next((unit for unit in units if not repeats(models, unit.text, debate)), None)
    return Rebuttal(spoken(unit, debate.pool.topic).sentence, unit.question, "", side, unit) if unit else None


def _written(models: Models, debate: Debate, side: Side, angle: str, question: str) -> Rebuttal | None:
    request = prompt(
        "practice-point",
        position=position(debate.motion, side),
        angle=angle,
        seed=debate.seed,
        temperature=RETRY_TEMPERATURE if debate.said else None,
    )
    [reason] = sentences(models.writer.finish([request])[0])[:1] or [""]
    unit = written_unit(models, debate, side, f"{request.opening} {reason}")
    # Every such point opens with the position, so the reason alone shows whether it repeats or changes sides.
    point = replace(unit, text=reason)
    faulty = fault_in(models, debate, point, unit.text) or is_for_opponent(models, debate, point)
    return None if faulty else Rebuttal(unit.text, question, "", side, unit)
