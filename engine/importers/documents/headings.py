"""What a title, a heading or a label such as "Resolved:" says about the text under it."""

import re
from collections.abc import Sequence
from pathlib import PurePath

from engine.errors import Refusal
from engine.importers.stances import STANCES
from engine.names import slug
from engine.text.words import words
from engine.values import Part, Side

LABEL = re.compile(r"(?P<label>[\w'’/#.-]+(?: [\w'’/#.]+){0,2})(?::(?:\s+|$)|\s[-–—]\s|—|-{2,3})")
NUMBER = r"(?:\d{1,3}|[a-h]|[ivx]{1,4}|one|two|three|four|five|six|first|second|third|fourth|fifth)"
NUMBERED = re.compile(rf"(?:{NUMBER}-)?(?P<kind>.+?)(?:-{NUMBER}|(?<=\bc)\d)?")
BARE_LABEL = re.compile(rf"(?:A2|AT|A/T) |(?i:(?:contention|sub-?point|advantage|argument) {NUMBER}(?:[.)] |\.?$))")
SIGNPOST = re.compile(rf"(?:my|our) {NUMBER} (?:contention|argument)(?: is(?: that|:)?|:) ", re.IGNORECASE)
MOTION_LABELS = {"resolved", "resolution", "the-resolution", "motion", "the-motion", "topic", "be-it-resolved"}
CLAIM_LABELS = {"contention", "c", "argument", "advantage", "disadvantage", "point", "reason", "claim", "tag"}
SUBPOINT_LABELS = {"subpoint", "sub-point"}
THEIR_LABELS = {
    "a2",
    "at",
    "a-t",
    "answer-to",
    "answers-to",
    "they-say",
    "objection",
    "myth",
    "counterargument",
    "counter",
}
SOURCE_LABELS = {"source", "citation", "cite"}
PART_LABELS: dict[str, Part] = {
    **dict.fromkeys(("why", "reasoning", "warrant", "analysis", "mechanism", "explanation", *SUBPOINT_LABELS), "why"),
    **dict.fromkeys(("evidence", "card", "proof"), "evidence"),
    **dict.fromkeys(("example", "examples"), "example"),
    **dict.fromkeys(("impact", "impacts", "why-it-matters"), "matters"),
    **dict.fromkeys(("answer", "response", "rebuttal", "we-say"), "answer"),
}
NOTE_LABELS = {
    *("definition", "definitions", "framework", "weighing-mechanism", "value", "criterion", "roadmap"),
    *("answers", "author", "date", "note", "todo", "main-article"),
}
BACK_MATTER = {
    *("citations", "references", "sources", "bibliography", "works-cited", "footnotes", "see-also", "external-links")
}
KNOWN_LABELS = {
    *(*MOTION_LABELS, *CLAIM_LABELS, *THEIR_LABELS, *SOURCE_LABELS, *PART_LABELS, *NOTE_LABELS, *BACK_MATTER)
}
MOTION_OPENING = re.compile(r"(?:this house|th(?:w|bt|b|s|r|o|p)?|resolved that|be it resolved),? ", re.IGNORECASE)
MOTION_VERBS = {"should", "ought", "must"}
REBUTTAL_FILES = {"rebuttal", "rebuttals", "refutation", "refutations", "blocks", "frontlines"}
# These name a side in a title or a file's name. "For" or "government" does so only among FILLER.
JARGON: dict[str, Side] = {
    **dict.fromkeys(("aff", "1ac", "2ac", "affirm"), "pro"),
    **dict.fromkeys(("neg", "opp", "1nc", "2nc", "negate"), "con"),
}
FILLER = {
    *("the", "our", "we", "in", "of", "motion", "resolution", "case", "side", "team", "speech", "brief", "notes"),
    *("argument", "arguments", "points", "reasons", "evidence", "contentions", "cards", "constructive", "main", "key"),
}
# A heading that opens with one of these takes a side on what it goes on to name, which need not be the motion.
LEANINGS: dict[str, Side] = {
    **dict.fromkeys(
        ("for", "pro", "pros", "favour", "favor", "supporting", "positive", "advantages", "benefits"), "pro"
    ),
    **dict.fromkeys(("against", "anti", "cons", "opposing", "negative", "disadvantages", "drawbacks"), "con"),
}
NO_SIDE = ("support",)  # as a heading, it is the evidence for either side
LAST_IN_A_NAME = ("pro", "con", "gov", "prop", "affirmative", "negative", "opposition")
MOTION_LIST = "That file is a list of motions, with no arguments. /motions import takes such a list."
LONGEST_SIDE_HEADING = 8  # words
SEGMENT = re.compile(r"[:|()–—]|\s-\s|--")


