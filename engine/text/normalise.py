"""A unit's text as it is stored, and when two texts are the same."""

import hashlib
import re

from engine.names import slug

# Colour codes, control characters, lone surrogates, zero-width spaces and direction overrides.
INVISIBLE = re.compile(
    "\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\ud800-\udfff\u200b\u202a-\u202e\u2066-\u2069\ufeff]"
)


def tidy(text: str) -> str:
    return " ".join(INVISIBLE.sub("", text).split())


def fingerprint(text: str) -> str:
    """Equal for texts that differ only in case, spacing and punctuation. It is the key of an imported unit."""
    return hashlib.blake2b(slug(text).encode(), digest_size=8).hexdigest()
