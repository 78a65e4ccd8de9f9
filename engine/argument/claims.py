"""Putting right the stance classifier's slips about where a claim is. A lost claim costs the member their voice."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise, product

from engine.motions.positions import POLICY_VERBS

REASONS = ("clause", "predicate", "phrase")
VERDICT = re.compile(
    r"\b(?:(?:bad|terrible|awful|dumb|stupid|good|great) (?:idea|thing)|mistake|nonsense|dead end|ain['’]?t it|ftw|"
    r"(?:is|are|be) (?:so |just )?(?:bad|dumb|stupid|a joke|a scam)|more (?:harm|good) than|way to go|no.brainer)\b",
    re.I,
)
DEMAND = re.compile(
    rf"(?:just |please |pls )?(?:don['’]?t )?(?:{POLICY_VERBS}|go)\b|"
    rf".*\b(?:should|must|needs? to|ha(?:ve|s) to)(?:n['’]?t| not)? (?:{POLICY_VERBS}|stay|go|"
    r"be (?:il)?legal|be \w+ed)\b",
    re.I,
)
SHOULD = re.compile(r"\bshould(?:n['’]?t)?\b", re.I)
SEGMENT = re.compile(r"\w(?:(?!\band\b)[^,.;:!?\n])*")
BEFORE_BECAUSE = re.compile(r"\W*(\w[^.!?,\n]*?),? (?:because|bc|cuz|cos|coz|since|so that) ", re.I)
LATE_JOINT = re.compile(r",? (?:and )?(?:so|(?:that|which)(?: is|['’]?s) why) ((?:\w+ ){0,2}\w+)$", re.I)
LONGEST_CLAIM = 9  # words, when a rule and not the classifier finds it


@dataclass(frozen=True)
class Part:
    start: int
    end: int
    kind: str


def repaired(words: str, parts: list[Part], subject: str) -> list[Part]:
    if not any(part.kind == "claim" for part in parts):
        return _with_a_claim(words, parts)
    return _without_stray_claims(words, _with_whole_claims(words, parts), subject)


def _with_a_claim(words: str, parts: list[Part]) -> list[Part]:
    """The claim is what stands before "because", or a short demand or verdict that leaves a reason beside it."""
    reasons = [part for part in parts if part.kind in REASONS]
    opening = BEFORE_BECAUSE.match(words)
    if reasons and opening and len(opening[1].split()) > 2 and reasons[-1].start >= opening.end():
        return [Part(*opening.span(1), "claim"), *(part for part in parts if part.start >= opening.end())]
    for cue, segment in product((DEMAND.match, VERDICT.search, SHOULD.search), SEGMENT.finditer(words)):
        said = re.sub(r"^and ", "", segment[0]).rstrip()
        claim = Part(segment.start() + segment[0].index(said), segment.start() + len(segment[0].rstrip()), "claim")
        if len(said.split()) <= LONGEST_CLAIM and cue(said):
            rest = [piece for part in parts for piece in _outside(words, part, claim)]
            if any(part.kind in REASONS for part in rest):
                return sorted([claim, *rest], key=lambda part: part.start)
    return parts


def _outside(words: str, part: Part, claim: Part) -> list[Part]:
    pieces = []
    for start, end in ((part.start, min(part.end, claim.start)), (max(part.start, claim.end), part.end)):
        if found := re.search(r"(?!and\b)\b\w.*\w", words[start:end].removesuffix(" and ")):
            pieces.append(Part(start + found.start(), start + found.end(), part.kind))
    return pieces


def _with_whole_claims(words: str, parts: list[Part]) -> list[Part]:
    """In "... and that's why I want it banned", the claim starts at "I", wherever the classifier put the cut."""
    parts = list(parts)
    for index, (reason, claim) in enumerate(pairwise(parts)):
        touching = reason.kind in REASONS and claim.kind == "claim" and not words[reason.end : claim.start].strip()
        if touching and (late := LATE_JOINT.search(words, reason.start, reason.end)):
            parts[index : index + 2] = replace(reason, end=late.start()), replace(claim, start=late.start(1))
    return parts


def _without_stray_claims(words: str, parts: list[Part], subject: str) -> list[Part]:
    """Beside a claim that names the subject, a mere "own it" belongs to the reason before it."""
    said = {part: words[part.start : part.end] for part in parts if part.kind == "claim"}
    named = [part for part in said if subject and subject.lower() in said[part].lower()]
    stray = {
        part
        for before, part in pairwise(parts)
        if named and part in said and part not in named and before.kind in REASONS
        if words[before.end : part.start].strip() == ","
        and not (DEMAND.match(said[part]) or VERDICT.search(said[part]))
        if re.search(r"[.!?]", words[part.end : named[-1].start])
    }
    return [replace(part, kind="clause") if part in stray else part for part in parts]
