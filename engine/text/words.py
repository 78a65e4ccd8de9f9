"""The words of a text."""

import re

WORD = re.compile(r"\w+(?:['’]\w+)*|[^\w\s]")


def word_offsets(text: str) -> list[tuple[int, int]]:
    return [match.span() for match in WORD.finditer(text)]


def words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+(?:'[^\W_]+)*", text.casefold().replace("’", "'"))
