"""Joining and leaving a debate's teams, and the ballots of those who only listen."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from bot.context import Context
from bot.services.debate import record, speeches
from bot.services.debate.record import Record
from bot.services.messages import Caller
from engine.errors import Refusal
from storage import debates, rounds


def join(context: Context, caller: Caller, debate_id: int, number: int) -> Record:
    with record.changing(context, caller, debate_id) as (connection, found):
        team, debater = found.format.team(number), found.debater(record.member(caller))
        if debater.team == number:
            return found
        if debater.team and debater.spoke:
            own = found.format.team(debater.team).name
            raise Refusal(f"You have spoken on the team {own}. To change teams, use /debate leave first.")
        taken = {other.seat for other in found.members(team)}
        if team.seats and len(taken) >= team.seats:
            raise Refusal(f"The team {team.name} is full. Join another, or listen and use /debate vote.")
        seat = next(seat for seat in count(1) if seat not in taken)
        rounds.put_debater(connection, debate_id, replace(debater, side=team.side, team=number, seat=seat))
        speeches.settle_sides(connection, found, debater.user_id, team.side)
        debates.keep_alive(connection, debate_id)
    return record.latest(context, caller, debate_id)


def leave(context: Context, caller: Caller, debate_id: int | None = None) -> Record:
    """Their seat is free, and nobody else may add their messages. What they said stays on the record."""
    with record.changing(context, caller, debate_id) as (connection, found):
        debater = found.debater(record.member(caller))
        if not debater.joined:
            raise Refusal("You have not joined this debate, so there is nothing to leave.")
        side = debater.side if debater.spoke else None
        rounds.put_debater(connection, found.debate.id, replace(debater, side=side, team=None, seat=None))
    return record.latest(context, caller, found.debate.id)


def require_judge(found: Record, caller: Caller) -> None:
    user_id = record.member(caller)
    if found.has_spoken(user_id):
        raise Refusal("You spoke in this debate, so you cannot vote in it.")
    if found.debater(user_id).joined:
        raise Refusal("You are on a team in this debate, so you cannot vote in it. /debate leave frees your seat.")


def vote(context: Context, caller: Caller, debate_id: int, numbers: Sequence[int]) -> Record:
    """The teams from the first down: all of them in a ranked format, and else only the winner."""
    with record.changing(context, caller, debate_id) as (connection, found):
        require_judge(found, caller)
        if not rounds.cast(connection, debate_id, record.member(caller), numbers):
            raise Refusal("You have already voted in this debate, and that ballot stands.")
    return found
