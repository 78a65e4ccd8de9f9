"""Putting speeches on a debate's record, and changing them. None of it waits for a model."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from sqlalchemy import Connection

from bot.context import Context
from bot.services.debate import record
from bot.services.debate.record import Record, Speech
from bot.services.messages import Caller
from engine.errors import Refusal
from engine.guards import length
from engine.guards.screen import refuse_abuse
from engine.values import Side
from storage import debates, rounds

MAX_SPEECHES = 300
NO_SPEECH = "That speech has expired or was removed. Add it again with /debate add."


@dataclass(frozen=True)
class Words:
    """What a member said. `said` is the id of the message, or of the interaction if they typed it to the bot."""

    user_id: int
    author: str
    text: str
    said: int
    message_id: int | None = None
    reply_to: int | None = None


def add(
    context: Context, caller: Caller, words: Words, side: Side | None, is_moderator: bool, debate_id: int | None = None
) -> int:
    length.checked(words.text, length.LONGEST_SPEECH)
    refuse_abuse(words.text)
    with record.changing(context, caller, debate_id) as (connection, found):
        speaker, is_own = found.debater(words.user_id), words.user_id == caller.user_id
        if not is_own:
            _require_consent(found, caller, words, is_moderator)
        _require_room(found, words, is_own)
        taken = side or speaker.side
        # They have spoken, and lose their ballot, only once the speech has passed the guards.
        rounds.put_debater(
            connection, found.debate.id, replace(speaker, side=speaker.side if speaker.joined else taken)
        )
        if side and not speaker.side:
            settle_sides(connection, found, words.user_id, side)
        values = {"side": taken, "side_given": taken is not None, "added_by": None if is_own else caller.user_id}
        return debates.add_speech(connection, found.debate.id, **vars(words), **values, frames=[], stage="new")


def find(context: Context, caller: Caller, speech_id: int) -> tuple[Record, Speech]:
    """For its speaker, and for whoever added it."""
    with context.database.read() as connection:
        found = debates.speeches(connection, id=speech_id)
    if not found:
        raise Refusal(NO_SPEECH)
    if caller.user_id not in (found[0].user_id, found[0].added_by):
        raise Refusal("Only the member who made a speech can change it.")
    return record.latest(context, caller, found[0].debate_id), found[0]


def correct_side(context: Context, caller: Caller, speech_id: int, side: Side) -> None:
    debate_id = find(context, caller, speech_id)[1].debate_id
    with record.changing(context, caller, debate_id, running=False) as (connection, found):
        speech, debater = found.speech(speech_id), found.debater(record.member(caller))
        if speech is None or speech.user_id != caller.user_id:
            raise Refusal("Only the member who made a speech can change its side." if speech else NO_SPEECH)
        _set_side(connection, debate_id, [speech], side)
        if not debater.joined:
            rounds.put_debater(connection, debate_id, replace(debater, side=side))
            settle_sides(connection, found, debater.user_id, side)


def withdraw(context: Context, caller: Caller, speech_id: int) -> None:
    speech = find(context, caller, speech_id)[1]
    with context.database.write() as connection:
        debates.forget_critiques(connection, speech)
        debates.remove_speech(connection, speech_id)


def claim_post(context: Context, caller: Caller, speech_id: int) -> Speech:
    """Only one of several presses gets it, and only for a speech that has passed the guards."""
    debate_id = find(context, caller, speech_id)[1].debate_id
    with record.changing(context, caller, debate_id, running=False) as (connection, found):
        speech = found.speech(speech_id)
        if speech is None or speech.stage == "new":
            raise Refusal(NO_SPEECH)
        if speech.message_id is not None:
            raise Refusal("That speech is in the channel already.")
        debates.change_speech(connection, speech_id, message_id=speech.said or speech_id)
        return speech


def mark_posted(context: Context, caller: Caller, speech_id: int, message_id: int | None) -> None:
    """Replies to that message then count as answers to the speech."""
    with context.database.write() as connection:
        debates.change_speech(connection, speech_id, message_id=message_id)


def settle_sides(connection: Connection, found: Record, user_id: int, side: Side) -> None:
    """A side that a member gives also holds for their speeches whose side was guessed, or is unknown."""
    unsettled = [speech for speech in found.speeches if speech.user_id == user_id and not speech.side_given]
    _set_side(connection, found.debate.id, unsettled, side)


def _set_side(connection: Connection, debate_id: int, speeches: list[Speech], side: Side) -> None:
    for speech in speeches:
        debates.change_speech(connection, speech.id, side=side, side_given=True)
        if speech.side != side:
            debates.forget_critiques(connection, speech)
    flow_again(connection, debate_id, [speech.id for speech in speeches if speech.side != side])


def flow_again(connection: Connection, debate_id: int, changed: Collection[int]) -> None:
    """The changed speeches, and the later ones that could answer them, unless their speakers chose their links."""
    sides: set[Side | None] = set()
    for speech in debates.speeches(connection, debate_id=debate_id) if changed else ():
        is_changed = speech.id in changed
        could_answer = bool(sides - {speech.side, None})
        if (speech.stage == "flowed" and (is_changed or could_answer)) or (speech.stage == "corrected" and is_changed):
            debates.change_speech(connection, speech.id, stage="read")
        if is_changed:
            sides.add(speech.side)


def _require_consent(found: Record, caller: Caller, words: Words, is_moderator: bool) -> None:
    if not found.debater(words.user_id).joined:
        raise Refusal(
            f"{words.author} has not joined this debate. You can add only your own messages, and those of members "
            "who have joined. Ask them to use /debate join."
        )
    if not (found.debater(record.member(caller)).joined or is_moderator or found.debate.user_id == caller.user_id):
        raise Refusal("Only someone in the round can add a speaker's message. Use /debate join first.")


def _require_room(found: Record, words: Words, is_own: bool) -> None:
    if len(found.speeches) >= MAX_SPEECHES:
        raise Refusal(f"This debate has {MAX_SPEECHES} speeches, which is the limit. End it and start another.")
    for speech in found.speeches:
        same_message = words.message_id is not None and speech.message_id == words.message_id
        if same_message or (speech.user_id, speech.text) == (words.user_id, words.text):
            who = "You have" if is_own and not speech.added_by else "Someone has"
            raise Refusal(f"{who} already added that to this debate.")
