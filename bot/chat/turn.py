"""One interaction, from its first response to its last: permission, the queue, and the one error path."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial, wraps
from typing import Any, Concatenate, Literal, ParamSpec, TypeAlias, TypeVar

import aiohttp
import discord

from bot import faults
from bot.chat import render
from bot.chat.gate import Gate
from bot.chat.host import Host
from bot.chat.render import Reply
from bot.context import Context
from bot.services.messages import Caller
from bot.services.server import servers
from bot.worker.job import Job
from engine.errors import Refusal

Interaction: TypeAlias = "discord.Interaction[Host]"
Arguments = ParamSpec("Arguments")
Value = TypeVar("Value")

# "new" answers in a new private message, "update" in the pressed one, and "modal" leaves the first response open.
Opening = Literal["new", "update", "modal"]
# "member" keeps to the channels that the moderators allow, and "anyone" works everywhere.
Access = Literal["anyone", "member", "moderator"]

# `guild_only` is not enough: discord.py would merge the tree's contexts back in.
IN_SERVERS = discord.app_commands.AppCommandContext(guild=True, dm_channel=False, private_channel=False)
TOKEN_MARGIN = 30  # seconds kept back for sending the answer
TOKEN_GONE = {10015, 10062, 50027}
ALREADY_ACKNOWLEDGED = 40060
CANCEL = "cancel"  # the action of the button under a job's progress

log = logging.getLogger(__name__)


class Turn:
    def __init__(self, interaction: Interaction) -> None:
        self.interaction = interaction
        self.bot = interaction.client
        self.caller = caller_of(interaction)
        self.rules = servers.Rules()
        self.typed = ""  # what a modal held, which is handed back if it is refused
        self._deferred = False
        self._updating = False
        self._noticed = False
        self._answered = False

    @property
    def is_manager(self) -> bool:
        permissions = self.interaction.permissions
        return self.caller.guild_id is not None and (permissions.manage_guild or permissions.administrator)

    @property
    def is_moderator(self) -> bool:
        member, role = self.interaction.user, self.rules.moderator_role
        return self.is_manager or bool(role and isinstance(member, discord.Member) and member.get_role(role))

    @cached_property
    def gate(self) -> Gate:
        return Gate(self.interaction, self.caller, self.rules, self.is_moderator)

    @property
    def is_on_public_message(self) -> bool:
        return self.interaction.message is not None and not self.interaction.message.flags.ephemeral

    @property
    def is_in_public(self) -> bool:
        """Whether `show` and `notify` write in a message that the whole channel sees."""
        return self._updating and self.is_on_public_message

    async def run(self, handler: Callable[["Turn"], Awaitable[None]], opening: Opening, access: Access) -> None:
        finished = asyncio.get_running_loop().create_future()
        self.bot.unfinished.add(finished)
        try:
            await self._open(opening, access)
            await handler(self)
        except Exception as error:
            await self.fail(error)
        finally:
            if self._updating and self._noticed and not self._answered:
                await self._take_notice_down()
            with suppress(Refusal):  # the database is away, and the member has been told
                await self.gate.give_back()
            self.bot.unfinished.remove(finished)
            finished.set_result(None)

    async def call(
        self,
        service: Callable[Concatenate[Context, Caller, Arguments], Value],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Value:
        """Run a service that uses no model, off the event loop."""
        return await asyncio.to_thread(service, self.bot.context, self.caller, *args, **kwargs)

    async def job(self, job: Job[Arguments, Value], /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Value:
        """Run model work on the worker, telling the member their place in the queue and then its progress."""
        patience = (self.interaction.expires_at - discord.utils.utcnow()).total_seconds() - TOKEN_MARGIN
        notify = None if job.quiet else partial(self.notify, cancellable=True)
        arguments, key = job.pack(*args, **kwargs), self.interaction.id
        result: Value = await self.bot.worker.submit(job, self.caller, arguments, patience, notify, key)
        return result

    def later(self, job: Job[Arguments, Any], /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> None:
        """Leave model work to be done when no member is waiting. Nobody hears its result."""
        self.bot.worker.later(job, self.caller, job.pack(*args, **kwargs))

    async def defer(self) -> None:
        try:
            await _retried(lambda: self.interaction.response.defer(ephemeral=True, thinking=not self._updating))
        except discord.HTTPException as error:
            if error.code != ALREADY_ACKNOWLEDGED:  # an earlier try arrived, and only its receipt was lost
                raise
        self._deferred = True

    async def show(self, reply: Reply) -> None:
        """In private, or in the pressed message. If that is public and the gate refuses, the member alone sees it."""
        if self.is_in_public:
            try:
                reply = await self.gate.passed(reply, self.interaction.message)
            except Refusal as refusal:
                await self.whisper(_kept_private(reply, refusal))
                return
        if self._deferred or self.interaction.response.is_done():
            await _retried(lambda: self.interaction.edit_original_response(**reply.to_edit()))
        else:
            await self.interaction.response.send_message(**reply.to_send(), ephemeral=True)
        self._answered = True

    async def whisper(self, reply: Reply) -> None:
        """In a private message of its own, after the first answer."""
        await self.interaction.followup.send(**reply.to_send(), ephemeral=True)

    async def send_files(self, message: str, *uploads: render.Upload) -> None:
        """Files past the server's upload limit are sent as one zip file."""
        limit = self.interaction.filesize_limit
        if sum(len(upload.data) for upload in uploads) > limit:
            uploads = (await asyncio.to_thread(render.zipped, uploads),)
            if len(uploads[0].data) > limit:
                raise Refusal("The file is larger than Discord lets me send here. Ask the bot's operator for it.")
        await self.show(render.notice(message).with_uploads(*uploads))

    async def announce(self, reply: Reply) -> discord.WebhookMessage:
        """Say it to the whole channel, or refuse. The turn began in private, so that a refusal stays private."""
        return await self._post(await self.gate.passed(reply))

    async def publish(self, reply: Reply, in_private: Reply | None = None) -> discord.WebhookMessage | None:
        """As `announce`, but what the gate refuses is shown to the member alone, with the reason."""
        try:
            passed = await self.gate.passed(reply)
        except Refusal as refusal:
            await (self.whisper if self._updating else self.show)(_kept_private(in_private or reply, refusal))
            return None
        return await self._post(passed)

    async def revise(self, message: discord.WebhookMessage | None, reply: Reply) -> None:
        """Bring what `publish` showed up to date."""
        if message:
            await message.edit(**(await self.gate.passed(reply, message)).to_edit())
        else:
            await (self.whisper if self._updating else self.show)(reply)

    async def _post(self, passed: Reply) -> discord.WebhookMessage:
        if not self._updating:
            # A follow-up to a message that is still "thinking" would only replace it, and stay private.
            await self.show(render.notice("This goes to the whole channel."))
        message: discord.WebhookMessage = await self.interaction.followup.send(**passed.to_send(), wait=True)
        self.gate.spend()
        return message

    async def ask(self, modal: discord.ui.Modal) -> None:
        await self.interaction.response.send_modal(modal)

    def require_voice(self) -> None:
        self.gate.require_voice()

    async def fail(self, error: Exception) -> None:
        if isinstance(error, discord.HTTPException) and error.code in TOKEN_GONE:
            log.warning("An interaction expired before it was answered")
            return
        if isinstance(error, Refusal):
            message = str(error)
        elif isinstance(error, aiohttp.ClientError) or (
            isinstance(error, discord.HTTPException) and error.status >= 429
        ):
            message = "Discord did not take my answer. Try again, or look in /history if you asked for a result."
        else:
            message = faults.report(error, "an interaction")
        reply = render.notice(f"{message}\n\nYou wrote:\n{self.typed}" if self.typed else message)
        try:
            if self._updating or self._answered:
                await self.whisper(reply)
            else:
                await self.show(reply)
        except discord.HTTPException as second:
            log.warning("Discord refused an error message (HTTP %s, code %s)", second.status, second.code)
        except aiohttp.ClientError as second:
            log.warning("An error message did not reach Discord (%s)", type(second).__name__)

    async def _open(self, opening: Opening, access: Access) -> None:
        if opening != "modal":
            self._updating = opening == "update" and self.interaction.message is not None
            with self.bot.rush.acknowledging():
                await self.defer()
            await self.bot.rush.over()
        self.rules = await asyncio.to_thread(servers.rules, self.bot.context, self.caller.guild_id)
        if access == "moderator" and not self.is_moderator:
            raise Refusal("Only a server's moderators can do that: it takes Manage Server, or the moderator role.")
        if access == "member" and not self.rules.answers_in(self.caller):
            seen = self._open_channels()
            advice = f"Try {', '.join(seen[:5])}." if seen else "Ask one of them where I do."
            raise Refusal(f"This server's moderators have asked me not to answer in this channel. {advice}")

    def _open_channels(self) -> list[str]:
        member = self.interaction.user
        if not isinstance(member, discord.Member):
            return []
        listed = filter(None, map(member.guild.get_channel, self.rules.channels))
        return [f"#{channel.name}" for channel in listed if channel.permissions_for(member).view_channel]

    async def notify(self, status: str, cancellable: bool = False) -> None:
        self._noticed = True
        if self.is_in_public:  # it may hold text as it is written, which has not been through the gate
            status = "I am working on that."
        parts: dict[str, Any] = {"content": render.split(render.escape(status), render.CONTENT)[-1]}
        if cancellable and not self._answered:
            view = discord.ui.View(timeout=None)
            view.add_item(discord.ui.Button(label="Cancel", custom_id=f"r:{CANCEL}:{self.interaction.id}"))
            parts["view"] = _unwatched(view)
        with suppress(discord.HTTPException, aiohttp.ClientError):  # the job is worth more than its progress
            await self.interaction.edit_original_response(**parts)

    async def _take_notice_down(self) -> None:
        """Put the pressed message back as it was."""
        if message := self.interaction.message:
            view = _unwatched(discord.ui.View.from_message(message, timeout=None))
            with suppress(discord.HTTPException, aiohttp.ClientError):
                await self.interaction.edit_original_response(content=message.content or None, view=view)


