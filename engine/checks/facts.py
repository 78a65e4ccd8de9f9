"""Finding the facts that a written sentence states and its sources do not."""

import re
from collections.abc import Sequence
from itertools import groupby

from engine.models.task import Flaw
from engine.text import dictionary
from engine.text.markup import NOT_PROSE
from engine.text.sentences import sentence_ends
from engine.text.words import words

# "One" is left out: it is far more often a pronoun than a figure.
NUMBER_WORDS = frozenset(
    """two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen
    nineteen twenty thirty forty fifty sixty seventy eighty ninety half twice percent hundred hundreds thousand
    thousands million millions billion billions trillion trillions""".split()  # noqa: SIM905
)
# These have capitals, and name nobody.
ABBREVIATIONS = frozenset(("AI", "ATM", "CCTV", "CEO", "DNA", "GDP", "GMO", "GPS", "ID", "NGO", "PR", "TV", "VAT"))
ROOT = 4  # letters
LONGEST_TERM = 4  # words. So few in quotation marks more often name a thing than quote somebody
A_NAME = 0.1  # its doubt, which is less than that of a line on the wrong side
DEMONYM = re.compile(r"(?P<place>[a-z]{3,}?)(?:ians?|e?ans?|ese|ish|is?)")
DOTTED = re.compile(r"\b(?:[^\W\d_]\.)+[^\W\d_]\b")
FIGURE_OR_WORD = re.compile(r"(?P<figure>\d+(?:[,.]\d+)*%?)|[^\W\d_]+")
QUOTATION = re.compile(r"[\"“][^\"”]+[\"”]?|(?<!\w)['‘][^'’]+['’](?!\w)")
APPEAL_TO_STUDIES = re.compile(
    r"\b(?:stud(?:y|ies)|research(?:ers)?|experts?|scientists?|economists?|surveys?|polls?|statistics|evidence|data)\b"
    r"(?: ha(?:s|ve))?(?: \w+)? (?:show|suggest|sa(?:y|id)|prove|f[io]u?nd|agree|indicate|confirm|link|warn)\w*"
    r"|according to|\bbeen (?:shown|proven|linked)|\bproven to",
    re.I,
)


def new_facts(text: str, *sources: str, may_name: bool = False) -> Flaw | None:
    """If it `may_name`, as a case may, a familiar word such as "Europe" or "six" is only doubted. Any form of a
    source's word is then free, and so is a round plural such as "thousands"."""
    found = [item for item in invented(text, *sources) if not _is_of_a_named_place(item, sources)]
    if may_name:
        roots = {word[:ROOT] for source in sources for word in words(source)}
        found = [item for item in found if not (_is_familiar(item) and item[:ROOT].lower() in roots)]
        found = [item for item in found if not (item.lower() in NUMBER_WORDS and item.endswith("s"))]
    if not found:
        return None
    found.sort(key=_is_familiar)
    why = f"brought in {found[0]!r}. Give no figure, name, study or quotation of your own"
    return Flaw(why, doubt=A_NAME) if may_name and _is_familiar(found[0]) else Flaw(why)


def _is_of_a_named_place(item: str, sources: Sequence[str]) -> bool:
    """ "Syrian" adds nothing to a text about Syria."""
    if not (demonym := DEMONYM.fullmatch(item.lower())):
        return False
    names = (word for source in sources for word in words(source) if dictionary.is_name(word))
    return any(demonym["place"] in (name, name[:-1], name[:-2]) for name in names)


def _is_familiar(item: str) -> bool:
    if QUOTATION.fullmatch(item):
        return len(words(item)) <= LONGEST_TERM and not any(map(str.isdigit, item))
    return item.isalpha() and item != "percent" and dictionary.is_word(item.lower())


def invented(text: str, *sources: str) -> list[str]:
    """The numbers, names, links, quotations and appeals to studies in `text` that no source holds.

    A name that is also a common word ("Turkey") is missed where it opens a sentence.
    """
    held = {_key(match[0]) for source in sources for match in FIGURE_OR_WORD.finditer(source)}
    held |= {_key(acronym) for source in sources for acronym in _acronyms(source)}
    found = [item for item in _numbers_and_names(text) if _key(item) not in held]
    passages = [f" {' '.join(words(source))} " for source in sources]
    for match in (*QUOTATION.finditer(text), *APPEAL_TO_STUDIES.finditer(text)):
        if not any(f" {' '.join(words(match[0]))} " in passage for passage in passages):
            found.append(match[0])
    found += [match[0] for match in NOT_PROSE.finditer(text) if not any(match[0] in source for source in sources)]
    return list(dict.fromkeys(found))


def is_name(word: str) -> bool:
    """Whether a word keeps its capital inside a sentence, judged without the sentence."""
    lower = word.lower()
    return dictionary.is_name(lower) or (
        word[0].isupper() and not (dictionary.is_ordinary(lower) or dictionary.is_word(lower))
    )


def _numbers_and_names(text: str) -> list[str]:
    found, start = [], 0
    for end in sentence_ends(text):
        for place, match in enumerate(FIGURE_OR_WORD.finditer(text, start, end)):
            word = match[0]
            is_number = match["figure"] or word.lower() in NUMBER_WORDS
            # A first word has its capital anyway, so the dictionary decides.
            named = word[0].isupper() and len(word) > 1 and (place > 0 or word.isupper() or is_name(word))
            if is_number or (named and word.removesuffix("s") not in ABBREVIATIONS):
                found.append(word)
        start = end
    return found


def _acronyms(text: str) -> list[str]:
    """ "ICC" for "the International Criminal Court", and "US" for "U.S."."""
    runs = (list(run) for is_capital, run in groupby(text.split(), str.istitle) if is_capital)
    initials = ["".join(word[0] for word in run[start:]) for run in runs for start in range(len(run) - 1)]
    return initials + [dotted.replace(".", "") for dotted in DOTTED.findall(text)]


def _key(item: str) -> str:
    """Equal for "1,000" and "1000", "40%" and "40 percent", and "American" and "Americans"."""
    return item.casefold().replace(",", "").removesuffix("%").removesuffix("s")
