"""The entry point: a text's side, its writer's view, and its reasons."""

from dataclasses import dataclass

from engine.argument.passages import Passage, by_importance, reasons_in, sentences_of
from engine.argument.side import Verdict, first_impression, side_of
from engine.models.registry import Models
from engine.values import Motion, Pool, Side

__all__ = ["Passage", "Reading", "read"]


@dataclass(frozen=True)
class Reading:
    text: str
    side: Side  # of the motion as given
    sure: bool
    view: str  # as the language model summed it up, or "" if it was not asked
    argues: bool  # False for small talk
    sentences: tuple[Passage, ...]  # all of them, in order
    reasons: tuple[Passage, ...]  # sentences or clauses, the most important first


def read(
    models: Models, text: str, motion: Motion, pool: Pool | None, side: Side | None = None, *, may_ask: bool = True
) -> Reading:
    """Raises SideUnclear at a toss-up, if it may ask. Given the side, it uses no language model."""
    sentences = sentences_of(text)
    reasons = reasons_in(models, text, sentences, motion)
    if side:
        verdict = Verdict(side)
    elif reasons is not None:
        verdict = side_of(models, text, motion, pool, may_ask)
    else:  # small talk has no side worth asking about
        verdict = Verdict.of(first_impression(models, text, motion, pool))
    ranked = by_importance(models, text, reasons or [], motion)
    return Reading(text, verdict.side, verdict.sure, verdict.view, reasons is not None, sentences, ranked)
