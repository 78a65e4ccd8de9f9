"""The option with which a command names one of the channel's earlier debates."""

from typing import Any

from bot.chat import suggest
from bot.context import Context
from bot.services.debate import record
from bot.services.messages import Caller

HELP = "An earlier debate of this channel. The latest, if you leave this empty"


@suggest.suggester
def names(context: Context, caller: Caller, others: dict[str, Any], typed: str) -> suggest.Options:
    rounds = record.held_here(context, caller)
    return suggest.matching([(f"{one.active_at:%d %b}: {one.motion}", str(one.id)) for one in rounds], typed)
