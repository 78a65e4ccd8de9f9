"""Putting a unit's capitals, punctuation and pronouns right, without adding to what it says."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache

from engine.compose.style import lexicons
from engine.motions.subject_words import Subject, stems, subject_of
from engine.text.dictionary import as_written, is_ordinary
from engine.values import Side, Topic, Unit

REPAIRS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"^(?:[.,;:•]|[-*] )+\s*", ""),
        (r"(?i)^(?:(?:yes|no|well|so|however|besides|first(?:ly)?), )+", ""),
        (r"(?i)^(?:(?:and|but|also|plus|moreover|furthermore),? )+", ""),
        (r"(?i)^i (?:think|believe|feel) (?:that (?!is\b))?(?!(?:so|like|for|in|of|about)\b)", ""),
        (r"\s+([,.;:!?])(?=\s|$)", r"\1"),
        (r"(?<=[a-z]{2}) ?,(?=[a-z])", ", "),
        (r"([!?])[!?]+", r"\1"),
        (r"(?<!\.)\.\.(?!\.)", "."),
        (r"[\s,;:-]+$", ""),
        (r" & ", " and "),
        (r"\b([Dd]o|[Dd]oes|did|is|are|was|were|has|have|should|would|could|ca|wo)nt\b", r"\1n't"),
        (r"\b(that|there|what|today|someone|everyone|children|women)s\b", r"\1's"),
        (r"\b([Ii])ts (?=(?:a|an|the|not|just|too|so|also)\b)", r"\1t's "),
        (r"\bim\b", "I'm"),
        (r"\bi\b(?!\.e)", "I"),
        (r"\bcan not\b(?! only)", "cannot"),
        (r"\bthe (?:us|u\.s\.)(?!\w)", "the US"),
        (r"\b(?:united (?:states|nations|kingdom)|supreme court|middle east|olympic games|guantanamo bay)\b",
         lambda match: match[0].title()),
    )
]  # fmt: skip
PLAIN_WORD = re.compile(r"(?<![\w/@#.:<'’])[a-z]+(?![\w/@]|\.\w)")
SENTENCE_START = re.compile(r"(?<!\betc)(?<!\.[a-z])(?<!\bvs)(?<!\.\.)([.!?] )([a-z])(?!ttp)")
CLAIM_THEN_REASON = re.compile(r"(?P<claim>[^,.;]{10,90}?)(?:,? (?:because|since|as)|[,.;:]| -) (?P<reason>.{30,})")
NO_CLAUSE = re.compile(r"(?:of|to|a|an|as|well|long|much|it's|so|but|which|for|in|\w+ing|and|with|not|or)\b", re.I)
PRONOUN = re.compile(r"\b(?:it|its|they|them|their|this|these|those)\b", re.IGNORECASE)
OPENING_PRONOUN = re.compile(
    r"(?P<pronoun>it|this|they)(?P<short>['’](?:s|re))? "
    r"(?=(?:(?:also|only|just|often|simply) )?(?P<verb>\w+))",
    re.IGNORECASE,
)
EMPTY_IT = re.compile(
    r"it(?:['’]s| is| would be| can be| should be| seems| makes| takes) "
    r"(?!an? )(?:\w+ ){1,6}?(?:to|that|for|if|when)\b",
    re.IGNORECASE,
)
BEFORE_A_NAME = re.compile(r"\w\w?|\w+ing|the|many|most|some|all|every|when|while|since|without|with|for|even|only")
MODALS = ("would", "will", "could", "can", "may", "might", "should")
SHORT_FORMS = {"s": " is", "re": " are"}


@dataclass(frozen=True)
class Wording:
    clause: str  # as it reads after a connective
    guessed: bool = False  # whether a pronoun's meaning had to be inferred

    @property
    def sentence(self) -> str:
        return capitalised(self.clause)


def capitalised(text: str) -> str:
    return text if text.startswith("http") or text[1:2].isupper() else text[:1].upper() + text[1:]


@lru_cache(maxsize=4096)
def wording(unit: Unit, topic: Topic) -> Wording:
    if unit.is_by_model and unit.text[0].isupper() and unit.text.endswith("."):
        return Wording(_uncapitalised(unit.text))
    text = unit.text.lower() if unit.text.isupper() else unit.text
    for pattern, replacement in REPAIRS:
        text = pattern.sub(replacement, text) or text
    subject = subject_of(topic)
    if unit.role == "point":
        text = _without_claim(text, subject)
    resolved = _with_antecedent(text, subject, unit.side)
    named = PLAIN_WORD.sub(lambda match: as_written(match[0]), resolved)
    named = SENTENCE_START.sub(lambda match: match[1] + match[2].upper(), named)
    ended = named if named.rstrip("\"'”’)").endswith((".", "!", "?", "…")) else f"{named}."
    return Wording(_uncapitalised(ended), guessed=resolved != text)


def spoken(unit: Unit, topic: Topic) -> Wording:
    """The unit as a debater would say it, naming its source where it has one."""
    worded = wording(unit, topic)
    return replace(worded, clause=f"according to {unit.citation}, {worded.clause}") if unit.citation else worded


def _uncapitalised(text: str) -> str:
    """The first word in lower case, unless it is a name or begins one."""
    words = re.match(r"([A-Z][a-z]*)\b(?: ([A-Z][a-z]))?", text)
    if not words or words[1] == "I":
        return text
    first = words[1].lower()
    ordinary = is_ordinary(first) or first == "a"
    begins_name = words[2] and not BEFORE_A_NAME.fullmatch(first)
    return first + text[len(first) :] if ordinary and not begins_name else text


def _without_claim(text: str, subject: Subject) -> str:
    """Drop an opening "we should ban X because", which the thesis already says, if the reason stands alone."""
    parts = CLAIM_THEN_REASON.fullmatch(text)
    if not parts or not subject.verdict.search(parts["claim"].lower()) or NO_CLAUSE.match(parts["reason"]):
        return text
    says_more = len(stems(parts["claim"]) - subject.stems) > 2
    return text if says_more or points_outside(parts["reason"], subject) else parts["reason"]


def points_outside(text: str, subject: Subject) -> bool:
    """Whether a pronoun comes before anything that it could stand for."""
    pronoun = PRONOUN.search(text)
    if not pronoun or EMPTY_IT.match(text, pronoun.start()):
        return False
    before = text[: pronoun.start()]
    if pronoun[0].lower() in ("it", "its", "this", "these"):
        return not stems(before) & subject.stems
    return pronoun[0].lower() != "those" and not re.search(r"\w{3}s\b|people|children|men\b|one\b", before)


def _with_antecedent(text: str, subject: Subject, side: Side) -> str:
    """Name what an opening "it", "this" or "they" stands for: the motion's subject, or the policy itself."""
    opening = OPENING_PRONOUN.match(text)
    if not opening or not subject.name or EMPTY_IT.match(text):
        return text
    verb, plural = opening["verb"].lower(), opening["pronoun"].lower() == "they"
    if not (plural or opening["short"] or verb in MODALS or verb.endswith("s") and not verb.endswith("ss")):
        return text  # "this practice"
    rest = SHORT_FORMS.get((opening["short"] or "")[1:], "") + " " + text[opening.end() :]
    if plural:
        return subject.name + rest if subject.plural else text
    # Whoever wants a ban speaks ill of the subject and well of the ban. Their opponent does the reverse.
    valence = sum(lexicons()[2].get(word, 0.0) for word in re.findall("[a-z]+", rest.lower()))
    fits_subject = not subject.hostile or (valence < 0 if side == "pro" else valence > 0)
    if verb in ("would", "will") and subject.policy:
        return subject.policy + rest
    return subject.name + rest if fits_subject and not subject.plural else text
