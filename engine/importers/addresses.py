"""Web addresses in an imported file. They are shown, and never fetched."""

import re

LONGEST_LINK = 500
LINK = re.compile(r"https?://[\w-]+(?:\.[\w-]+)+(?::\d+)?(?:[/?#][^\s<>]*)?", re.IGNORECASE)


def as_link(text: str) -> str:
    """The web address that the text is, or ""."""
    link = f"https://{text}" if text.lower().startswith("www.") else text
    return link if len(link) <= LONGEST_LINK and LINK.fullmatch(link) else ""
