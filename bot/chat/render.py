"""The one place that knows Discord's markup and limits."""

import io
import re
import zipfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Any

import discord

CONTENT, TITLE, DESCRIPTION, FIELD, FIELDS, FOOTER, TOTAL = 2000, 256, 4096, 1024, 25, 300, 6000
CHOICE, CHOICES, LABEL, INPUT, ROW = 100, 25, 80, 4000, 5
COLOUR = discord.Colour(0x3B6EA8)
OVERFLOW = "rostrum.txt"

_LINK = r"https?://[^\s<>\[\]*|`\\@\"]*[^\s<>\[\]*|`\\@\".,;:!?)'_~]"
MENTION = r"<(?:@[!&]?|#)(?P<id>\d{15,20})>"
_DRAWN = rf"<a?:\w+:\d+>|<t:\d{{9,11}}(?::\w)?>|{MENTION}"
_LIST_MARK = r"^[ \t]*(?:\d+\.(?=\s)|[-+])"
_MARKUP = re.compile(
    rf"<?(?P<link>{_LINK})>?|(?P<drawn>{_DRAWN})|{_LIST_MARK}|[\\*_~|`\[\]<>#@]",
    re.MULTILINE,
)
_OURS = re.compile(rf"\\(?P<escaped>.)|<(?P<link>{_LINK})>|\*\*| `[^`]*`")

Field = tuple[str, str]


@dataclass(frozen=True)
class Upload:
    name: str
    data: bytes
    alt: str | None = None


@dataclass(frozen=True)
class Subject:
    """What the gate cannot read in a message's body."""

    topic: str = ""
    texts: Sequence[str] = ()  # members' words that it shows in fields or in a picture
    is_typed: bool = False  # whether it holds a member's own text that AutoMod has not read


@dataclass(frozen=True)
class Reply:
    """A message within Discord's limits."""

    content: str | None = None
    embeds: Sequence[discord.Embed] = ()
    rows: Sequence[Sequence[discord.ui.Item[Any]]] = ()
    uploads: Sequence[Upload] = ()
    subject: Subject = Subject()
    is_call: bool = False  # the clock's, which is the bot's own and holds no member's words
    wait: str = ""  # names a slow-mode wait of its own, for what must not be held up by the member's last post

    def about(self, topic: str, *texts: str, is_typed: bool = False) -> "Reply":
        return replace(self, subject=Subject(topic, texts, is_typed))

    def with_buttons(self, *rows: Iterable[discord.ui.Item[Any] | None]) -> "Reply":
        kept = [[item for item in row if item] for row in rows]
        return replace(self, rows=[row for row in kept if row])

    def with_uploads(self, *uploads: Upload) -> "Reply":
        return replace(self, uploads=[*self.uploads, *uploads])

    def to_send(self) -> dict[str, Any]:
        parts = self.to_edit()
        parts["files"] = parts.pop("attachments")
        return {name: part for name, part in parts.items() if part}

    def to_edit(self) -> dict[str, Any]:
        """Every part is named, so that nothing of the old message remains."""
        view = discord.ui.View(timeout=None)
        for number, row in enumerate(self.rows):
            for item in row:
                item.row = number
                view.add_item(item)
        view.stop()  # discord.py keeps no view that has stopped, so every button is routed by its id
        files = [discord.File(io.BytesIO(file.data), file.name, description=file.alt) for file in self.uploads]
        return {
            "content": self.content,
            "embeds": list(self.embeds),
            "view": view if self.rows else None,
            "attachments": files,
        }


def escape(text: str) -> str:
    """Text that Discord shows as it is. Links stay clickable, and it still draws emoji, times and mentions."""

    def harmless(match: re.Match[str]) -> str:
        if match["link"]:
            return f"<{match['link']}>"
        return match["drawn"] or f"{match[0][:-1]}\\{match[0][-1]}"

    return _MARKUP.sub(harmless, text)


