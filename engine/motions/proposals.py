"""Deciding by rule whether two wordings are one motion, and whether they point the same way.

They are when they name the same things and do the same kind of thing to them. Nearness of meaning is no guide:
"legalise cocaine" lies closer to "legalise marijuana" than "end the war on weed" does.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from math import prod

from engine.motions.terms import (
    BREAK,
    SETTING,
    VOCABULARY,
    clauses,
    content,
    library_tokens,
    listed,
    tokens,
    words_and_pauses,
)
from engine.values import Topic

SUBJECT = "<subject>"  # stands for any of a topic's terms
NEGATIVE = {"BAN", "NOT", "BAD", "RELEASE", "DEFUND", "DEREGULATE"}
# What a proposal does to its subject, most specific first. With none of these, it is for or against its existence.
ACTIONS = {
    "COMPEL": "compel",
    "RELEASE": "compel",
    "FUND": "fund",
    "DEFUND": "fund",
    "REGULATE": "regulate",
    "DEREGULATE": "regulate",
    "MORE": "raise",
    "LESS": "lower",
}
SCHOOL_SETTING = content(tokens(VOCABULARY["school_setting"]))
# With one of these, a wording is a sentence and not just a subject.
STATING = frozenset({"should", "must", "ought", "thw", "would", "is", "are"})


@dataclass(frozen=True)
class Proposal:
    """What a motion would do, and to which things."""

    things: frozenset[str]
    action: str  # one of ACTIONS' values, or "" for being simply for or against
    sign: int  # +1 for the action, -1 against it
    bans_or_allows: bool  # a mere verdict ("homeopathy is harmful") is not the same motion as a ban


@dataclass(frozen=True)
class KnownWordings:
    """A topic's ways of being put. Each proposal is signed so that +1 is the topic's pro side."""

    terms: tuple[tuple[str, ...], ...]  # the names of its subject
    proposals: tuple[Proposal, ...]
    subjects: frozenset[frozenset[str]]  # sets of things that alone stand for the topic
    harmless: frozenset[str]  # things that a wording may add and still be this motion


@dataclass(frozen=True)
class Wording:
    """A motion as a member typed it, without any reason that they added."""

    tokens: tuple[str, ...]
    is_sentence: bool


@dataclass(frozen=True)
class Match:
    spare_words: int  # how many things the wording names beyond those that it must
    reversed: bool
    bare: bool = False  # whether the wording is only a subject


@lru_cache(maxsize=1024)
def wordings(topic: Topic) -> KnownWordings:
    names = (topic.subject, *topic.terms)
    terms = [words for name in names if content(words := library_tokens(name))]
    if " in " in topic.subject:
        # The place is part of the motion ("phones in schools"), so it must not vanish into the subject.
        terms = [term for term in terms if not any(set(other) < set(term) for other in terms)]
    sided = [(phrase, 1) for phrase in (topic.motion, *topic.aliases)]
    sided += [(phrase, -1) for phrase in (topic.opposite, *topic.reversed_aliases)]
    proposals = [
        replace(proposal, sign=proposal.sign * side)
        for phrase, side in sided
        for proposal in _readings(library_tokens(phrase), terms)
    ]
    if any(proposal.things == {SUBJECT} for proposal in proposals):
        proposals.append(Proposal(frozenset([SUBJECT]), "", 1 if topic.favours_subject == "pro" else -1, True))
    own = frozenset(word for phrase in (topic.motion, *names) for word in content(library_tokens(phrase)))
    in_school = any("school" in proposal.things for proposal in proposals)
    harmless = own | SETTING | (SCHOOL_SETTING if in_school else frozenset())
    subjects = frozenset(content(library_tokens(phrase)) for phrase in (topic.motion, *topic.aliases, *names))
    return KnownWordings(tuple(terms), tuple(dict.fromkeys(proposals)), subjects, harmless)


def read(name: str) -> Wording:
    words = words_and_pauses(name)
    motion = " ".join(words)
    for opening in listed(VOCABULARY["reasons"]):
        motion = motion.partition(f" {opening} ")[0]
    return Wording(tokens(motion), not STATING.isdisjoint(words))


def match(topic: Topic, wording: Wording) -> Match | None:
    """How the wording stands to the topic's motion, or None if it is another motion."""
    known = wordings(topic)
    words, bare = wording.tokens, not wording.is_sentence
    matches = []
    for reading in _collapsed(words, known.terms):
        things = content(reading)
        if bare and things and set(reading) - {BREAK} == things and _is_subject(things, known):
            spare = len(things - {SUBJECT}) if SUBJECT in things else 0
            matches.append(Match(spare, _opposes(topic, things, known), bare=True))
        elif asked := proposed(reading):
            matches += [
                Match(len(things - proposal.things), asked.sign != proposal.sign)
                for proposal in known.proposals
                if proposal.action == asked.action
                and proposal.things <= things
                and _is_harmless(things - proposal.things, proposal, known)
                and (proposal.bans_or_allows or "BAN" not in reading)
            ]
    return min(matches, key=lambda found: found.spare_words, default=None)


def _is_harmless(added: frozenset[str], proposal: Proposal, known: KnownWordings) -> bool:
    """A figure says only how far to go ("raise the minimum wage to 15"), unless the motion has a figure of its own."""
    takes_figure = proposal.action == "raise" and not any(map(str.isdigit, known.harmless))
    return all(takes_figure and word.isdigit() for word in added - known.harmless)


def _is_subject(things: frozenset[str], known: KnownWordings) -> bool:
    """A subject alone, such as "zoos" or "tuition fees", stands for the pool's debate."""
    return things in known.subjects or (SUBJECT in things and things <= known.harmless | {SUBJECT})


def _opposes(topic: Topic, things: frozenset[str], known: KnownWordings) -> bool:
    """Whether the motion is against the subject. Pro on "the death penalty" is con on abolishing it."""
    signs = [proposal.sign for proposal in known.proposals if proposal.things == things and SUBJECT not in things]
    return signs[0] < 0 if signs else topic.favours_subject == "con"


def _readings(words: tuple[str, ...], terms: list[tuple[str, ...]]) -> list[Proposal]:
    return [proposal for reading in _collapsed(words, tuple(terms)) if (proposal := proposed(reading))]


def _collapsed(words: tuple[str, ...], terms: tuple[tuple[str, ...], ...]) -> Iterator[tuple[str, ...]]:
    """The words as they are, then with each term that they hold, in any order, turned into SUBJECT."""
    yield words
    present = Counter(words)
    for term in terms:
        if Counter(term) <= present:
            rest = list(words)
            for word in term[1:]:
                rest.remove(word)
            rest[rest.index(term[0])] = SUBJECT
            yield tuple(rest)


def proposed(words: tuple[str, ...]) -> Proposal | None:
    """None if there is nothing to act on, or if the clauses pull both ways."""
    action = next((action for word, action in ACTIONS.items() if word in words), "")
    # Less funding is against funding, but a lower age is a proposal of its own.
    negative = NEGATIVE if action == "lower" else NEGATIVE | {"LESS"}
    directed = [clause for clause in clauses(words) if set(clause) - content(clause)]
    signs = {prod(-1 if word in negative else 1 for word in clause) for clause in directed} or {1}
    if len(signs) > 1 or not content(words):
        return None
    return Proposal(content(words), action, signs.pop(), bool(action or {"BAN", "ALLOW"} & set(words)))
