"""The text in a file that a member sends, such as the message.txt that Discord makes of a long message."""

import asyncio
from collections.abc import Sequence
from pathlib import PurePath

import discord

from engine.errors import Refusal
from engine.guards.length import LONGEST_SPEECH
from engine.importers.formats import decoded
from engine.names import quoted

SUFFIXES = (".txt", ".md", ".markdown", ".text", "")
MOST_BYTES = 4 * LONGEST_SPEECH + 4  # no encoding takes more


def texts_among(attachments: Sequence[discord.Attachment]) -> list[discord.Attachment]:
    return [file for file in attachments if PurePath(file.filename).suffix.lower() in SUFFIXES]


async def text_of(file: discord.Attachment) -> str:
    name = quoted(file.filename)
    not_text = Refusal(f"{name} is not plain text. Save it as a .txt file, or paste its words.")
    if not texts_among([file]):
        raise not_text
    if file.size > MOST_BYTES:
        raise Refusal(f"{name} is too long: the limit is {LONGEST_SPEECH:,} characters. Send it in parts.")
    try:
        text = await asyncio.to_thread(decoded, await file.read())
    except discord.HTTPException:
        raise Refusal(f"Discord did not give me {name}. Send it again.") from None
    if "\0" in text:
        raise not_text
    return text.replace("\r\n", "\n").strip()
