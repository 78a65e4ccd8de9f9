"""The pieces of a chat message that are not its argument.

`prose` leaves all that a person would read, for the guards and the tagger. `blanked` also takes out the other
*asides*: quoted lines, code and emoji. Models that read the argument never see an aside, and rewrites keep each whole.
"""

import re

EMOJI = (
    r"(?:[\U0001F000-\U0001FAFF\u2190-\u21FF\u2300-\u23FF\u2600-\u27BF\u2B00-\u2BFF\u203C\u2049]|[0-9#*]\uFE0F?\u20E3)"
)
# What nobody reads as words.
MACHINE_TEXT = "|".join(
    [
        r"(?i:https?://|www\.)\S*[^\s.,;:!?)]",
        r"<a?:\w+:\d+>|<(?:@[!&]?|#|t:)[\w:-]+>",  # Discord's custom emoji, mentions and times
        r"(?<!\w):[A-Za-z_][\w+-]*:(?!\w)|(?<!\w)@\w+(?:\.\w+)*",  # emoji and mentions as they are typed
        r"<\|[^<>\s]*\|>|</?[A-Za-z]\w*>|\[/?(?:CLS|SEP|MASK|PAD|UNK|INST)\]",  # tags, and models' own markers
    ]
)
NOT_PROSE = re.compile(MACHINE_TEXT)
ASIDE = re.compile(
    "|".join(
        [
            r"^[ \t]*>+ [^\n]*\n(?=\s*\S)",  # a quoted line that the member then replies to
            r"(?s:```.+?```)|`[^`\n]+`",
            r"\[[^\[\]\n]*\]\(<?https?://[^\s)]+\)|\(https?://[^\s)]+\)",
            r"</?[^\s<>]+>",
            MACHINE_TEXT,
            rf"{EMOJI}(?:{EMOJI}|[\uFE0F\u200D\U000E0020-\U000E007F])*",
        ]
    ),
    re.MULTILINE,
)


def prose(text: str) -> str:
    """The text with spaces in place of links, mentions, custom emoji and model markers, so that offsets still hold."""
    return NOT_PROSE.sub(lambda match: " " * len(match[0]), text)


def asides(text: str) -> list[str]:
    return [match[0].strip() for match in ASIDE.finditer(text)]


def blanked(text: str) -> str:
    """The text with spaces in place of its asides, so that offsets still hold."""
    return ASIDE.sub(lambda match: " " * len(match[0]), text)


def punctuated(text: str) -> str:
    """As `blanked`, but an emoji or link between two words becomes the comma that it stands for in chat."""
    words = blanked(text)
    for match in ASIDE.finditer(text):
        between = _is_word_gap(words[: match.start()][::-1]) and _is_word_gap(words[match.end() :])
        if between and not match[0].startswith(("<", "@", "`", "[")):
            words = f"{words[: match.start()]},{words[match.start() + 1 :]}"
    return words


def plain(text: str) -> str:
    """The argument alone, on one line."""
    return " ".join(blanked(text).split())


def _is_word_gap(text: str) -> bool:
    """Whether the text begins with spaces and then a word."""
    return text.startswith(" ") and text.lstrip(" ")[:1].isalnum()
