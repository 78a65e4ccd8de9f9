"""The speaking order and its clock. The time is passed in, as UTC without a zone, and no model is used."""

import math
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Literal

from sqlalchemy import Connection

from bot.context import Context
from bot.services.debate import record
from bot.services.debate.record import Clock, Record
from bot.services.messages import Caller
from engine.errors import Refusal
from engine.formats import Slot
from storage import choices, debates, rounds

MOVED_ON = "The round has moved on since that message. Use the newest one."


@dataclass(frozen=True)
class Tick:
    record: Record
    signal: Literal["points", "warning", "time"] | None
    next_at: datetime | None  # when the next signal is due


def slot_of(found: Record) -> Slot | None:
    """The slot that has the floor. There is none before the first, and after the last."""
    slots = found.format.slots
    return slots[found.clock.slot] if found.clock and found.clock.slot < len(slots) else None


def upcoming(found: Record) -> int:
    return found.clock.slot + 1 if found.clock else 0


def speakers(found: Record, slot: Slot) -> list[int]:
    """Where a seat is empty, a teammate speaks twice."""
    called, chosen = [], found.clock.seat if found.clock and slot == slot_of(found) else None
    for team, usual in slot.speakers:
        seat = chosen or usual
        members = found.members(found.format.team(team))
        called += [member.user_id for member in members if member.seat == seat] or [m.user_id for m in members[:1]]
    return list(dict.fromkeys(called))


def has_points(found: Record) -> bool:
    """Whether the speech that has the floor takes points of information."""
    slot = slot_of(found)
    return bool(slot and slot.takes_points and found.format.protected)


def hand_over(context: Context, caller: Caller, is_moderator: bool, debate_id: int, expected: int) -> Record:
    """Give the floor to the other seat that may give this speech. The clock runs on."""
    with record.changing(context, caller, debate_id) as (connection, found):
        slot, clock = slot_of(found), found.clock
        if slot is None or clock is None or clock.slot != expected:
            raise Refusal(MOVED_ON)
        if found.debater(record.member(caller)).team != slot.speakers[0][0] and not found.is_chair(
            caller, is_moderator
        ):
            raise Refusal("Only that team, the member who started this debate or a moderator can choose its speaker.")
        found = _set(connection, found, replace(clock, seat=None if clock.seat else slot.or_seat))
        for user_id in speakers(found, slot):
            rounds.put_debater(connection, debate_id, replace(found.debater(user_id), spoke=True))
        return found


def advance(
    context: Context, caller: Caller, now: datetime, is_moderator: bool, debate_id: int | None, expected: int | None
) -> Record:
    """Call the next speaker. A button names the slot that it expects, so that two presses do not skip one."""
    with record.changing(context, caller, debate_id) as (connection, found):
        slots, number = found.format.slots, upcoming(found)
        _require_control(found, caller, is_moderator)
        if expected not in (None, number):
            raise Refusal(MOVED_ON)
        if number > len(slots):
            raise Refusal("The speeches are over. Listeners can use /debate vote, and /debate end shows the count.")
        ends_at = None
        if number < len(slots):
            ends_at = now + timedelta(minutes=slots[number].minutes)
            for user_id in speakers(found, slots[number]):
                rounds.put_debater(connection, found.debate.id, replace(found.debater(user_id), spoke=True))
        return _set(connection, found, Clock(number, ends_at))


def pause(
    context: Context, caller: Caller, now: datetime, is_moderator: bool, debate_id: int | None, expected: int | None
) -> Record:
    with record.changing(context, caller, debate_id) as (connection, found):
        clock = _controlled_clock(found, caller, is_moderator, expected)
        if clock.ends_at is None:
            paused = clock.seconds_left is not None
            raise Refusal("The clock is already paused. /debate resume starts it." if paused else "Time is already up.")
        left = max(0, math.ceil((clock.ends_at - now).total_seconds()))
        return _set(connection, found, replace(clock, ends_at=None, seconds_left=left))


def resume(
    context: Context, caller: Caller, now: datetime, is_moderator: bool, debate_id: int | None, expected: int | None
) -> Record:
    with record.changing(context, caller, debate_id) as (connection, found):
        clock = _controlled_clock(found, caller, is_moderator, expected)
        if clock.seconds_left is None:
            raise Refusal("The clock is not paused.")
        ends_at = now + timedelta(seconds=clock.seconds_left)
        return _set(connection, found, replace(clock, ends_at=ends_at, seconds_left=None))


def running(context: Context) -> dict[int, int]:
    """The id of each debate whose clock runs, and of its server."""
    with context.database.read() as connection:
        return rounds.running_clocks(connection)


def tick(context: Context, debate_id: int, guild_id: int, now: datetime) -> Tick | None:
    """Claim the signal that is due, so that it is given once. None if the clock is not running."""
    with context.database.write() as connection:
        choices.lock(connection, guild_id)
        debate = debates.latest(connection, id=debate_id, ended_at=None)
        found = record.load(connection, debate) if debate else None
        if found is None or found.clock is None or found.clock.ends_at is None:
            return None
        clock, ends_at = found.clock, found.clock.ends_at
        warn_at = ends_at - timedelta(seconds=found.format.warning)
        if now >= ends_at:
            rounds.set_clock(connection, debate_id, replace(clock, ends_at=None))
            return Tick(found, "time", None)
        if now >= warn_at and not clock.warned:
            rounds.set_clock(connection, debate_id, replace(clock, warned=True))
            return Tick(found, "warning", ends_at)
        slot = found.format.slots[clock.slot]
        open_at = ends_at - timedelta(minutes=slot.minutes, seconds=-found.format.protected)
        if has_points(found) and not (clock.opened or clock.warned):
            if now < open_at:
                return Tick(found, None, open_at)
            rounds.set_clock(connection, debate_id, replace(clock, opened=True))
            return Tick(found, "points", warn_at)
        return Tick(found, None, ends_at if clock.warned else warn_at)


def _set(connection: Connection, found: Record, clock: Clock) -> Record:
    rounds.set_clock(connection, found.debate.id, clock)
    debates.keep_alive(connection, found.debate.id)
    return replace(found, clock=clock)


def _controlled_clock(found: Record, caller: Caller, is_moderator: bool, expected: int | None) -> Clock:
    _require_control(found, caller, is_moderator)
    if found.clock is None or slot_of(found) is None:
        raise Refusal(MOVED_ON if found.clock else "Nobody has the floor yet. /debate next calls the first speaker.")
    if expected not in (None, found.clock.slot):
        raise Refusal(MOVED_ON)
    return found.clock


def _require_control(found: Record, caller: Caller, is_moderator: bool) -> None:
    """The chair always has it. An opponent must not cut a speech short, so debaters have it between speeches."""
    if not found.format.slots:
        raise Refusal("An open debate has no speaking order or clock. For a timed round, give /debate start a format.")
    if found.is_chair(caller, is_moderator):
        return
    if not found.debater(record.member(caller)).joined:
        raise Refusal("Only the debaters, the member who started this debate, or a moderator can run its clock.")
    slot, clock = slot_of(found), found.clock
    has_time = clock is not None and (clock.ends_at is not None or clock.seconds_left is not None)
    floor = speakers(found, slot) if slot and has_time else []
    if floor and caller.user_id not in floor:
        raise Refusal(
            "Until time is up, only the speaker, the member who started this debate or a moderator can do that."
        )
