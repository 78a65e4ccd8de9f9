"""Choosing a unit that really meets a point."""

from engine.models.language.prompts import prompt
from engine.models.registry import Models
from engine.rebut.ranking import ranked
from engine.rebut.values import Debate
from engine.values import MODEL_WRITTEN, Side, Unit

# Scores of `ranked`. docs/measurements/rebutting.md says how they were set.
MIN_SCORE = 0.13  # below this a unit changes the subject
MIN_MEETING_ODDS = -5.5  # the model leans hard to No, even for a good answer
MOST_CONFIRMED = 2  # units that the language model is asked about, for one point


def nearest_unit(models: Models, debate: Debate, point: str, side: Side) -> Unit | None:
    """The best-scoring unit, for when there is no language model to confirm one or to write something better."""
    candidates = _candidates(models, debate, point, side)
    return candidates[0][1] if candidates else None


def confirmed_unit(models: Models, debate: Debate, point: str, side: Side, library_score: float) -> Unit | None:
    """The club's own unit first, then the library's, then a drafted one.

    A library unit lists what it answers, so a score of `library_score` is enough. Any other may only share the point's
    theme, so the language model must confirm it.
    """
    candidates = _candidates(models, debate, point, side)
    doubtful = [unit for _, unit in candidates if unit.source != MODEL_WRITTEN]
    doubtful = sorted(doubtful, key=lambda unit: unit.is_by_model)[:MOST_CONFIRMED]
    listed = [unit for score, unit in candidates if unit.source == MODEL_WRITTEN and score >= library_score]
    for unit in sorted([*listed[:1], *doubtful], key=lambda unit: unit.is_by_model):
        if unit in listed or meeting_odds(models, point, unit.text) >= MIN_MEETING_ODDS:
            return unit
    return None


def meeting_odds(models: Models, point: str, reply: str) -> float:
    """The language model's log odds that the reply takes up that very point."""
    return models.writer.odds([prompt("meets", point=point, reply=reply)])[0]


def _candidates(models: Models, debate: Debate, point: str, side: Side) -> list[tuple[float, Unit]]:
    scored = ranked(models, debate, debate.pool, point, side) if debate.pool else []
    return [(score, unit) for score, unit in scored if score >= MIN_SCORE]
