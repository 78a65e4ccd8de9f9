"""The link that adds the bot to a server, worked out without asking Discord."""

import base64

PERMISSIONS = 1 << 10 | 1 << 11 | 1 << 14 | 1 << 38  # View Channels, Send Messages, Embed Links, and in threads


def link(application_id: int) -> str:
    query = f"client_id={application_id}&scope=bot+applications.commands&permissions={PERMISSIONS}"
    return f"https://discord.com/oauth2/authorize?{query}"


def id_in(token: str) -> int | None:
    """A token opens with its bot's id in base64, and for all but the oldest bots that is the application's id."""
    try:
        digits = base64.urlsafe_b64decode(token.partition(".")[0] + "==")
    except ValueError:
        return None
    return int(digits) if digits.isdigit() and token.count(".") == 2 else None
