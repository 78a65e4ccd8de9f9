"""Finding citations: a line such as "Smith 16", a link, "(Lee & Roth 2015)", or "according to" a name."""

import re
from dataclasses import dataclass, replace

from engine.importers.addresses import LINK, as_link
from engine.importers.documents import headings
from engine.importers.documents.blocks import Block
from engine.text.citations import CAPITALISED, DATE, DETAILS, FULL_YEAR, JOINED, NAME, SHORT_CITE
from engine.text.dictionary import is_ordinary
from engine.text.normalise import tidy
from engine.text.sentences import ends_sentence
from engine.text.words import STOP_WORDS

BRACKETED = re.compile(rf" ?[(\[](?P<cite>(?P<name>{NAME}),? (?:{DATE})(?:[,:][^()]{{0,12}})?)[)\]](?=[.\"”]*$)")
ATTRIBUTED = re.compile(
    rf"[Aa]ccording to (?:the )?(?P<cite>(?P<name>{CAPITALISED}(?: {JOINED}{CAPITALISED}){{0,6}})"
    rf"(?: in {FULL_YEAR}| \({FULL_YEAR}\))?)(?=[,:])"
)
TITLED = re.compile(r"[\"“][^\"“”]{4,200}[\"”]")
YEAR = re.compile(rf"\b{FULL_YEAR}\b|\b\d\d?[-/]\d\d?[-/]\d\d\b")
# A capitalised word and a number are no citation in "Contention 10" or "Proposition 19".
NUMBERED_THINGS = frozenset(
    """contention subpoint point argument advantage round page chapter section article part question prop proposition
    measure initiative card january february march april may june july august september october november
    december""".split()  # noqa: SIM905
)
LONGEST_BYLINE, LONGEST_CREDENTIALS, LONGEST_CITE = 4, 12, 150  # words


@dataclass(frozen=True, slots=True)
class Cite:
    """`citation` is as it was written, less its link."""

    citation: str = ""
    link: str = ""
    is_note: bool = False  # a footnote gives the source of its author's own words

    def __bool__(self) -> bool:
        return bool(self.citation or self.link)

    def filled_from(self, other: "Cite") -> "Cite":
        named = self if self.citation else other
        return replace(named, link=self.link or other.link)

    def with_details(self, other: "Cite") -> "Cite":
        gap = " " if other.citation.startswith(("(", "[")) else " – "
        return Cite(gap.join(filter(None, (self.citation, other.citation))), self.link or other.link)


def first_link(text: str) -> str:
    if not (found := LINK.search(text)):
        return ""
    link = found[0].rstrip(".,;:!?\"'”]")
    return as_link(link if link.count("(") >= link.count(")") else link.rpartition(")")[0])


def as_written(text: str, hidden_link: str = "") -> Cite:
    link = first_link(text)
    rest = re.sub(r"[(\[<] ?[)\]>]|[,;]? (?=[,.)\]](?: |$))", "", text.replace(link, "", 1)) if link else text
    return Cite(tidy(rest).strip(" ,;:–—-|") if any(map(str.isalnum, rest)) else "", link or first_link(hidden_link))


def cite_line(block: Block) -> Cite:
    """The citation that the block is: a name and date with any details, a labelled source, or a link."""
    if block.words > LONGEST_CITE:
        return Cite()
    label, start = headings.labelled(block.text)
    text = block.text[start:] if label in headings.SOURCE_LABELS else block.text.lstrip("—–- ")
    whole = as_written(text, block.links[0][1] if block.links else "")
    if label in headings.SOURCE_LABELS:
        return whole
    if (short := SHORT_CITE.match(text)) and _is_author(short["name"]):
        details = LINK.sub("", text[short.end() :]).lstrip(")] ").rstrip(" .")
        is_set_off = short.end() - 1 <= block.marked_opening < min(len(text), short.end() + 3)
        # "After 2008, banks lent less." and "Ann Lee, 31, was fined." are sentences.
        is_brief = details.count(" ") < LONGEST_CREDENTIALS and ", " not in text[short.end("name") : short.end()]
        is_sourced = is_reference(block) or whole.link or not ends_sentence(text) or text.rstrip(".")[-1] in ")]"
        is_detailed = details.startswith(DETAILS) and (
            is_sourced or details[0] in "-–—|" or (is_brief and not _is_word(short["name"]))
        )
        opens_passage = text[0] in "([" or (details.startswith((":", ".")) and details.count(" ") > LONGEST_BYLINE)
        if not details or (not opens_passage and (is_detailed or is_set_off)):
            return whole
        if text.endswith((":", ",")) and details.count(" ") < LONGEST_BYLINE:  # "Smith 16 explains:"
            return Cite(short[0], whole.link)
    return whole if LINK.search(text) and (not whole.citation or is_byline(whole.citation)) else Cite()


def details_of(cite: Cite, block: Block) -> Cite:
    """What the block adds to the citation above it, if it describes the source and is not its words."""
    text, short = block.text, SHORT_CITE.match(cite.citation)
    if is_byline(text) and not cite.citation:
        return Cite(text.removeprefix("By "))
    if (own := cite_line(block)) and not (own.citation and cite.citation) and not (own.link and cite.link):
        return own
    is_bracketed = text[0] in "([" and text.rstrip(". ")[-1:] in ")]"
    names_author = short and short["name"].split()[0].strip(",") in text[:100]
    is_bare = short and not cite.citation[short.end() :].strip(")].:")
    is_described = is_bracketed or (names_author and (own or is_reference(block) or not ends_sentence(text)))
    if is_bare and is_described and block.words <= LONGEST_CITE:
        return as_written(text, block.links[0][1] if block.links else "")
    return Cite()


def is_reference(block: Block) -> bool:
    """Whether it has a year and a title or link, and is set out as a list of facts, as a bibliography's entry is."""
    has_facts = YEAR.search(block.text) and (TITLED.search(block.text) or LINK.search(block.text))
    bare = TITLED.sub("", LINK.sub("", block.text)).split() if has_facts and block.words <= LONGEST_CITE else []
    return 2 * sum(not word.islower() for word in bare) > len(bare)


def opening_cite(text: str) -> tuple[Cite, int]:
    """The citation in "Smith 16: The passage" or "(Smith 16) The passage", and where the passage starts."""
    short = SHORT_CITE.match(text)
    if short and _is_author(short["name"]) and text[short.end() :].startswith((")", "]") if text[0] in "([" else ":"):
        return Cite(short[0].lstrip("([")), len(text) - len(text[short.end() :].lstrip(")]: "))
    return Cite(), 0


def cited_within(passage: str) -> str:
    """The source that a passage names at its start or brackets at its end."""
    opening = ATTRIBUTED.search(passage, 0, 200)
    found = opening if opening and opening.start() < 20 else BRACKETED.search(passage, max(0, len(passage) - 200))
    return found["cite"] if found and _is_author(found["name"]) else ""


def is_byline(text: str) -> bool:
    names = text.removeprefix("By ").split()
    looks_like = 1 < len(names) <= LONGEST_BYLINE and bool(re.fullmatch(NAME, " ".join(names)))
    return looks_like and not _is_word(names[-1])


def _is_word(name: str) -> bool:
    return is_ordinary(name.lower().rstrip("."))


def _is_author(name: str) -> bool:
    last = name.lower().removesuffix(" et al.").split()[-1].rstrip(".")
    return last not in NUMBERED_THINGS and (last not in STOP_WORDS or " " in name or name.isupper())
