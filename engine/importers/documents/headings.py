"""What a title, a heading or a label such as "Resolved:" says about the text under it."""

import re
from collections.abc import Callable, Sequence
from pathlib import PurePath
from typing import TypeVar

from engine.errors import Refusal
from engine.importers.stances import STANCES
from engine.names import slug
from engine.text.words import words
from engine.values import Side

Cell = TypeVar("Cell")

LABEL = re.compile(r"(?P<label>[\w'’/#.]+(?: [\w'’/#.]+){0,2})(?::|\s[-–—])(?:\s+|$)")
MOTION_LABELS = {"resolved", "resolution", "the-resolution", "motion", "the-motion", "topic", "be-it-resolved"}
ANSWER_LABELS = {"a2", "at", "a-t", "answer-to", "answers-to", "they-say", "objection", "myth", "counterargument"}
NOTE_LABELS = {
    *("definition", "definitions", "framework", "weighing-mechanism", "weighing", "value", "criterion", "roadmap"),
    *("source", "answers", "author", "date", "note", "todo", "main-article", "see-also"),
}
BACK_MATTER = {"citations", "references", "bibliography", "works-cited", "footnotes", "see-also", "external-links"}
MOTION_OPENINGS = ("this house ", "thw ", "thbt ", "ths ", "thr ", "tho ", "th ", "resolved that ", "be it resolved ")
MOTION_VERBS = {"should", "ought", "must"}
REBUTTAL_FILES = {"rebuttal", "rebuttals", "refutation", "refutations", "blocks", "frontlines"}
# These name a side wherever they stand. "For" or "government" does so only among FILLER.
JARGON: dict[str, Side] = {
    **dict.fromkeys(("aff", "1ac", "2ac", "affirm"), "pro"),
    **dict.fromkeys(("neg", "opp", "1nc", "2nc", "negate"), "con"),
}
FILLER = {
    *("the", "our", "we", "in", "of", "motion", "resolution", "case", "side", "team", "speech", "brief", "notes"),
    *("argument", "arguments", "points", "reasons", "evidence", "contentions", "cards", "constructive"),
}
NO_SIDE = ("support",)  # as a heading, it is the evidence for either side
LAST_IN_A_NAME = ("pro", "con", "gov", "prop", "affirmative", "negative", "opposition")
MOTION_LIST = "That file is a list of motions, with no arguments. /motions import takes such a list."
LONGEST_SIDE_HEADING = 6  # words


def labelled(text: str) -> tuple[str, int]:
    """The label that opens the text, as a slug, and where the rest starts."""
    if found := LABEL.match(text):
        label = slug(found["label"])
        # A dash may as well open an aside.
        is_known = label in MOTION_LABELS | ANSWER_LABELS | NOTE_LABELS or label[-1:].isdigit() or side_named(label)
        if is_known or ":" in found[0]:
            return label, found.end()
    short = text.partition(" ")[0]
    return (slug(short), len(short) + 1) if short in ("A2", "AT", "A/T") and " " in text else ("", 0)


def side_named(heading: str) -> Side | None:
    named = words(heading)
    if len(named) > LONGEST_SIDE_HEADING:
        return None
    telling = [word for word in named if word not in FILLER and not word.isdigit()]
    sides = {JARGON[word] for word in named if word in JARGON}
    is_ballot_measure = telling[:1] in (["prop"], ["proposition"]) and named[-1].isdigit()
    if len(telling) == 1 and telling[0] in STANCES and telling[0] not in NO_SIDE and not is_ballot_measure:
        sides.add(STANCES[telling[0]])
    return sides.pop() if len(sides) == 1 else None


def side_by_side(rows: Sequence[Sequence[Cell]], text_of: Callable[[Cell], str]) -> list[Cell]:
    """If a table has a column for each side, the cells of those columns, one column after the other."""
    sides = {place: side for place, cell in enumerate(rows[0] if rows else ()) if (side := side_named(text_of(cell)))}
    return [row[place] for place in sides for row in rows if place < len(row)] if len(set(sides.values())) > 1 else []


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
    if is_stated or is_proposal or motion.lower().startswith(MOTION_OPENINGS):
        return motion, side
    return "", None


def refuse_motion_list(texts: Sequence[str]) -> None:
    if len(texts) > 1 and 2 * sum(bool(motion_in(text, is_title=False)[0]) for text in texts) > len(texts):
        raise Refusal(MOTION_LIST)


def names_rebuttals(name: str) -> bool:
    return not REBUTTAL_FILES.isdisjoint(words(name))


def _declared(text: str) -> Side | None:
    return next((JARGON[word] for word in words(text) if word in JARGON), None)
