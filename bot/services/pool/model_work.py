"""The model work of an import, as short jobs with JSON in and out, so that any worker can do them."""

import base64
from collections.abc import Callable
from typing import Any

from bot.context import Context
from bot.services.messages import Caller
from bot.services.pool import pools
from engine import library
from engine.compose.appeal import appeals
from engine.errors import Refusal
from engine.frames import tagging
from engine.guards.language import is_english
from engine.importers import cleaning, placing, prose
from engine.importers.entries import Unusable
from engine.models.language.interface import WriterDown
from engine.motions import imported
from engine.motions.positions import positions_of
from engine.pool.vectors import pack
from engine.text.dictionary import has_slip
from engine.values import Motion, Positions

Json = dict[str, Any]
DESCRIBED = ("text", "topic", "frame", "crowd", "derived", "is_marked")  # the fields of an entry that a worker is sent
SHORTEST_JUDGED = 12  # words. A tag may be all names and jargon
ON_TEXTS: dict[str, Callable[..., list[Any]]] = {"weigh": prose.weigh, "find": prose.find, "lean": prose.lean}


def step(context: Context, caller: Caller, work: Json) -> Json:
    return perform(context, caller, **work)


def perform(context: Context, caller: Caller, kind: str, **arguments: Any) -> Json:
    if kind == "place":
        return _place(context, caller, **arguments)
    if kind == "positions":
        return _positions(context, caller, **arguments)
    if kind == "describe":
        return _describe(context, **arguments)
    try:
        return {"rows": ON_TEXTS[kind](context.models, Positions(**arguments["positions"]), arguments["texts"])}
    except WriterDown:
        return {"rows": None}


def _positions(context: Context, caller: Caller, name: str) -> Json:
    """The two positions of the motion as it was given, whichever way round the pool's topic puts it."""
    try:
        topic, reverse = placing.destination(context.models, pools.topics(context, caller.guild_id), name)
    except Unusable as unusable:
        raise Refusal(str(unusable)) from None
    both = positions_of(Motion(name, topic, reverse))
    return {"pro": both.pro, "con": both.con}


def _place(context: Context, caller: Caller, name: str, motion: str, founded: dict[str, str]) -> Json:
    """`founded` has the motions of the topics that earlier rows of the file are about to create, by id."""
    known = [*pools.topics(context, caller.guild_id), *(imported.topic_for(*topic) for topic in founded.items())]
    try:
        topic, reverse = placing.destination(context.models, known, name, motion)
    except Unusable as unusable:
        return {"objection": str(unusable)}
    return {"name": name, "topic": topic.id, "motion": topic.motion, "new": topic not in known, "reversed": reverse}


def _describe(context: Context, frameset: str, rows: list[Json]) -> Json:
    """For each row an objection, or else its embedding, appeal and frame. Each text is embedded once."""
    results: list[Json] = [{"objection": _objection(row), "frame": row["frame"]} for row in rows]
    kept = [(row["text"], result) for row, result in zip(rows, results, strict=True) if not result["objection"]]
    if not kept:
        return {"rows": results}
    texts = [text for text, _ in kept]
    vectors = context.models.encoder.embed(texts)
    for (_, result), vector, appeal in zip(kept, pack(vectors), appeals(texts), strict=True):
        result.update(vector=base64.b64encode(vector).decode(), appeal=appeal)
    frames = library.framesets()[frameset]
    if untagged := [index for index, (_, result) in enumerate(kept) if result["frame"] not in frames.ids]:
        tagged = tagging.main_frames(context.models, frames, [texts[index] for index in untagged], vectors[untagged])
        for index, frame in zip(untagged, tagged, strict=True):
            kept[index][1]["frame"] = frame
    return {"rows": results}


def _objection(row: Json) -> str:
    is_too_short_to_tell = row["is_marked"] and row["text"].count(" ") < SHORTEST_JUDGED
    if not (row["derived"] or is_too_short_to_tell or is_english(row["text"])):
        return cleaning.NOT_ENGLISH
    return cleaning.GARBLED if row["crowd"] and has_slip(row["text"], row["topic"]) else ""
