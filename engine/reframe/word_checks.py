"""The checks that need no model. Each says whether new words are acceptable beside their sources."""

import re
from collections import Counter

from engine.text.asides import asides, plain

NUMBER = re.compile(
    r"\d[\d,.]*\d|\d|%|\b(?:two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|twenty|thirty|forty|fifty|"
    r"sixty|seventy|eighty|ninety|half|twice|percent|per cent|(?:hundred|thousand|million|billion|trillion)s?)\b",
    re.I,
)
NAME = re.compile(r"(?<![.!?] )(?<!^)\b(?!I\b)[A-Z][\w-]*")
QUOTATION = re.compile(r"[\"“][^\"”]*[\"”]?|(?<!\w)['‘][^'’]+['’](?!\w)")
EVIDENCE = re.compile(
    r"\b(?:stud(?:y|ies)|research(?:ers)?|experts?|scientists?|surveys?|polls?|statistics|evidence|data)\b"
    r"(?: \w+)? (?:show|suggest|say|prove|f[io]u?nd|agree|indicate)\w*"
    r"|according to|\bbeen (?:shown|proven|linked)|\bproven to",
    re.I,
)
MARKER = re.compile(r"[<>\[\]{}|*_`#@\\\ufffd]|https?:|\b(?:position|angle|idea|assistant):|\bas an ai\b", re.I)
UNFINISHED = re.compile(r"\b(?:an?|the|and|or|but|than|their|its|our|that|which)$|^of\b|\bthe (?:being|by|let)\b", re.I)
FUNCTION_WORD = re.compile(
    r"an?|the|of|to|and|in|is|are|be|its?|for|that|on|with|as|we|our|their|they|them|would|will|can|should|not|by|from|"
    r"or|at|have|has|more|than|this|people"
)


def words_of(text: str) -> list[str]:
    return re.findall(r"[\w'’]+", plain(text).lower())


def content_words(text: str) -> list[str]:
    return [word[:6] for word in words_of(text) if not FUNCTION_WORD.fullmatch(word)]


def invents_nothing(new: str, sources: str) -> bool:
    """No number, name, study or quotation that the member's text and the credited unit lack."""
    found = [match[0] for pattern in (NUMBER, NAME, QUOTATION, EVIDENCE) for match in pattern.finditer(new)]
    return all(re.search(rf"(?<!\w){re.escape(item)}(?!\w)", sources, re.I) for item in found)


def is_clean(new: str) -> bool:
    """Enough words, with no marker left over and no stutter."""
    words, content = words_of(new), content_words(new)
    pairs = list(zip(content, content[1:], strict=False))
    stutters = any(first == second for first, second in zip(words, words[1:], strict=False))
    repeats = len(set(pairs)) < len(pairs) or max(Counter(content).values(), default=0) > 2
    return len(words) >= 4 and not (UNFINISHED.search(new) or MARKER.search(new) or asides(new) or stutters or repeats)


def says_something_new(new: str, kept: str) -> bool:
    content = set(content_words(new))
    fresh = content - set(content_words(kept))
    return len(fresh) >= 2 and len(fresh) >= len(content) / 3


def keeps_markup_whole(original: str, draft: str) -> bool:
    """Every mention, link and emoji is still there, and no pair of marks has lost a half."""

    def halves(text: str) -> list[int]:
        words = plain(text)
        odd = [words.count(mark) % 2 for mark in ("**", "*", "||", "~~", '"')]
        return [*odd, words.count("(") - words.count(")"), words.count("“") - words.count("”")]

    whole = all(now in (0, before) for now, before in zip(halves(draft), halves(original), strict=True))
    return whole and all(aside in draft for aside in asides(original))


def keeps_the_claim(claims: list[str], draft: str) -> bool:
    """Each claim's words are there in order. A pronoun may have become its noun."""
    for claim in claims:
        remaining = iter(words_of(draft))
        claim = re.sub(r"(?i)for th(?:at|is) reason", "", claim)
        needed = [word for word in words_of(claim) if not re.fullmatch(r"it['’]?s?|them|they(?:['’]?re)?", word)]
        if not all(word in remaining for word in needed):
            return False
    return True
