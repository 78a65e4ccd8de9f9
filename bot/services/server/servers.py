"""A server's rules, as its moderators have set them."""

from dataclasses import dataclass, field
from typing import Literal

from bot.context import Context
from bot.services.messages import Caller
from engine.config import Boldness
from storage import choices

Replies = Literal["private", "public"]


@dataclass(frozen=True)
class Rules:
    moderator_role: int | None = None
    report_channel: int | None = None
    channels: list[int] = field(default_factory=list)  # where the bot answers; empty for everywhere
    replies: Replies = "private"
    post_edits: Literal["on", "off"] = "on"
    post_links: Literal["on", "off"] = "off"
    drafting: Literal["on", "off"] = "on"
    boldness: Boldness = "balanced"
    default_topics: dict[str, str] = field(default_factory=dict)  # by channel id
    off_limits: dict[str, str] = field(default_factory=dict)  # a topic's key, and its words
    uses: dict[str, str] = field(default_factory=dict)  # frame sets, by "server", "channel:ID" or "topic:KEY"
    disabled: dict[str, list[str]] = field(default_factory=dict)  # frames, by set

    def answers_in(self, caller: Caller) -> bool:
        return not self.channels or any(channel in self.channels for channel in channels_of(caller))

    def default_topic(self, caller: Caller) -> str | None:
        return next(filter(None, (self.default_topics.get(str(channel)) for channel in channels_of(caller))), None)


def channels_of(caller: Caller) -> list[int]:
    """The caller's channel, then the one that a thread inherits from."""
    return [channel for channel in (caller.channel_id, caller.parent_channel_id) if channel is not None]


def rules(context: Context, guild_id: int | None) -> Rules:
    if guild_id is None:
        return Rules()
    with context.database.read() as connection:
        found = choices.of_kinds(connection, guild_id, ("setting", "default-topic", "off-limits", "use", "disabled"))
    return Rules(
        **found["setting"],
        default_topics=found["default-topic"],
        off_limits=found["off-limits"],
        uses=found["use"],
        disabled=found["disabled"],
    )