def unescape(markup: str) -> str:
    """The plain text of something that `escape` or `marked` made."""
    return _OURS.sub(lambda match: match["escaped"] or match["link"] or "", markup)


def marked(text: str, spans: Iterable[tuple[int, int, str]]) -> str:
    """The text with each span in bold, followed by its label if it has one."""
    whole = [match.span() for match in _MARKUP.finditer(text) if match["link"] or match["drawn"]]
    parts, done = [], 0
    for start, end, label in sorted(spans):
        start = max(done, next((first for first, last in whole if first < start < last), start))
        end = next((last for first, last in whole if first < end < last), end)
        if words := text[start:end].strip():
            start = text.index(words, start)
            parts += [escape(text[done:start]), f"**{escape(words)}**", f" `{label}`" if label else ""]
            done = start + len(words)
    return "".join(parts).replace("****", "") + escape(text[done:])


def clip(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1].rstrip("\\ ") + "…"


def brief(text: str, limit: int) -> str:
    """The start of someone's text, on one line."""
    return escape(clip(" ".join(text.split()), limit))


def names(items: Iterable[str], none: str = "none") -> str:
    return escape(", ".join(items)) or none


def ago(moment: datetime) -> str:
    return discord.utils.format_dt(moment.replace(tzinfo=UTC), "R")


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def notice(text: str) -> Reply:
    """Plain words, which may quote a member."""
    markup = escape(text)
    return Reply(markup) if len(markup) <= CONTENT else card("", markup)


def card(
    title: str, body: str = "", fields: Iterable[Field] = (), *, footer: str = "", author: str = "", image: str = ""
) -> Reply:
    """An embed of escaped markup. Empty fields are left out, and what does not fit goes into an attached file."""
    fields = [(clip(name, TITLE), value) for name, value in fields if value]
    first = discord.Embed(title=clip(title, TITLE) or None, colour=COLOUR)
    if author:
        first.set_author(name=clip(author, TITLE))
    room = TOTAL - len(first) - FOOTER
    first.description, *rest = split(clip(body, room), DESCRIPTION) or [""]
    embeds = [first, *(discord.Embed(description=part, colour=COLOUR) for part in rest)]
    room -= len(body)
    for name, value in fields:
        for number, part in enumerate(split(value, FIELD)):
            heading = "\u200b" if number else name
            room -= len(heading) + len(part)
            if len(embeds[-1].fields) == FIELDS:
                room = -1
            if room >= 0:
                embeds[-1].add_field(name=heading, value=part, inline=False)
    uploads = []
    if room < 0:
        whole = "\n\n".join([title, body, *(f"{name}\n{value}" for name, value in fields)])
        uploads.append(Upload(OVERFLOW, unescape(whole).strip().encode()))
        footer = f"Too long for one message: all of it is in {OVERFLOW}. {footer}"
    if footer:
        embeds[-1].set_footer(text=clip(footer.strip(), FOOTER))
    if image:
        embeds[-1].set_image(url=f"attachment://{image}")
    return Reply(embeds=embeds, uploads=uploads)


def choices(options: Iterable[tuple[str, str]]) -> list[discord.app_commands.Choice[str]]:
    """Autocomplete results from labels and values."""
    usable = [(label, value) for label, value in options if 0 < len(value) <= CHOICE]
    return [discord.app_commands.Choice(name=clip(label, CHOICE), value=value) for label, value in usable[:CHOICES]]


def zipped(uploads: Iterable[Upload]) -> Upload:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for upload in uploads:
            archive.writestr(upload.name, upload.data)
    return Upload("rostrum.zip", packed.getvalue())


def split(markup: str, limit: int) -> list[str]:
    """Parts that end at a line or a word where possible."""
    parts = []
    while len(markup) > limit:
        head = markup[:limit]
        cut = next((at for gap in "\n " if (at := head.rfind(gap)) > limit // 2), limit - head.endswith("\\"))
        parts.append(markup[:cut])
        markup = markup[cut:].lstrip()
    return [part for part in (*parts, markup) if part.strip()]
