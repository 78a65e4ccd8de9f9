"""State the positions that a motion's stock opening and a plain "should" do not settle. Each call is one line."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache

from engine.checks.facts import new_facts
from engine.models.language.interface import WriterDown
from engine.models.lines import Line, line
from engine.models.registry import Models
from engine.models.task import Flaw, Task, TaskFailed
from engine.motions import openings, positions
from engine.text.words import stems, words
from engine.values import Motion, Positions

KEPT_WORDS = 0.5  # the share of the motion's words that a position must have
CONTRADICTS = 0.5


@dataclass(frozen=True)
class Worded:
    motion: str


@dataclass(frozen=True)
class Statement:
    statement: str = line("one sentence")


@dataclass(frozen=True)
class Denial:
    denial: str = line("one sentence")


def _strays(text: str, motion: str) -> Flaw | None:
    own = stems(motion)
    if len(own & stems(text)) < KEPT_WORDS * min(len(own), 1 + len(stems(text))):
        return Flaw("left the subject. Keep the motion's own words")
    return new_facts(text, motion)


def _states(models: Models, given: Worded, said: Line, before: Sequence[Line]) -> Flaw | None:
    if said.value.endswith("?") or openings.has_opening(said.value):
        return Flaw("was not a plain statement")
    return _strays(said.value, given.motion)


def _denies(models: Models, given: Worded, said: Line, before: Sequence[Line]) -> Flaw | None:
    if flaw := _strays(said.value, given.motion):
        return flaw
    pro, con = given.motion, said.value.rstrip(".")
    # The classifiers read "A over B" as "B over A".
    is_swapped = words(pro) != words(con) and sorted(words(pro)) == sorted(words(con))
    if is_swapped or models.classifiers.relations([(pro, con), (con, pro)])[:, 0].max() >= CONTRADICTS:
        return None
    return Flaw("did not say the opposite")


STATE = Task(
    "Turn the debate motion into the plain sentence that its Yes side defends. Keep its words, add no opinion, "
    "and give capitals only to names.",
    Statement,
    (
        (Worded("Which is better, renting or buying?"), Statement("Renting is better than buying.")),
        (Worded("THW Tax The United Nations Staff"), Statement("We should tax the United Nations staff.")),
        (Worded("TH fears the decline of pubs"), Statement("We should fear the decline of pubs.")),
        (Worded("Toll roads"), Statement("We should have toll roads.")),
    ),
    _states,
    max_tokens=120,
    calls=2,
)
DENY = Task(
    "Write what the other side of the debate maintains: the plain opposite of the motion. "
    "Change as few words as you can, and give no reason.",
    Denial,
    (
        (Worded("It is fair for shops to open late"), Denial("It is not fair for shops to open late.")),
        (Worded("Tipping has done more harm than good"), Denial("Tipping has done more good than harm.")),
        (Worded("We should prefer quiet to fame"), Denial("We should prefer fame to quiet.")),
        (Worded("Poets have no place in court"), Denial("Poets have a place in court.")),
        (Worded("We should only fund local art"), Denial("We should not limit funding to local art.")),
    ),
    _denies,
    max_tokens=120,
    calls=2,
)


def understood(models: Models, motion: Motion) -> Motion:
    """The motion with its positions, from the models where no rule gives them."""
    if motion.positions or (motion.topic and motion.topic.theme):
        return motion
    wording = motion.topic.motion if motion.topic else motion.text
    if positions.by_rule(wording) and not _is_garbled(wording):
        return motion
    try:
        found = _read(models, wording, models.has_writer)
    except WriterDown:
        found = _read(models, wording, False)
    return replace(motion, positions=Positions(found.con, found.pro) if motion.reversed else found)


def _is_garbled(wording: str) -> bool:
    return openings.is_title_case(wording) or openings.has_opening(positions.statement(wording))


@lru_cache(maxsize=64)
def _read(models: Models, wording: str, may_write: bool) -> Positions:
    parts = openings.expanded(wording)
    pro = positions.statement(parts.claim)
    pro = positions.unasked(models, pro) or pro
    is_subject = positions.is_unmarked(pro) and words(pro) == words(wording)
    if may_write and (is_subject or positions.is_question(pro) or _is_garbled(wording)):
        with suppress(TaskFailed):
            parts = openings.expanded(STATE.run(models, Worded(wording)).statement)
            pro = parts.claim
    if parts.denial:
        return parts.positions(pro, parts.denial)
    if may_write and not positions.by_rule(pro) and not positions.is_question(pro):
        with suppress(TaskFailed):
            return parts.positions(pro, DENY.run(models, Worded(pro)).denial.strip(' ."'))
    plain = positions.plain_positions(pro if is_subject else f"THBT {pro}")  # a claim, however short
    return parts.positions(plain.pro, plain.con)
