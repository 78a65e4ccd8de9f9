"""The entry point: an answer to one of the reasons in an opponent's text, and a question about it."""

from collections.abc import Sequence
from itertools import chain, cycle, islice

from engine import progress
from engine.argument.reader import Passage, Reading, read
from engine.compose.phrasing import spoken
from engine.errors import Refusal
from engine.models.language.interface import WriterDown
from engine.models.registry import Models
from engine.names import quoted
from engine.rebut.framing import main_frame
from engine.rebut.questions import question_for, stock_question
from engine.rebut.quoting import is_short, nearest_reason, reasons_of
from engine.rebut.units import confirmed_unit, nearest_unit
from engine.rebut.values import Debate, NoAnswer, Rebuttal
from engine.rebut.writing import DRAFTS, written_rebuttal
from engine.reframe.general import best_reason
from engine.text.markup import plain
from engine.values import Side, Unit, other_side

# The score from which a library unit is used and nothing is written. A short point is owed a quick answer, while one
# sentence out of a long text is easily matched with the wrong unit.
LIBRARY_SCORE_SHORT, LIBRARY_SCORE_LONG = 0.2, 0.3
GENERAL_NOTE = "The pool has no units on this motion, so this is a general reason and not evidence about it."
WRITER_DOWN_NOTE = "The language model did not answer, so this is the pool's nearest answer."


def rebut(
    models: Models, debate: Debate, text: str, side: Side | None = None, answered: Sequence[str] = ()
) -> Rebuttal:
    """`side` is the text's, if it is known. `answered` lists the reasons of earlier rebuttals, which now come last."""
    reading = read(models, text, debate.motion, debate.pool, side)
    if not side and not reading.argues:
        raise Refusal("I can't find a point to answer in that. Send a claim and a reason for it.")
    reasons = sorted(reasons_of(reading), key=lambda reason: answered.count(reason.text))
    if not models.has_writer:
        return _without_writer(models, debate, reading, reasons, answered)
    try:
        return _with_writer(models, debate, reading, reasons, answered)
    except WriterDown:
        if not (rebuttal := _nearest_in_pool(models, debate, reading, reasons, answered)):
            raise
    progress.note(WRITER_DOWN_NOTE)
    return rebuttal


def _with_writer(
    models: Models, debate: Debate, reading: Reading, reasons: list[Passage], answered: Sequence[str]
) -> Rebuttal:
    point, covered = _points(reading, reasons, answered)[0]
    enough = LIBRARY_SCORE_SHORT if is_short(reading) else LIBRARY_SCORE_LONG
    if unit := confirmed_unit(models, debate, point, other_side(reading.side), enough):
        return _from_unit(models, debate, reading, covered, unit)
    progress.report("Writing an answer")
    tried = list(answered)
    # The model finds a text's main reason better than the small models do, so the first draft is left to it.
    for reason in islice(chain([] if answered else [None], cycle(reasons)), DRAFTS):
        named = reason.text if reason else ""
        if rebuttal := written_rebuttal(models, debate, reading, reason, retry=tried.count(named)):
            return rebuttal
        tried.append(named)
    raise NoAnswer(
        f"I have no {'further ' if debate.said else ''}good answer to that: nothing that I wrote passed my checks. "
        f"Ask them: {stock_question(models, point)}"
    )


def _without_writer(
    models: Models, debate: Debate, reading: Reading, reasons: list[Passage], answered: Sequence[str]
) -> Rebuttal:
    if debate.pool:
        if rebuttal := _nearest_in_pool(models, debate, reading, reasons, answered):
            return rebuttal
        raise NoAnswer(
            f"The pool on {quoted(debate.pool.topic.motion)} has no {'further ' if debate.said else ''}good answer to "
            "that. Spell out the reason behind the point, or add an answer with /pool suggest."
        )
    side, points = other_side(reading.side), _points(reading, reasons, answered)
    # A general reason is too thin for a long text, and from any frame but the point's own it changes the subject.
    for point, covered in points if is_short(reading) else ():
        unit = best_reason(models, debate.motion, side, main_frame(models, "general", point), point)
        if unit and debate.allows(unit):
            progress.note(GENERAL_NOTE)
            return Rebuttal(
                unit.text, stock_question(models, point), nearest_reason(models, covered, unit.text), side, unit
            )
    raise NoAnswer(
        f"I have no good answer to that: the pool has nothing on {quoted(debate.motion.text)}, no general reason fits, "
        "and this bot has no language model to write one. Name a topic from /pool topics, add units with "
        f"/pool suggest, or ask them: {stock_question(models, points[0][0])}"
    )


def _nearest_in_pool(
    models: Models, debate: Debate, reading: Reading, reasons: list[Passage], answered: Sequence[str]
) -> Rebuttal | None:
    for point, covered in _points(reading, reasons, answered):
        if unit := nearest_unit(models, debate, point, other_side(reading.side)):
            return _from_unit(models, debate, reading, covered, unit)
    return None


def _points(reading: Reading, reasons: list[Passage], answered: Sequence[str]) -> list[tuple[str, list[Passage]]]:
    """What to look up in the pool, best first, each with the reasons that it covers."""
    each = [(plain(reason.text), [reason]) for reason in reasons]
    if not is_short(reading):
        return each
    whole = (plain(reading.text), reasons)
    return [whole] if len(reasons) == 1 else [*each, whole] if answered else [whole, *each]


def _from_unit(models: Models, debate: Debate, reading: Reading, reasons: list[Passage], unit: Unit) -> Rebuttal:
    assert debate.pool
    reason = nearest_reason(models, reasons, unit.text)
    question = unit.question or question_for(models, plain(reason), unit.text)
    return Rebuttal(spoken(unit, debate.pool.topic).sentence, question, reason, other_side(reading.side), unit)