def _kept_private(reply: Reply, refusal: Refusal) -> Reply:
    why = f"Only you see this. {render.escape(str(refusal))}"
    return replace(reply, content=render.clip(f"{why}\n{reply.content or ''}".strip(), render.CONTENT))


def _unwatched(view: Any) -> Any:
    """discord.py keeps no view that has stopped, so its buttons are routed by their ids, like all the others."""
    view.stop()
    return view


async def _retried(request: Callable[[], Awaitable[object]]) -> None:
    """For a request that does no harm twice. discord.py repeats one after a 429 or 5xx, but not a broken connection."""
    try:
        await request()
    except aiohttp.ClientConnectionError:
        await request()


def caller_of(interaction: Interaction) -> Caller:
    return Caller(
        user_id=interaction.user.id,
        guild_id=interaction.guild_id,
        channel_id=interaction.channel_id,
        parent_channel_id=getattr(interaction.channel, "parent_id", None),
    )


def command(
    opening: Opening = "new", access: Access = "member"
) -> Callable[
    [Callable[Concatenate[Turn, Arguments], Awaitable[None]]],
    Callable[Concatenate[Interaction, Arguments], Coroutine[Any, Any, None]],
]:
    """Make a command's callback of a function that takes a Turn."""

    def decorate(
        handler: Callable[Concatenate[Turn, Arguments], Awaitable[None]],
    ) -> Callable[Concatenate[Interaction, Arguments], Coroutine[Any, Any, None]]:
        @wraps(handler)
        async def callback(interaction: Interaction, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> None:
            await Turn(interaction).run(lambda turn: handler(turn, *args, **kwargs), opening, access)

        return callback

    return decorate
