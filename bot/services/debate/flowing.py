"""The model work on a speech, which is done after it has been recorded: guards, side, frames, points and links."""

import threading
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any
from weakref import WeakValueDictionary

from bot.context import Context
from bot.services.assist import scope
from bot.services.debate import record, speeches
from bot.services.debate.debates import frameset_of
from bot.services.debate.record import Debate, Record, Speech
from bot.services.messages import Caller
from bot.services.pool import pools
from engine.argument.reader import read as read_text
from engine.errors import Refusal
from engine.flow import values
from engine.flow.follow import follow
from engine.frames.tagging import tagger_for
from engine.guards.screen import screen
from engine.motions.positions import positions_of
from engine.tasks.state_positions import understood
from engine.values import Motion, Side
from storage import debates, flows, rounds

_turns: "WeakValueDictionary[tuple[Context, int], threading.Lock]" = WeakValueDictionary()


def unfinished(context: Context) -> list[Debate]:
    with context.database.read() as connection:
        return debates.unflowed(connection)


def read(context: Context, caller: Caller, debate_id: int, speech_id: int) -> None:
    found = record.latest(context, caller, debate_id)
    if (speech := found.speech(speech_id)) and speech.stage == "new":
        _read(context, caller, found.debate, speech)


def catch_up(context: Context, caller: Caller, debate_id: int) -> None:
    """Work through the unfinished speeches in order, storing each, unless another thread is at it already."""
    turn = _turns.setdefault((context, debate_id), threading.Lock())
    while left(context, caller, debate_id) and turn.acquire(blocking=False):
        try:
            found = record.latest(context, caller, debate_id)
            for speech in found.unflowed[:1]:
                if speech.stage == "new":
                    _read(context, caller, found.debate, speech)
                elif speech.side:
                    _flow(context, caller, found, speech, speech.side)
        finally:
            turn.release()


def left(context: Context, caller: Caller, debate_id: int) -> int:
    with context.database.read() as connection:
        return debates.count_unflowed(connection, debate_id)


def _read(context: Context, caller: Caller, debate: Debate, speech: Speech) -> None:
    frames = _frames(context, caller, debate, [speech.text])[0]  # first, so that a model's failure is no verdict
    changes: dict[str, Any] = {"stage": "read", "frames": frames}
    guess = None
    try:
        screen(context.models, speech.text)
        motion = scope.motion_for(context, caller, debate.topic, speech.text, may_write=False)
    except Refusal as refusal:
        changes = {"stage": "refused", "refusal": str(refusal)}
    else:
        guess = None if speech.side else _guess_side(context, caller, motion, speech.text)
    with record.changing(context, caller, debate.id, running=False) as (connection, found):
        if (stored := found.speech(speech.id)) and stored.stage == "new":
            debates.change_speech(connection, speech.id, **changes, side=stored.side or guess)
            if changes["stage"] == "read":
                rounds.put_debater(connection, debate.id, replace(found.debater(speech.user_id), spoke=True))
            speeches.flow_again(connection, debate.id, [speech.id])


def _guess_side(context: Context, caller: Caller, motion: Motion, text: str) -> Side | None:
    with suppress(Refusal):  # its card asks for the side
        return read_text(context.models, text, motion, pools.pool_for(context, caller, motion)).side
    return None


def _flow(context: Context, caller: Caller, found: Record, speech: Speech, side: Side) -> None:
    before = _before(found, speech.id)
    ids = {each.id for each in before}
    earlier = [point for point in found.sheet.points if point.speech in ids]
    parent = next((each.id for each in before if speech.reply_to and each.message_id == speech.reply_to), None)
    spoken = values.Speech(speech.id, found.speakers[speech.user_id], side, speech.text, parent)
    motion = scope.resolve(context, pools.topics(context, caller.guild_id), found.debate.topic)
    made = follow(context.models, positions_of(understood(context.models, motion)), spoken, earlier)
    frames = _frames(context, caller, found.debate, [point.quote for point in made])
    with record.changing(context, caller, found.debate.id, running=False) as (connection, now):
        # If it or a speech before it changed meanwhile, it stays unfinished and is done again.
        if now.speech(speech.id) == speech and _before(now, speech.id) == before:
            flows.save(connection, speech.id, made, frames)
            debates.change_speech(connection, speech.id, stage="flowed")


def _before(found: Record, speech_id: int) -> list[Speech]:
    return found.speeches[: [speech.id for speech in found.speeches].index(speech_id)]


def _frames(context: Context, caller: Caller, debate: Debate, texts: Sequence[str]) -> list[list[str]]:
    try:
        frameset = frameset_of(context, caller, debate)
    except Refusal:  # the moderators have switched off every frame, which must not hold up the flow
        return [[] for _ in texts]
    tagged = tagger_for(context.models, frameset).tag(list(texts)) if texts else []
    return [[frame for frame in each.evoked if frame in frameset.ids] for each in tagged]