def labelled(text: str) -> tuple[str, int]:
    """The known label that opens the text or is all of it, without its number, and where the rest starts."""
    if announced := SIGNPOST.match(text):
        return "contention", announced.end()
    for end in (found.end() for found in (LABEL.match(text), BARE_LABEL.match(text)) if found):
        label = slug(text[:end])
        kind = numbered["kind"] if label not in KNOWN_LABELS and (numbered := NUMBERED.fullmatch(label)) else label
        if kind in KNOWN_LABELS or side_named(label):
            return kind if kind in KNOWN_LABELS else label, end
    return (whole, len(text)) if len(text) < 20 and (whole := slug(text)) in KNOWN_LABELS else ("", 0)


def side_named(heading: str) -> Side | None:
    """The side that these words name, if they say nothing else."""
    named = words(heading) if len(heading) < 100 else []
    telling = [word for word in named if word not in FILLER and not word.isdigit() and word not in REBUTTAL_FILES]
    is_ballot_measure = telling[:1] in (["prop"], ["proposition"]) and named[-1].isdigit() and int(named[-1][:3]) > 4
    sides = {JARGON.get(word) or STANCES.get(word) for word in telling}
    return sides.pop() if len(sides) == 1 and telling[0] not in NO_SIDE and not is_ballot_measure else None


def side_of_heading(heading: str, is_title: bool) -> Side | None:
    """As in "1NC---CP" or "For: Zoos should close", and not in a tag such as "Licensing solves the aff"."""
    if labelled(heading)[0] in THEIR_LABELS:
        return None
    first, *others = SEGMENT.split(heading)
    sides = {side_named(first), *(JARGON.get(slug(segment)) for segment in others)}
    if len(named := words(heading)) <= LONGEST_SIDE_HEADING:
        sides |= {JARGON[word] for word in named if word in JARGON and (is_title or word[0].isdigit())}
    sides.discard(None)
    return sides.pop() if len(sides) == 1 else None


def leaning_of(heading: str) -> tuple[Side, str] | None:
    """The side and the subject of a heading such as "The case against zoos"."""
    named = words(heading)
    at = next((at for at, word in enumerate(named) if word not in FILLER and not word.isdigit()), None)
    if at is None or named[at] not in LEANINGS or len(named) > LONGEST_SIDE_HEADING or "," in heading:
        return None
    return LEANINGS[named[at]], " ".join(named[at + 1 :]).removeprefix("of ")


def side_in_name(filename: str) -> Side | None:
    named = [word for word in words(PurePath(filename).stem) if not word.isdigit()]
    sides = {JARGON[word] for word in named if word in JARGON}
    if named and named[-1] in LAST_IN_A_NAME:
        sides |= {STANCES[word] for word in named if word in LAST_IN_A_NAME}
    return sides.pop() if len(sides) == 1 else None


def motion_in(text: str, is_title: bool) -> tuple[str, Side | None]:
    """The motion that a line states, and the side that it takes, as "Resolved: We affirm; ..." does."""
    label, start = labelled(text)
    is_stated = label in MOTION_LABELS
    motion = text[start:] if is_stated or side_named(label) else text
    side = side_named(label)
    if not is_stated and (at := motion.find("Resolved:")) > 0:
        side, motion, is_stated = side or _declared(motion[:at]), motion[at + len("Resolved:") :], True
    for mark in ";:":
        before, _, after = motion.partition(mark)
        if after and (declared := side_named(before)):
            side, motion = declared, after
    motion = motion.strip(' "“”')
    is_proposal = is_title and not MOTION_VERBS.isdisjoint(words(motion))
    if is_stated or is_proposal or MOTION_OPENING.match(motion):
        return motion, side
    return "", None


def refuse_motion_list(texts: Sequence[str]) -> None:
    if len(texts) > 1 and 2 * sum(bool(motion_in(text, is_title=False)[0]) for text in texts) > len(texts):
        raise Refusal(MOTION_LIST)


def names_rebuttals(name: str) -> bool:
    return not REBUTTAL_FILES.isdisjoint(words(name))


def _declared(text: str) -> Side | None:
    return next((JARGON[word] for word in words(text) if word in JARGON), None)
