"""The entry point: an answer to one of the reasons in an opponent's text, and a question about it."""

from collections.abc import Sequence
from contextlib import suppress

from engine import progress
from engine.argument.reader import Reading, read
from engine.compose.phrasing import spoken
from engine.errors import Refusal, SideUnclear
from engine.frames.main_frame import main_frame
from engine.models.language.interface import WriterDown
from engine.models.registry import Models
from engine.models.task import TaskFailed
from engine.offline.rebut import challenge, stock_question
from engine.rebut.stored import LIKELY, MEETS, Stored, stored_answers
from engine.rebut.values import Debate, NoAnswer, Rebuttal
from engine.rebut.writing import nearest_reason, written_question, written_rebuttal
from engine.tasks.hear_reply import HEAR_REPLY, Turn
from engine.text.markup import plain
from engine.values import Side, Unit, other_side

MOST_REASONS = 3  # of a text, that are looked up in the pool
WRITER_DOWN_NOTE = "The language model did not answer, so nothing was written for this text."
CHALLENGE_NOTE = "The pool has no answer to this, so I only challenge it. Add one with /pool suggest."


def rebut(
    models: Models, debate: Debate, text: str, side: Side | None = None, answered: Sequence[str] = ()
) -> Rebuttal:
    """`side` is the text's, if it is known. `answered` lists the reasons of earlier rebuttals, which now come last."""
    reading = read(models, text, debate.motion, debate.pool, side, may_ask=False)
    if not side and not reading.argues:
        raise Refusal("I can't find a point to answer in that. Send a claim and a reason for it.")
    if not (reading.sure or reading.view):  # a view can be answered, whichever side it is on
        raise SideUnclear(debate.motion)
    return answer(models, debate, reading, answered) or _challenge(models, debate, reading, answered)


def answer(models: Models, debate: Debate, reading: Reading, answered: Sequence[str] = ()) -> Rebuttal | None:
    """A stored answer that meets a reason, else a written one, else the nearest stored one, if any is near."""
    reasons = _reasons(reading, answered)
    found = _look_up(models, debate, reading, reasons, answered)
    if models.has_writer:
        try:
            if reading.sure and (meeting := _meeting(models, found)):
                return _lifted(models, debate, reading, meeting, reasons)
            return written_rebuttal(models, debate, reading, reasons, is_chosen=bool(answered))
        except WriterDown:
            progress.note(WRITER_DOWN_NOTE)
        except TaskFailed:
            pass
    if not found:
        return None
    return _lifted(models, debate, reading, _meeting_plainly(found) or found[0], reasons, may_write=False)


def _reasons(reading: Reading, answered: Sequence[str]) -> list[str]:
    """In the writer's exact words, the least answered and then the most central first."""
    reasons = [passage.text for passage in reading.reasons or reading.sentences] or [reading.text]
    return sorted(reasons, key=answered.count)


def _look_up(
    models: Models, debate: Debate, reading: Reading, reasons: list[str], answered: Sequence[str]
) -> list[Stored]:
    """Best first. A single sentence is one point, until a part of it has had its answer."""
    waiting = [reason for reason in reasons if answered.count(reason) == answered.count(reasons[0])]
    is_one_point = len(reading.sentences) == 1 and len(waiting) == len(reasons)
    points = [reading.text] if is_one_point else waiting[:MOST_REASONS]
    found = [one for point in points for one in stored_answers(models, debate, point, other_side(reading.side))]
    return sorted(found, key=lambda one: -one.score)


def _meeting_plainly(found: list[Stored]) -> Stored | None:
    """The club's first."""
    return min((one for one in found if one.score >= MEETS), key=lambda one: one.unit.is_by_model, default=None)


def _meeting(models: Models, found: list[Stored]) -> Stored | None:
    """The club's units seldom say what they answer, so the language model is asked about the nearest of them."""
    own = next((one for one in found if not one.unit.is_by_model), None)
    if own and LIKELY <= own.score < MEETS:
        with suppress(TaskFailed):
            if HEAR_REPLY.run(models, Turn(plain(own.point), own.unit.text)).act == "answers the point":
                return own
    return _meeting_plainly(found)


def _lifted(
    models: Models, debate: Debate, reading: Reading, stored: Stored, reasons: list[str], may_write: bool = True
) -> Rebuttal:
    assert debate.pool
    unit, text = stored.unit, spoken(stored.unit, debate.pool.topic).sentence
    reason = stored.point if stored.point in reasons else nearest_reason(models, reasons, unit.text)
    question = unit.question
    if may_write and not question:
        progress.show(text)
        question = written_question(models, debate, reading, reason, text)
    return Rebuttal(text, question or stock_question(models, reason), reason, other_side(reading.side), unit)


def _challenge(models: Models, debate: Debate, reading: Reading, answered: Sequence[str]) -> Rebuttal:
    reason, side, motion = _reasons(reading, answered)[0], other_side(reading.side), debate.motion
    text, question = challenge(plain(reason), debate.positions.of(side)), stock_question(models, reason)
    if text in debate.said:
        raise NoAnswer(f"I have no further good answer to that. Ask them: {question}")
    progress.note(CHALLENGE_NOTE)
    unit = Unit("challenge", motion.name, motion.translate(side), "point", text, main_frame(models, "general", reason))
    return Rebuttal(text, question, reason, side, unit)
