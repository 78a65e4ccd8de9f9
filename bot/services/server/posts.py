"""The rules that a public message must meet, as far as they need the database or a model."""

import math
from datetime import datetime, timedelta

from bot.context import Context
from bot.services.messages import Caller
from engine.errors import Refusal
from engine.guards.links import live_links
from storage import units, waits
from storage.marks import mark


def begin_wait(context: Context, caller: Caller, kind: str, delay: int, now: datetime) -> None:
    """Start the member's slow-mode wait in this channel, or refuse because the last one is not over."""
    key, period = _key(caller, kind), timedelta(seconds=delay)
    with context.database.write() as connection:
        if began := waits.begin(connection, key, now, period):
            seconds = math.ceil((began + period - now).total_seconds())
            raise Refusal(f"This channel has slow mode on, so I can post for you again in {seconds:,} s.")


def end_wait(context: Context, caller: Caller, kind: str) -> None:
    with context.database.write() as connection:
        waits.end(connection, _key(caller, kind))


def forget_waits(context: Context, now: datetime) -> None:
    with context.database.write() as connection:
        waits.expire(connection, now)


def vouched_links(context: Context, caller: Caller) -> set[str]:
    """Those in the credits of the pool's units, which only a moderator or the operator can let in."""
    with context.database.read() as connection:
        return {link for credit in units.credits(connection, caller.guild_id) for link in live_links(credit)}


def _key(caller: Caller, kind: str) -> str:
    return mark(caller.channel_id, caller.user_id, kind)
