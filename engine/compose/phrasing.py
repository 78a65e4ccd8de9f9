"""Putting a unit's capitals, punctuation and pronouns right, without adding to what it says."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import groupby

from engine.compose.style import lexicons
from engine.motions.subject_words import Subject, is_plural, subject_of
from engine.text.capitals import capitalised
from engine.text.dictionary import as_written, is_ordinary
from engine.text.phrases import Phrases
from engine.text.sentences import sentence_spans
from engine.text.words import NEGATIONS, STOP_WORDS, stems, words
from engine.values import Side, Topic, Unit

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
OPENING_PRONOUNS = {"it": "", "this": "", "they": "", "it's": " is", "they're": " are"}  # and the verb inside each
ADVERBS = ("also", "only", "just", "often", "simply")
MODALS = ("would", "will", "could", "can", "may", "might", "should")
# In "it is wrong to kill", "it" stands for what follows.
EMPTY_IT = Phrases("it's, it is, it would be, it can be, it should be, it seems, it makes, it takes")
AFTER_EMPTY_IT = frozenset({"to", "that", "for", "if", "when"})
QUANTIFIERS = frozenset({"many", "most", "some", "all", "every", "even", "only", "no", "while", "without"})
BEFORE_A_NAME = QUANTIFIERS | frozenset(
    """until unless although though despite once whereas whenever after before under within unlike given outside across
    among against through""".split()  # noqa: SIM905
)


@dataclass(frozen=True)
class Wording:
    clause: str  # as it reads after a connective
    guessed: bool = False  # whether a pronoun's meaning had to be inferred

    @property
    def sentence(self) -> str:
        return capitalised(self.clause)


@lru_cache(maxsize=4096)
def wording(unit: Unit, topic: Topic) -> Wording:
    if unit.is_by_model and unit.text[0].isupper() and unit.text.endswith("."):
        return Wording(_uncapitalised(unit.text))
    text, subject = _repaired(unit.text), subject_of(topic)
    if unit.role == "point":
        text = _without_claim(text, subject)
    resolved = _with_antecedent(text, subject, unit.side)
    named = _with_names(resolved, topic.motion)
    for start, end in sentence_spans(named)[1:]:
        named = named[:start] + capitalised(named[start:end]) + named[end:]
    ended = named if named.rstrip("\"'”’)").endswith((".", "!", "?", "…")) else f"{named}."
    return Wording(_uncapitalised(ended), guessed=resolved != text)


def spoken(unit: Unit, topic: Topic) -> Wording:
    """The unit as a debater would say it, naming its source where it has one."""
    worded = wording(unit, topic)
    return replace(worded, clause=f"according to {unit.citation}, {worded.clause}") if unit.citation else worded


def points_outside(text: str, subject: Subject) -> bool:
    """Whether a pronoun comes before anything that it could stand for."""
    found = PRONOUNS.find(text)
    if not found or _opens_with_empty_it(text[found[0] :]):
        return False
    before, pronoun = text[: found[0]], text[found[0] : found[1]].lower()
    if pronoun in ("it", "its", "this", "these"):
        return not stems(before) & subject.stems
    return pronoun != "those" and not any(
        len(word) > 3 and is_plural(word) or word.endswith("one") for word in words(before)
    )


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


def _without_claim(text: str, subject: Subject) -> str:
    """Drop an opening "we should ban X because", which the thesis already says, if the reason stands alone."""
    parts = CLAIM_THEN_REASON.fullmatch(text)
    if not parts or not subject.is_ruled_on(parts["claim"]) or NOT_A_CLAUSE.opening(parts["reason"]):
        return text
    says_more = len(stems(parts["claim"]) - subject.stems) > 2
    return text if says_more or points_outside(parts["reason"], subject) else parts["reason"]


def _opens_with_empty_it(text: str) -> bool:
    opening = EMPTY_IT.opening(text)
    following = words(text[len(opening) :].partition(",")[0])
    return (
        bool(opening)
        and following[:1] not in (["a"], ["an"], ["the"])
        and not AFTER_EMPTY_IT.isdisjoint(following[1:7])
    )


def _with_antecedent(text: str, subject: Subject, side: Side) -> str:
    """Name what an opening "it", "this" or "they" stands for: the motion's subject, or the policy itself."""
    first, _, after = text.partition(" ")
    pronoun = first.lower().replace("’", "'")
    if pronoun not in OPENING_PRONOUNS or not subject.name or _opens_with_empty_it(text):
        return text
    verb, hidden_verb = next((word for word in words(after) if word not in ADVERBS), ""), OPENING_PRONOUNS[pronoun]
    rest = f"{hidden_verb} {after}"
    if pronoun.startswith("they"):
        return subject.name + rest if subject.plural else text
    if not (hidden_verb or verb in MODALS or verb.endswith("s") and not verb.endswith("ss")):
        return text  # "this practice"
    if verb in ("would", "will") and subject.policy:
        return subject.policy + rest
    # Whoever wants a ban speaks ill of the subject and well of the ban. Their opponent does the reverse.
    valence = sum(lexicons().valences.get(word, 0.0) for word in words(rest))
    fits_subject = not subject.hostile or (valence < 0 if side == "pro" else valence > 0)
    return subject.name + rest if fits_subject and not subject.plural else text
