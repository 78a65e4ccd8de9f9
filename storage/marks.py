"""Recognising a member again without storing their id."""

import hashlib


def mark(*parts: object) -> str:
    return hashlib.blake2b(" ".join(map(str, parts)).encode(), digest_size=16).hexdigest()
