"""Which words exist, and which of them are names."""

import json
import re
from functools import cache, lru_cache

from engine.library import WEIGHTS

FILE = WEIGHTS / "spelling.json"
ENDINGS = ("s", "es", "d", "ed", "ing", "ly", "er", "ers", "ness", "less", "ation")
BEGINNINGS = ("un", "non", "over", "under", "re", "de", "mis", "multi", "anti")
BRITISH = re.compile(r"is(?=e[sd]?$|ing$|ation)|our(?=\w{0,4}$)")


@cache
def spellings() -> dict[str, str]:
    """Each known word in lower case, and how it is written inside a sentence."""
    return {word.lower(): word for word in json.loads(FILE.read_text("utf-8"))}


@lru_cache(maxsize=16384)
def is_known(word: str) -> bool:
    """Whether a lower-case word is listed, or is a regular form of one that is."""
    forms = {word, BRITISH.sub(lambda match: "iz" if match[0] == "is" else "or", word)}
    forms |= {form.removeprefix(beginning) for form in forms for beginning in BEGINNINGS if len(form) > 8}
    stems = {form.removesuffix(ending) for form in forms for ending in ENDINGS}
    stems |= {form[: -len(ending)] + "e" for form in forms for ending in ("ing", "ation") if form.endswith(ending)}
    return any(stem in spellings() for stem in forms | stems)
