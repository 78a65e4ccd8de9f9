"""The message menus: Reframe, Show frames, Rebut and Critique. Add to debate is the last that discord.py allows."""

from typing import Any

import discord
from discord import app_commands

from bot.chat import attached, controls, gate, mentions, reports, results
from bot.chat.controls import action
from bot.chat.turn import Interaction, Turn
from bot.services.assist import scope
from bot.services.assist.follow_ups import FollowUp
from bot.services.assist.sessions import Origin
from bot.worker import jobs
from engine.argument.replies import points_back
from engine.errors import Refusal
from engine.guards import length
from engine.text.markup import plain


async def words_of(turn: Turn, message: discord.Message) -> tuple[str, int]:
    """A message's text, with that of its files, and whose it is. What the bot posted for a member is that member's."""
    text, author = _said(turn, message)
    if filed := [mentions.named(turn.interaction, await attached.text_of(file)) for file in _files(message)]:
        is_overflow = message.author == turn.bot.user  # its file holds the whole of what its card cut short
        text = "\n\n".join(filter(None, filed if is_overflow else [text, *filed]))
    if not text:
        raise Refusal("That message has no words that I can read. Choose one that makes an argument.")
    return text, author


def _files(message: discord.Message) -> list[discord.Attachment]:
    forwarded = (file for snapshot in message.message_snapshots for file in snapshot.attachments)
    return attached.texts_among([*message.attachments, *forwarded])


def _said(turn: Turn, message: discord.Message) -> tuple[str, int]:
    if message.author == turn.bot.user and (poster := gate.poster_of(message)):
        return reports.text_of(message), poster
    # Discord does not say who wrote a forwarded message, so it counts as the words of the member who forwarded it.
    text = "\n".join(filter(None, (_text_of(message), *map(_text_of, message.message_snapshots))))
    return mentions.named(turn.interaction, text), message.author.id


def _text_of(message: discord.Message | discord.MessageSnapshot) -> str:
    """Its embeds count only if it has no words of its own, since most are previews of its links."""
    if any(map(str.isalnum, plain(message.content))):
        return message.content
    parts = (
        part
        for embed in message.embeds
        for part in (embed.title, embed.description, *(field.value for field in embed.fields))
    )
    return "\n".join(filter(None, parts)).strip() or message.content.strip()


def _answered(turn: Turn, message: discord.Message) -> tuple[str, int] | None:
    """The message that this one replies to, if Discord gave its text and that says what it is about."""
    earlier = message.reference.resolved if message.reference and _is_reply(message) else None
    if not isinstance(earlier, discord.Message):
        return None
    text, author = _said(turn, earlier)
    return None if points_back(text) else (text[: length.MAX_CHARACTERS], author)


def _is_reply(message: discord.Message) -> bool:
    return message.type is discord.MessageType.reply


def _origin(turn: Turn, author: int, motion_author: int | None = None) -> Origin:
    if author == turn.caller.user_id:
        return Origin(motion_author_id=motion_author, state={"own_message": True})
    return Origin(author_id=author, motion_author_id=motion_author, state={"borrowed": True})


async def _work_on(turn: Turn, name: str, message: discord.Message) -> None:
    text, author = await words_of(turn, message)
    length.checked(text, length.longest_for(name))
    if name == "critique" and author != turn.caller.user_id:
        raise Refusal("Critique is for your own arguments. To answer another member's, use Rebut.")
    request: dict[str, Any] = {"text": text}
    motion_author = None
    if name != "frames" and len(text) <= length.MAX_CHARACTERS and (answered := _answered(turn, message)):
        placed = await turn.job(jobs.REPLY, text, answered[0])
        request |= {"topic": placed.topic, "side": placed.side}
        motion_author = answered[1] if placed.quotes_earlier and answered[1] != turn.caller.user_id else None
    await results.answer(turn, FollowUp(name, request, _origin(turn, author, motion_author)))


def _lacks_context(turn: Turn, message: discord.Message) -> bool:
    text, _ = _said(turn, message)
    is_short_reply = bool(text) and _is_reply(message) and not _files(message)
    return is_short_reply and points_back(text) and not _answered(turn, message)


async def _ask_for_motion(turn: Turn, name: str, message: discord.Message) -> None:
    """The form carries the text, since the bot cannot fetch the message again."""
    if await turn.call(scope.shared_topics):
        await turn.defer()
        await _work_on(turn, name, message)
        return
    text, author = _said(turn, message)
    inputs = [
        controls.text_input("topic", "The motion (I cannot read what it answers)", scope.LONGEST_MOTION, lines=False),
        controls.text_input("text", "The reply", length.MAX_CHARACTERS, text),
    ]
    await turn.ask(motion_given.modal("What is that reply about?", inputs, name, author))


@action("motion-given")
async def motion_given(turn: Turn, name: str, author: str, topic: str, text: str) -> None:
    await results.answer(turn, FollowUp(name, {"text": text, "topic": topic}, _origin(turn, int(author))))


def _menu(label: str, name: str) -> app_commands.ContextMenu:
    @app_commands.context_menu(name=label)
    async def menu(interaction: Interaction, message: discord.Message) -> None:
        turn = Turn(interaction)
        # A form has to be the first response, so this is settled before anything is deferred.
        if name in ("reframe", "rebut") and _lacks_context(turn, message):
            await turn.run(lambda turn: _ask_for_motion(turn, name, message), "modal", "member")
        else:
            await turn.run(lambda turn: _work_on(turn, name, message), "new", "member")

    return menu


COMMANDS: list[Any] = [
    _menu("Reframe", "reframe"),
    _menu("Show frames", "frames"),
    _menu("Rebut", "rebut"),
    _menu("Critique", "critique"),
]
