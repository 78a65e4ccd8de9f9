"""The entry point: an answer to one of the reasons in an opponent's text, and a question about it."""

from collections.abc import Sequence
from itertools import cycle, islice

from engine import progress
from engine.argument.parts import SHORT
from engine.argument.reader import Passage, Reading, read
from engine.compose.phrasing import spoken
from engine.errors import Refusal
from engine.models.language.interface import WriterDown
from engine.models.registry import Models
from engine.names import quoted
from engine.rebut.framing import main_frame
from engine.rebut.questions import question_for, stock_question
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
WRITER_DOWN_NOTE = "The language model did not answer, so this is the nearest answer that I have without it."


def rebut(
    models: Models, debate: Debate, text: str, side: Side | None = None, answered: Sequence[str] = ()
) -> Rebuttal:
    """`side` is the text's, if it is known. `answered` lists the reasons of earlier rebuttals, which now come last."""
    reading = read(models, text, debate.motion, debate.pool, side)
    if not side and not reading.argues:
        raise Refusal("I can't find a point to answer in that. Send a claim and a reason for it.")
    reasons = sorted(_reasons(reading), key=lambda reason: answered.count(reason.text))
    if not models.has_writer:
        return _without_writer(models, debate, reading, reasons, answered)
    try:
        return _with_writer(models, debate, reading, reasons, answered)
    except WriterDown as down:
        progress.note(WRITER_DOWN_NOTE)
        try:
            return _without_writer(models, debate, reading, reasons, answered)
        except NoAnswer:
            raise down from None


def _reasons(reading: Reading) -> Sequence[Passage]:
    """Where a text gives no reason, its claim is answered."""
    whole = Passage(0, len(reading.text), reading.text, "claim")
    return reading.reasons or reading.having("claim") or reading.sentences or [whole]


def _with_writer(
    models: Models, debate: Debate, reading: Reading, reasons: list[Passage], answered: Sequence[str]
) -> Rebuttal:
    point, covered = _points(reading, reasons, answered)[0]
    enough = LIBRARY_SCORE_SHORT if _is_short(reading) else LIBRARY_SCORE_LONG
    if unit := confirmed_unit(models, debate, point, other_side(reading.side), enough):
        return _from_unit(models, debate, reading, covered, unit)
    progress.report("Writing an answer")
    tried = list(answered)
    for reason in islice(cycle(reasons), DRAFTS):
        if rebuttal := written_rebuttal(models, debate, reading, reason, retry=tried.count(reason.text)):
            return rebuttal
        tried.append(reason.text)
    raise NoAnswer(
        f"I have no {'further ' if debate.said else ''}good answer to that: nothing that I wrote passed my checks. "
        f"Ask them: {stock_question(models, point)}"
    )


def _without_writer(
    models: Models, debate: Debate, reading: Reading, reasons: list[Passage], answered: Sequence[str]
) -> Rebuttal:
    side, points = other_side(reading.side), _points(reading, reasons, answered)
    if debate.pool:
        for point, covered in points:
            if unit := nearest_unit(models, debate, point, side):
                return _from_unit(models, debate, reading, covered, unit)
        raise NoAnswer(
            f"The pool on {quoted(debate.pool.topic.motion)} has no {'further ' if debate.said else ''}good answer to "
            "that. Spell out the reason behind the point, or add an answer with /pool suggest."
        )
    for point, covered in points:
        # A general reason from any frame but the point's own would only change the subject.
        unit = best_reason(models, debate.motion, side, main_frame(models, "general", point), point)
        if unit and debate.allows(unit):
            progress.note(GENERAL_NOTE)
            return Rebuttal(unit.text, stock_question(models, point), _nearest(models, covered, unit), side, unit)
    raise NoAnswer(
        f"I have no good answer to that: the pool has nothing on {quoted(debate.motion.text)}, no general reason fits, "
        "and this bot has no language model to write one. Name a topic from /pool topics, add units with "
        f"/pool suggest, or ask them: {stock_question(models, points[0][0])}"
    )


def _points(reading: Reading, reasons: list[Passage], answered: Sequence[str]) -> list[tuple[str, list[Passage]]]:
    """What to look up in the pool, best first, each with the reasons that it covers."""
    each = [(plain(reason.text), [reason]) for reason in reasons]
    if not _is_short(reading):
        return each
    whole = (plain(reading.text), reasons)
    return [whole] if len(reasons) == 1 else [*each, whole] if answered else [whole, *each]


def _is_short(reading: Reading) -> bool:
    return len(plain(reading.text)) <= SHORT


def _from_unit(models: Models, debate: Debate, reading: Reading, reasons: list[Passage], unit: Unit) -> Rebuttal:
    assert debate.pool
    reason = _nearest(models, reasons, unit)
    question = unit.question or question_for(models, plain(reason), unit.text)
    return Rebuttal(spoken(unit, debate.pool.topic).sentence, question, reason, other_side(reading.side), unit)


def _nearest(models: Models, reasons: list[Passage], unit: Unit) -> str:
    """The reason that the unit speaks to."""
    if len(reasons) == 1:
        return reasons[0].text
    vectors = models.encoder.embed([unit.text, *(plain(reason.text) for reason in reasons)])
    return reasons[int((vectors[1:] @ vectors[0]).argmax())].text
