"""Citations as debaters write them: "Smith 16", "(Lee & Roth 2015)", a link, or "according to" a name."""

import re
from dataclasses import dataclass

from engine.importers.addresses import LINK, as_link
from engine.text.dictionary import is_ordinary
from engine.text.words import STOP_WORDS

CAPITALISED = r"[A-ZÀ-Þ][\w'’.-]{0,30}"
NAME = rf"{CAPITALISED}(?:,? (?:(?:&|and|of|for|the|de|van|von) ){{0,2}}{CAPITALISED}){{0,6}}(?: et al\.?)?"
YEAR = r"['’‘]?(?:(?:19|20)\d\d|2[kK]\d\d?|\d\d)(?![\w%]|[.,]\d)|['’‘]\d\b"
SHORT_CITE = re.compile(rf"[(\[]?(?P<name>{NAME}),? (?:in )?\(?(?P<year>{YEAR})\)?[)\]]?")
BRACKETED = re.compile(rf" ?[(\[](?P<name>{NAME}),? (?P<year>{YEAR})(?:[,:][^()]{{0,12}})?[)\]]")
ATTRIBUTED = re.compile(
    rf"[Aa]ccording to (?:the )?(?P<name>{NAME.replace(',? (', ' (')})(?: in (?P<year>(?:19|20)\d\d))?"
)
# A capitalised word and a number are no citation in "Contention 10" or "Proposition 19".
NUMBERED_THINGS = frozenset(
    """contention subpoint point argument advantage round page chapter section article part question prop proposition
    measure initiative card january february march april may june july august september october november
    december""".split()  # noqa: SIM905
)
LONGEST_BYLINE = 4  # words


@dataclass(frozen=True, slots=True)
class Cite:
    citation: str = ""
    link: str = ""

    def __bool__(self) -> bool:
        return bool(self.citation or self.link)

    def filled_from(self, other: "Cite") -> "Cite":
        return Cite(self.citation or other.citation, self.link or other.link)


def first_link(text: str) -> str:
    if not (found := LINK.search(text)):
        return ""
    link = found[0].rstrip(".,;:!?\"'”]")
    return as_link(link if link.count("(") >= link.count(")") else link.rpartition(")")[0])


def cite_line(text: str) -> Cite:
    """The citation that a line is: a short cite with any details after it, or a link and hardly more."""
    link = first_link(text)
    if (short := SHORT_CITE.match(text)) and _is_author(short["name"]):
        details = text[short.end() :].strip()
        is_bracketed = text[0] in "(["
        if not LINK.sub("", details).strip(" .:,") or (not is_bracketed and details[0] in '([,–—-|“"<'):
            return Cite(_spoken(short), link)
    rest = LINK.sub("", text).strip(" .:,-–—()<>[]")
    if link and len(rest.split()) <= LONGEST_BYLINE:
        return Cite(rest if is_byline(rest) else "", link)
    return Cite()


def opening_cite(text: str) -> tuple[Cite, int]:
    """The citation in "Smith 16: The passage" or "(Smith 16) The passage", and where the passage starts."""
    short = SHORT_CITE.match(text)
    if short and _is_author(short["name"]) and (text[0] in "([" or text[short.end() :].startswith(":")):
        return Cite(_spoken(short)), len(text) - len(text[short.end() :].lstrip(": "))
    return Cite(), 0


def cited_within(sentence: str) -> str:
    found = BRACKETED.search(sentence) or ATTRIBUTED.search(sentence)
    return _spoken(found) if found and _is_author(found["name"]) else ""


def is_byline(text: str) -> bool:
    names = text.removeprefix("By ").split()
    looks_like = 1 < len(names) <= LONGEST_BYLINE and bool(re.fullmatch(NAME, " ".join(names)))
    return looks_like and not any(is_ordinary(name.lower()) for name in names[-1:])


def _is_author(name: str) -> bool:
    last = name.lower().removesuffix(" et al.").split()[-1].rstrip(".")
    return last not in NUMBERED_THINGS and (last not in STOP_WORDS or " " in name or name.isupper())


def _spoken(match: re.Match[str]) -> str:
    name = match["name"] if match["name"].endswith("al.") else match["name"].removesuffix(".")
    return f"{name} {(match['year'] or '').lstrip(chr(39) + '’‘')}".strip()
