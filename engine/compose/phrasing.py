"""Putting a unit's capitals and punctuation right, without adding to what it says."""

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

from engine.text.capitals import capitalised
from engine.text.citations import spoken_citation
from engine.text.dictionary import as_written, is_ordinary
from engine.text.phrases import Phrases
from engine.text.sentences import sentence_spans
from engine.text.words import NEGATIONS, STOP_WORDS, stems
from engine.values import MODEL_DRAFTED, Topic, Unit

PUNCTUATION_REPAIRS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"^(?:[.,;:•]|[-*] )+\s*|[\s,;:-]+$", ""),
        (r"\s+([,.;:!?])(?=\s|$)", r"\1"),
        (r"(?<=[a-z]{2}) ?,(?=[a-z])", ", "),
        (r"([!?])[!?]+", r"\1"),
        (r"(?<!\.)\.\.(?!\.)", "."),
    )
]
PLAIN_WORD = re.compile(r"(?<![\w/@#.:<'’])[A-Za-z]+(?![\w/@]|\.\w)")  # not part of a link, a mention or initials
CLAIM_THEN_REASON = re.compile(r"(?P<claim>[^,.;]{10,90}?)(?:,? (?:because|since|as)|[,.;:]| -) (?P<reason>.{30,})")

# Openings that tie a unit to a conversation that it is no longer part of.
REPLIES = ("yes", "no", "well", "so", "however", "besides", "first", "firstly")  # only before a comma
LINKS = Phrases("and, but, also, plus, moreover, furthermore")
OPINIONS = Phrases("i think, i believe, i feel, i think that, i believe that, i feel that")
NOT_A_CLAUSE = Phrases(
    "of, to, a, an, as, well, long, much, it's, so, but, which, for, in, *ing, and, with, not, or, especially"
)
PART_OF_OPINION = Phrases("is, so, like, for, in, of, about")  # "I believe in ..."

RESPELLINGS = {
    **{word: f"{word[:-1]}'t" for word in NEGATIONS if word.endswith("nt")},
    **{
        f"{word}s": f"{word}'s"
        for word in ("that", "there", "what", "today", "someone", "everyone", "children", "women")
    },
    **{f"its {word}": f"it's {word}" for word in ("a", "an", "the", "not", "just", "too", "so", "also")},
    "can not": "cannot",
    "can not only": "can not only",
    "im": "I'm",
    "&": "and",
}
MISSPELT = Phrases(RESPELLINGS)
# Names made of ordinary words, which the dictionary cannot tell. Those in the motion are added.
LONG_NAMES = ("the US", "United States", "United Nations", "United Kingdom", "Supreme Court", "Middle East")

PRONOUNS = Phrases("it, its, they, them, their, this, these, those")
FEWEST_BEFORE_A_PRONOUN = 2  # content words
QUANTIFIERS = frozenset({"many", "most", "some", "all", "every", "even", "only", "no", "while", "without"})
BEFORE_A_NAME = QUANTIFIERS | frozenset(
    """until unless although though despite once whereas whenever after before under within unlike given outside across
    among against through""".split()  # noqa: SIM905
)


@dataclass(frozen=True)
class Wording:
    clause: str  # as it reads after a connective

    @property
    def sentence(self) -> str:
        return capitalised(self.clause)


@lru_cache(maxsize=4096)
def wording(unit: Unit, topic: Topic) -> Wording:
    if unit.is_by_model or unit.quote:
        ending = "" if unit.text.rstrip("\"'”’)").endswith((".", "!", "?", "…")) else "."
        may_open_in_reply = unit.source == MODEL_DRAFTED or not unit.is_by_model
        follows_a_joint = may_open_in_reply and unit.part in ("", "objection", "answer")
        return Wording(_uncapitalised((_without_opening(unit.text) if follows_a_joint else unit.text) + ending))
    text = _repaired(unit.text)
    named = _with_names(_without_claim(text, topic) if unit.role == "point" else text, topic.motion)
    for start, end in sentence_spans(named)[1:]:
        named = named[:start] + capitalised(named[start:end]) + named[end:]
    ended = named if named.rstrip("\"'”’)").endswith((".", "!", "?", "…")) else f"{named}."
    return Wording(_uncapitalised(ended))


def spoken(unit: Unit, topic: Topic) -> Wording:
    """The unit as a debater would say it, naming its source where it has one."""
    worded = wording(unit, topic)
    source = spoken_citation(unit.citation) if unit.citation else ""
    if unit.citation in unit.text or source.casefold() in unit.text.casefold():
        return worded
    return Wording(f"according to {source}, {worded.clause}")


def points_outside(text: str, topic: Topic) -> bool:
    """Whether a pronoun comes before any word of the motion, and before anything else that it could stand for."""
    found = PRONOUNS.find(text)
    before = stems(text[: found[0]]) if found else None
    return before is not None and len(before) < FEWEST_BEFORE_A_PRONOUN and not before & stems(topic.motion)


def _repaired(typed: str) -> str:
    text = typed.lower() if typed.isupper() else typed
    for pattern, replacement in PUNCTUATION_REPAIRS:
        text = pattern.sub(replacement, text) or text
    return MISSPELT.replaced(_without_opening(text), RESPELLINGS)


def _with_names(text: str, motion: str) -> str:
    runs = [" ".join(run) for is_name, run in groupby(motion.split()[1:], str.istitle) if is_name]
    names = {name.lower(): name for name in (*LONG_NAMES, *(run for run in runs if " " in run))}
    written = PLAIN_WORD.sub(lambda match: "I" if match[0] == "i" else as_written(match[0]), text)
    return Phrases(names).replaced(written, names)


def _without_opening(text: str) -> str:
    first, _, rest = text.partition(" ")
    is_reply = first.endswith(",") and first[:-1].lower() in REPLIES
    if rest and (is_reply or LINKS.opening(first) == first.removesuffix(",")):
        return _without_opening(rest)
    opinion = OPINIONS.opening(text)
    rest = text.removeprefix(f"{opinion} ")
    return rest if opinion and not PART_OF_OPINION.opening(rest) else text


def _uncapitalised(text: str) -> str:
    """The first word in lower case, unless it is a name or begins one."""
    found = PLAIN_WORD.match(text)
    if not found or not found[0].istitle() or found[0] == "I":
        return text
    first, rest = found[0].lower(), text[found.end() :]
    may_precede_name = first in STOP_WORDS or first in BEFORE_A_NAME or first.endswith("ing")
    after = rest.removeprefix(".")  # of a title, such as "Gen."
    begins_name = after[:3].istitle() and after[0] == " " and after[2:3].islower() and not may_precede_name
    return first + rest if (first in STOP_WORDS or is_ordinary(first)) and not begins_name else text


def _without_claim(text: str, topic: Topic) -> str:
    """Drop an opening "we should ban X because", which the thesis already says, if the reason stands alone."""
    parts = CLAIM_THEN_REASON.fullmatch(text)
    if not parts or NOT_A_CLAUSE.opening(parts["reason"]) or points_outside(parts["reason"], topic):
        return text
    return (
        parts["reason"]
        if restates(parts["claim"], topic) and len(stems(parts["claim"]) - stems(topic.motion)) < 2
        else text
    )


def restates(text: str, topic: Topic) -> bool:
    """Whether the text has all the words of the motion, as "whaling should not be banned" has."""
    return stems(topic.motion) <= stems(text)
