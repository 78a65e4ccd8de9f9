"""The pieces of a chat message that are not its argument. Models never see them, and rewrites keep them whole."""

import re

EMOJI = (
    r"(?:[\U0001F000-\U0001FAFF\u2190-\u21FF\u2300-\u23FF\u2600-\u27BF\u2B00-\u2BFF\u203C\u2049]|[0-9#*]\uFE0F?\u20E3)"
)
ASIDE = re.compile(
    "|".join(
        [
            r"^[ \t]*>+ [^\n]*\n(?=\s*\S)",  # a quoted line that the member then replies to
            r"(?s:```.+?```)|`[^`\n]+`",
            r"\[[^\[\]\n]*\]\(<?https?://[^\s)]+\)",
            r"\(https?://[^\s)]+\)|(?:https?://|www\.)\S*[^\s.,;:!?)]",
            r"</?[^\s<>]+>",  # Discord's mentions and custom emoji, and models' own markers
            r"\[(?:CLS|SEP|MASK|PAD|UNK)\]",
            r"(?<!\w)@\w+(?:\.\w+)*",
            r"(?<!\w):[a-z][a-z0-9_]*:(?!\w)",
            rf"{EMOJI}(?:{EMOJI}|[\uFE0F\u200D\U000E0020-\U000E007F])*",
        ]
    ),
    re.MULTILINE,
)


def asides(text: str) -> list[str]:
    return [match[0].strip() for match in ASIDE.finditer(text)]


def blanked(text: str) -> str:
    """The text with spaces in place of its asides, so that offsets still hold."""
    return ASIDE.sub(lambda match: " " * len(match[0]), text)


def punctuated(text: str) -> str:
    """As `blanked`, but an emoji or link between two words becomes the comma that it stands for in chat."""
    words = blanked(text)
    for match in ASIDE.finditer(text):
        between = re.search(r"\w +$", words[: match.start()]) and re.match(r" +\w", words[match.end() :])
        if between and not match[0].startswith(("<", "@", "`", "[")):
            words = f"{words[: match.start()]},{words[match.start() + 1 :]}"
    return words


def plain(text: str) -> str:
    return " ".join(blanked(text).split())
