"""The least of Discord's objects that discord.py accepts."""

from typing import Any, NamedTuple

from scripts.loopback.contract import Json

APPLICATION_ID = "1"
JOINED = "2026-01-01T00:00:00+00:00"
SEND_MESSAGES = str(1 << 10 | 1 << 11)  # with View Channel
COMMAND, BUTTON, AUTOCOMPLETE = 2, 3, 4


class Member(NamedTuple):
    server: int
    user: int


def user(number: int) -> Json:
    return {"id": str(number), "username": f"user{number}", "discriminator": "0", "avatar": None}


BOT = user(1) | {"bot": True}
APPLICATION = {
    "id": APPLICATION_ID,
    "name": "Rostrum",
    "description": "",
    "icon": None,
    "owner": user(2),
    "verify_key": "",
    "bot_public": False,
    "bot_require_code_grant": False,
    "flags": 0,
}


def ready(gateway: str) -> Json:
    return {"user": BOT, "guilds": [], "session_id": "1", "resume_gateway_url": gateway, "application": APPLICATION}


def command(name: str, options: dict[str, Any], focused: str | None = None) -> Json:
    values = [
        {"name": option, "type": 4 if isinstance(value, int) else 3, "value": value, "focused": option == focused}
        for option, value in options.items()
    ]
    return {"id": "1", "name": name, "type": 1, "options": values}


def interaction(number: int, kind: int, member: Member, data: Json) -> Json:
    """Each server has one channel, which has the server's id."""
    server = str(member.server)
    return {
        "id": str(number),
        "token": str(number),
        "application_id": APPLICATION_ID,
        "type": kind,
        "version": 1,
        "data": data,
        "guild_id": server,
        "channel": {"id": server, "type": 0, "name": "debate", "position": 0},
        "member": {"user": user(member.user), "roles": [], "joined_at": JOINED, "flags": 0}
        | {"permissions": SEND_MESSAGES},
        "attachment_size_limit": 10 * 2**20,
    }


def message(number: int, body: Json) -> Json:
    return {
        "id": str(number),
        "channel_id": "1",
        "author": BOT,
        "type": 0,
        "timestamp": JOINED,
        "edited_timestamp": None,
        "flags": 64,  # private
        "content": body.get("content") or "",
        "embeds": body.get("embeds") or [],
        "components": body.get("components") or [],
    }
