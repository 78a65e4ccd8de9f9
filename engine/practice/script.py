"""The stock phrases of a match, from engine/assets/practice.toml."""

import tomllib
from typing import Any

from engine.library import ASSETS
from engine.practice.values import Match, Point
from engine.values import MODEL_DRAFTED, MODEL_WRITTEN, WRITTEN_FOR_YOU

SCRIPT: dict[str, Any] = tomllib.loads((ASSETS / "practice.toml").read_text("utf-8"))
UNSOURCED = {
    MODEL_WRITTEN: "it comes from my starter library, which a language model wrote",
    MODEL_DRAFTED: "a language model drafted it for this motion, and nobody has reviewed it",
    WRITTEN_FOR_YOU: "a language model wrote it just now, in reply to you",
}
NO_EVIDENCE = (
    "I have no evidence for that: {why}. It stands or falls on its reasoning, so tell me where that fails.",
    "There is no source for this one: {why}. Challenge the reasoning.",
    "I cannot cite anything here: {why}. In a round, point that out to the judge.",
    "No study or document backs this: {why}. Show me why it is wrong.",
    "This rests on argument alone: {why}. You have the last word on it.",
)


def remark(kind: str, match: Match) -> str:
    """The wording for the round that the member has just answered."""
    wordings: list[str] = SCRIPT["said"][kind]
    return wordings[(len(match.points) - 1) % len(wordings)]


def source_of(point: Point, match: Match) -> str:
    """Where a point comes from, or that nothing backs it."""
    if point.source in UNSOURCED:
        return NO_EVIDENCE[(len(match.points) - 1) % len(NO_EVIDENCE)].format(why=UNSOURCED[point.source])
    if point.quote:
        return f"My source is {point.source}, which says: “{point.quote}”"
    return f"My source for “{point.text}” is {point.source}. I have no quotation from it, so check it yourself."
