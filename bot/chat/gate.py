"""The one gate for whatever the bot says in public for a member.

Discord takes such a message for the bot's own, so slow mode, timeouts and AutoMod pass it by. `Turn` sends nothing to
a channel, and changes nothing there, that has not been through `Gate.passed`.
"""

import asyncio
import re
from collections.abc import Callable, Collection
from copy import deepcopy
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

import discord

from bot.chat import render
from bot.chat.host import Host
from bot.chat.render import Reply
from bot.services.messages import Caller
from bot.services.server import posts
from bot.services.server.servers import Rules
from bot.worker import jobs
from engine.errors import Refusal
from engine.guards.links import live_links

REPORT = "report"  # the action of the Report button
NO_LINK = "(link removed)"
_WORD = re.compile(r"(?<!\S)(?P<before>[(“\"]*+)(?P<word>\S*[^\s.,;:!?)”\"])")


@dataclass
class Gate:
    interaction: "discord.Interaction[Host]"
    caller: Caller
    rules: Rules
    is_moderator: bool
    _reserved: str | None = None  # the kind of wait that this turn has begun, and has posted nothing for

    def require_voice(self) -> None:
        permissions, member = self.interaction.permissions, self.interaction.user
        in_thread = self.caller.parent_channel_id is not None
        allowed = permissions.send_messages_in_threads if in_thread else permissions.send_messages
        timed_out = isinstance(member, discord.Member) and member.is_timed_out()
        if not (self.caller.guild_id is None or (allowed and not timed_out) or permissions.administrator):
            raise Refusal("You cannot send messages in this channel, so I cannot post here for you.")

    async def reserve(self, kind: str = "") -> None:
        """Begin the member's slow-mode wait. A command that must not act unless it may post calls this first."""
        self.require_voice()
        permissions = self.interaction.permissions
        delay = getattr(self.interaction.channel, "slowmode_delay", 0)
        if delay and self._reserved is None and not (permissions.bypass_slowmode or permissions.administrator):
            await asyncio.to_thread(posts.begin_wait, self.interaction.client.context, self.caller, kind, delay, _now())
            self._reserved = kind

    def spend(self) -> None:
        self._reserved = None

    async def give_back(self) -> None:
        """A turn that posted nothing starts no wait."""
        if (kind := self._reserved) is not None:
            self._reserved = None
            await asyncio.to_thread(posts.end_wait, self.interaction.client.context, self.caller, kind)

    async def passed(self, reply: Reply, replacing: discord.Message | None = None) -> Reply:
        """The reply as the channel may see it, or a refusal. As in Discord itself, slow mode holds up no edit."""
        self.require_voice()
        if reply.is_call or self.caller.guild_id is None:
            return reply
        if not replacing:
            await self.reserve(reply.wait)
        if reply.subject.is_typed and not self.takes_typed_text:
            raise Refusal("The moderators do not let me post members' own text. Send it as a message of your own.")
        if self.rules.off_limits:
            await self._require_allowed(reply)
        poster = (replacing and poster_of(replacing)) or self.interaction.user.id
        return _with_report(await self.unlinked(reply), poster)

    @property
    def takes_typed_text(self) -> bool:
        return self.rules.post_edits == "on" or self.is_moderator

    async def unlinked(self, reply: Reply) -> Reply:
        """Without the links that no moderator has allowed, by the setting or by taking their evidence into the pool."""
        if self.rules.post_links == "on":
            return reply
        vouched = await asyncio.to_thread(posts.vouched_links, self.interaction.client.context, self.caller)
        return _reworded(reply, lambda text: without_links(text, vouched))

    async def _require_allowed(self, reply: Reply) -> None:
        bodies = [reply.content, *(embed.description for embed in reply.embeds)]
        texts = [*(render.unescape(body) for body in bodies if body), *reply.subject.texts]
        texts += [upload.data.decode() for upload in reply.uploads if upload.name == render.OVERFLOW]
        arguments = jobs.POST_CHECK.pack(reply.subject.topic, texts)
        await self.interaction.client.worker.submit(jobs.POST_CHECK, self.caller, arguments)


def poster_of(message: discord.Message) -> int | None:
    """The member for whom the bot posted it. The button carries them, so that it works after their erasure."""
    ids = [getattr(item, "custom_id", "") or "" for row in message.components for item in getattr(row, "children", ())]
    return next((int(found[1]) for each in ids if (found := re.fullmatch(rf"r:{REPORT}:(\d+)", each))), None)


def without_links(text: str, vouched: Collection[str] = ()) -> str:
    """For plain text or markup."""

    def harmless(match: re.Match[str]) -> str:
        if all(link in vouched for link in live_links(_plain(match["word"]))):
            return match[0]
        return match["before"] + NO_LINK + "**" * (match["word"].count("**") % 2)  # bold must still open or close

    return _WORD.sub(harmless, text)


def _plain(markup: str) -> str:
    return markup.replace("\\", "").replace("**", "")


def _reworded(reply: Reply, change: Callable[[str], str]) -> Reply:
    """With every text that it holds changed, and still within Discord's limits."""

    def fitted(text: str | None, limit: int) -> str | None:
        return text and render.clip(change(text), limit)

    embeds = []
    for embed in reply.embeds:
        parts: Any = deepcopy(embed.to_dict())
        places = [(parts, "title", render.TITLE), (parts, "description", render.DESCRIPTION)]
        places += [(parts.get("author", {}), "name", render.TITLE), (parts.get("footer", {}), "text", render.FOOTER)]
        for field in parts.get("fields", ()):
            places += [(field, "name", render.TITLE), (field, "value", render.FIELD)]
        for holder, name, limit in places:
            if name in holder:
                holder[name] = fitted(holder[name], limit)
        embeds.append(discord.Embed.from_dict(parts))
    if (excess := sum(map(len, embeds)) - render.TOTAL) > 0:
        longest = max(embeds, key=lambda embed: len(embed.description or ""))
        longest.description = render.clip(longest.description or "", len(longest.description or "") - excess)
    uploads = [
        replace(
            upload,
            alt=fitted(upload.alt, render.FIELD),
            data=change(upload.data.decode()).encode() if upload.name.endswith(".txt") else upload.data,
        )
        for upload in reply.uploads
    ]
    return replace(reply, content=fitted(reply.content, render.CONTENT), embeds=embeds, uploads=uploads)


def _with_report(reply: Reply, poster: int) -> Reply:
    button: discord.ui.Button[Any] = discord.ui.Button(label="Report", custom_id=f"r:{REPORT}:{poster}")
    rows = [list(row) for row in reply.rows]
    if not rows or sum(item.width for item in rows[-1]) >= render.ROW:
        rows.append([])
    rows[-1].append(button)
    return replace(reply, rows=rows)


def _now() -> datetime:
    return discord.utils.utcnow().replace(tzinfo=None)
