"""Threats and personal attacks."""

import re

ABUSE = re.compile(r"\b(kill yourself|kys|i will kill you|you(?:'re| are) an? (idiot|moron))\b", re.IGNORECASE)


def is_abusive(text: str) -> bool:
    return bool(ABUSE.search(text))
