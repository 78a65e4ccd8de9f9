"""Which entries are fit for the pool. People's own files get the benefit of the doubt, and crowd text does not."""

import re

from engine.guards.abuse import is_abusive
from engine.importers.entries import Entry
from engine.motions import imported
from engine.text.phrases import Phrases
from engine.text.words import content_words, words
from engine.values import other_side

FRAGMENT = "a fragment"
GARBLED = "garbled or misspelt"
DEPENDENT = "does not stand alone"
DOUBTFUL = "doubtful stance"
LOW_QUALITY = "low quality"
ABUSE = "abuse"
NOT_ENGLISH = "not English"

LOWEST_QUALITY = 0.5
LOWEST_CROWD_QUALITY = 0.7
LOWEST_AGREEMENT = 0.8
FEWEST_WORDS = 3
FEWEST_CROWD_WORDS = 6
FEWEST_NEW_WORDS = 2

UNFINISHED = re.compile(r"(?:\b(?:[Tt]he|an?|and|or|but|because|which|their|its|our)|[,(])\W*(?<![.!?\"”')])$")
CUT_OFF = re.compile(r"\b(?:the|an?|and|or|but|because|their|its|our|than|such as)\W*$", re.IGNORECASE)
GARBLE = re.compile(
    r"""
    ^[^A-Za-z"“] | [^\w\s.,;:'’"“”()%$£?!–—-] | [_\d][A-Za-z]{3} | [A-Za-z]\d      # stray symbols
    | [.,;:?!]{2} | \s[.,;:?!] | [a-z]{2}[.,;:?!][A-Za-z] | [,;:-]$                # slipped punctuation
    | (?i:\b(?!that\b|had\b)(\w+)\s\1\b) | (?:\b[A-Z]{2,}\b\W+){2}[A-Z]{2,}\b       # a doubled word, shouting
    | (?i:\b(?:do|does|did|is|are|was|would|should|could|have|has|ca|wo)nt\b|\b(?:theyre|thats|theres|etc|u|ur)\b)
    | (?i:\b(?:should|would|could|must)\ (?:of|to|is|are)\b | \bits\ (?:an?|the|not)\b | \btheir\ (?:is|are)\b)
    | (?i:\ban\ [bcdfgjklmnpqrstvwy][a-z]{3} | \b(?:the|an?)\ (?:the|an?|of|is|are|to|and)\b)
    """,
    re.VERBOSE,
)
OPENS_OUTSIDE = re.compile(
    r"(?:yes|no,|and|but|so|or|also|because|since|as\b(?! long| an?\b)|to|by doing|doing (?:so|this)|otherwise|"
    r"we should(?: not|n['’]t)? \w+ (?:it|them|this|these)|"
    r"however|he|she|they|their|them|its|these|those(?! who| with| in\b)|this|that|such|"
    r"it(?!(?:'s|’s| is| would be)(?: not)? (?:\w+ ){1,3}?(?:to|for|that)\b))\b",
    re.IGNORECASE,
)
PERSONAL = Phrases("i, my, me")
UNMARKED_QUESTION = re.compile(
    r"(?:why|how|who|what (?:is|if|about|would)|should|is|are|do|does)\b[^?]*$", re.IGNORECASE
)


def objection(entry: Entry) -> str:
    """Why the entry is not fit for the pool, or "" if it is. Needs no model."""
    if entry.quality < (LOWEST_CROWD_QUALITY if entry.crowd else LOWEST_QUALITY):
        return LOW_QUALITY
    if any(is_abusive(text) for text in (entry.text, entry.question) if text):
        return ABUSE
    if _is_other_script(entry.text):
        return NOT_ENGLISH
    if not entry.is_marked and _is_fragment(entry):
        return FRAGMENT
    return _crowd_objection(entry) if entry.crowd else ""


def _is_other_script(text: str) -> bool:
    letters = "".join(filter(str.isalpha, text))
    return sum(map(str.isascii, letters)) < len(letters) / 2


def _content(text: str) -> set[str]:
    return set(content_words(text))


def _is_fragment(entry: Entry) -> bool:
    if entry.role == "thesis":
        return len(words(entry.text)) < 2
    return len(words(entry.text)) < FEWEST_WORDS or len(_content(entry.text)) < 2 or bool(UNFINISHED.search(entry.text))


def _crowd_objection(entry: Entry) -> str:
    text, motion = entry.text, imported.motion_of(entry.topic)
    spoken, other_thesis = words(text), words(imported.thesis(motion, other_side(entry.side)))
    if entry.agreement < LOWEST_AGREEMENT or spoken[: len(other_thesis)] == other_thesis:
        return DOUBTFUL
    gives_no_reason = len(_content(text) - _content(motion)) < FEWEST_NEW_WORDS
    if len(spoken) < FEWEST_CROWD_WORDS or gives_no_reason or CUT_OFF.search(text):
        return FRAGMENT
    unbalanced = text.count("(") != text.count(")") or text.count('"') % 2
    if unbalanced or GARBLE.search(text) or UNMARKED_QUESTION.match(text):
        return GARBLED
    return DEPENDENT if OPENS_OUTSIDE.match(text) or PERSONAL.within(text) else ""
