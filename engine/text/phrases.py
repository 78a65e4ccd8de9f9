"""Looking for any of a list of words or phrases."""

import re
from collections.abc import Iterable, Mapping


class Phrases:
    """Given as a list, or separated by commas. They match whole words in any case, and "*" stands for any letters."""

    def __init__(self, listing: str | Iterable[str]) -> None:
        listing = listing.split(",") if isinstance(listing, str) else listing
        phrases = sorted((" ".join(phrase.split()) for phrase in listing), key=len, reverse=True)
        choices = "|".join(map(re.escape, phrases)).replace(r"\*", r"\w*").replace("'", "['’]")
        self._pattern = re.compile(rf"(?<!\w)(?:{choices})(?!\w)", re.IGNORECASE)

    def replaced(self, text: str, replacements: Mapping[str, str]) -> str:
        """The text with each phrase swapped for what `replacements` has under its lower case."""
        return self._pattern.sub(lambda found: replacements.get(found[0].lower(), found[0]), text)

    def within(self, text: str) -> bool:
        return self.find(text) is not None

    def find(self, text: str) -> tuple[int, int] | None:
        """Where the first of them starts and ends."""
        found = self._pattern.search(text)
        return found.span() if found else None

    def opening(self, text: str) -> str:
        """The phrase that the text starts with, as it stands there, or ""."""
        found = self._pattern.match(text)
        return found[0] if found else ""
