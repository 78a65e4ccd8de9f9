"""Finding the web addresses and invitations that a text has and its sources lack."""

import re
import unicodedata

# A scheme, a host with a path as in discord.gg/name, or a bare host that a reader would take for an address.
_ADDRESS = re.compile(
    r"://\S+|(?<![\w-])(?:[a-z]+://\S+|www\.\S+|(?:[\w-]+\.){1,8}(?:[a-z]{2,}/\S+|(?:com|net|org|gg|io|xyz)\b))"
)
# Of those, the ones that can be pressed or that invite. A bare host, as in "Amazon.com", is only a name.
_LIVE = re.compile(r"/.|^www\.")


def live_links(text: str) -> list[str]:
    """Each without its scheme, so that two spellings of one address are equal."""
    return [_bare(link) for link in _links(text) if _LIVE.search(link)]


def new_links(text: str, *sources: str) -> list[str]:
    known = {_bare(link) for source in sources for link in _links(source)}
    return [link for link in _links(text) if _bare(link) not in known]


def _links(text: str) -> list[str]:
    visible = "".join(letter for letter in unicodedata.normalize("NFKC", text) if unicodedata.category(letter) != "Cf")
    return [link.rstrip(".,;:!?)]>\"'*_~|") for link in _ADDRESS.findall(visible.lower())]


def _bare(link: str) -> str:
    return link.split("://", 1)[-1].removeprefix("www.").rstrip("/")
