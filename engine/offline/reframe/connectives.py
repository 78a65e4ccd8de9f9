"""The words that join clauses or merely pad them. They are moved or dropped when a clause beside them is cut."""

import re
from functools import cache

Phrases = tuple[str, ...]


def _phrases(listed: str) -> Phrases:
    return tuple(phrase.strip() for phrase in listed.split("|"))


BECAUSE = _phrases("because|becuase|becasue|bc|b/c|bcs|bcoz|cuz|cos|coz|cus|cause|since|as|given that|seeing as|when")
BECAUSE_OF = _phrases("because of|bc of|cuz of|cos of|due to|thanks to|on account of")
THEREFORE = _phrases("so|therefore|thus|hence|which is why|that is why|this is why|that's why|for that reason")
ALSO = _phrases("and|plus|also|besides|moreover|furthermore|on top of that|what's more|not to mention")
BUT = _phrases("but|yet|however|still|though")
FILLERS = _phrases(
    """lol|lmao|tbh|ngl|imo|imho|fr|smh|btw|honestly|frankly|seriously|yeah|yes,|yep|no,|nah|ok|okay|bro|bruh|dude|
    mate|well,|look,|anyway|i mean|sorry|come on|in my view|in my opinion|period|full stop"""
)
LINKS = (*BECAUSE, *BECAUSE_OF, *THEREFORE, *ALSO)
# A clause or sentence that opens with one of these needs the one before it.
POINTING_BACK = _phrases("this|that|those|these|which|then|such|meaning|making|leaving")
PRONOUNS = _phrases("it|its|they|their|he|his|she|her|doing so")
MARKS = " \t\r\n,;:.!?…—–-"


def find(phrases: Phrases, text: str, start: int = 0, end: int | None = None) -> re.Match[str] | None:
    return _pattern(phrases).search(text, start, len(text) if end is None else end)


def opens(phrases: Phrases, text: str) -> bool:
    return bool(_pattern(phrases).match(text))


def closing(phrases: Phrases, text: str) -> re.Match[str] | None:
    """The phrase that ends the text, but for punctuation."""
    found = [match for match in _pattern(phrases).finditer(text) if not text[match.end() :].strip(MARKS)]
    return found[0] if found else None


def without(phrases: Phrases, text: str) -> str:
    while found := find(phrases, text):
        text = text[: found.start()] + text[found.end() :].lstrip(" ,")
    return text


def skip(phrases: Phrases, text: str, start: int, end: int) -> int:
    """The offset of the first word from `start` that is none of the phrases."""
    while True:
        start = end - len(text[start:end].lstrip(MARKS))
        if not (found := _pattern(phrases).match(text, start, end)):
            return start
        start = found.end()


@cache
def _pattern(phrases: Phrases) -> re.Pattern[str]:
    longest_first = (re.escape(phrase).replace("'", "['’]?") for phrase in sorted(phrases, key=len, reverse=True))
    return re.compile(rf"(?<![\w'’-])(?:{'|'.join(longest_first)})(?![\w-])", re.I)
