"""Discord's limits on a member, which it does not apply to what the bot posts for them."""

import math
import time

from bot.chat.turn import Turn
from engine.errors import Refusal

LONGEST_SLOW_MODE = 6 * 3600


def seconds_to_wait(turn: Turn) -> int:
    """Until the channel's slow mode lets the bot post for this member again."""
    last = turn.bot.last_posts.get((turn.caller.channel_id, turn.caller.user_id))
    return max(0, math.ceil(last + _delay(turn) - time.monotonic())) if last is not None else 0


def allow(turn: Turn) -> None:
    """Call this before posting a member's words. It starts their slow-mode wait, unless the turn fails unposted."""
    turn.require_voice()
    if seconds := seconds_to_wait(turn):
        raise Refusal(f"This channel has slow mode on, so I can post for you again in {seconds:,} s.")
    if _delay(turn):
        posts, key, now = turn.bot.last_posts, (turn.caller.channel_id, turn.caller.user_id), time.monotonic()
        for old in [old for old, posted in posts.items() if now - posted > LONGEST_SLOW_MODE]:
            del posts[old]
        posts[key] = now
        turn.if_unposted = lambda: posts.pop(key, None)


def _delay(turn: Turn) -> int:
    permissions = turn.interaction.permissions
    if permissions.bypass_slowmode or permissions.administrator:
        return 0
    return getattr(turn.interaction.channel, "slowmode_delay", 0) or 0
