"""Citations as debaters write them, such as "Smith 16" or "Lee and Roth, 10-24-2018 - professors of law"."""

import re

CAPITALISED = r"[A-ZÀ-ÞĀ-Ž][\w'’.-]{0,30}"
JOINED = r"(?:(?:&|and|of|for|on|the|de|van|von) ){0,2}"
NAME = rf"{CAPITALISED}(?:,? {JOINED}{CAPITALISED}){{0,6}}?(?:,? et\.? al\.?)?"
MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\.?"
FULL_YEAR = r"(?:19|20)\d\d"
DATE = "|".join(
    [
        r"\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}",
        r"\d{1,2}[-/]\d{1,4}",
        rf"(?:\d{{1,2}} )?{MONTH},? (?:\d{{1,2}}(?:st|nd|rd|th)?,? )?{FULL_YEAR}",
        rf"{FULL_YEAR}[a-c]?|2[kK]\d{{0,2}}|['’‘]?\d\d|['’‘]\d",
    ]
)
SHORT_CITE = re.compile(
    rf"[(\[]?(?P<name>{NAME})(?:,? (?:in )?|(?=['’‘]\d))(?P<open>\()?(?P<date>{DATE})(?![\w%/]|[-.,]\d)(?(open)\)?)"
)
# After one of these, what follows a name and a date only describes the source.
DETAILS = tuple('([,;:.–—-|“"<')
OMISSION = " … "  # between stretches of a card that are read, and are apart in it


def spoken_citation(citation: str) -> str:
    """The name and year, if the citation plainly opens with them, and else all of it. No century is guessed."""
    short = SHORT_CITE.match(citation)
    rest = citation[short.end() :].lstrip(")] ") if short else ""
    if not short or (rest and not rest.startswith(DETAILS)):
        return citation
    years = re.findall(FULL_YEAR, short["date"])
    return f"{short['name']} {years[0] if len(years) == 1 else short['date']}"
