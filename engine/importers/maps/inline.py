"""Markdown inside one paragraph, which both kinds of map allow."""

import re
import string

from markdown_it import MarkdownIt

from engine.text.normalise import tidy

MARKUP = "\\*_`[]<>#@{}&"
TIMES = re.compile(r"(?<=[^\s\\*])\*+(?=\d)")  # as in "2*3", which Markdown would take for emphasis
_PARSER = MarkdownIt("commonmark", {"html": False})


def words_and_link(markup: str) -> tuple[str, str]:
    """The words that a reader sees, and the first link among them."""
    tokens = _PARSER.parseInline(TIMES.sub(lambda stars: "\\*" * len(stars[0]), markup))[0].children or []
    words = "".join(" " if token.type.endswith("break") else token.content for token in tokens)
    return tidy(words), next((str(token.attrs["href"]) for token in tokens if token.type == "link_open"), "")


def escaped(text: str, also: str = "") -> str:
    special = set(MARKUP + also) & set(string.punctuation)
    return "".join(f"\\{letter}" if letter in special else letter for letter in tidy(text))
