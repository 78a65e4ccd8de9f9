"""Having the language model answer a text."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from engine import progress
from engine.argument.reader import Reading
from engine.frames.main_frame import main_frame
from engine.models.language.interface import WriterDown
from engine.models.lines import Line
from engine.models.registry import Models
from engine.models.task import RETRY_TEMPERATURE, Budget, Flaw, TaskFailed
from engine.motions.affirmative import affirmative
from engine.motions.positions import denial
from engine.offline.rebut import stock_question
from engine.rebut.values import Debate, Rebuttal
from engine.tasks.answer_point import ANSWER_POINT, Exchange, as_sent, check
from engine.text.markup import plain
from engine.values import WRITTEN_FOR_YOU, Side, Unit, other_side


def written_rebuttal(
    models: Models, debate: Debate, reading: Reading, reasons: Sequence[str], is_chosen: bool
) -> Rebuttal:
    """Of the first reason if that `is_chosen`, and else of the one that the model takes for the main one.

    Raises TaskFailed, or WriterDown.
    """
    side, exchange = other_side(reading.side), _exchange(debate, reading, reasons[0] if is_chosen else "")

    def within_rules(models: Models, given: Exchange, said: Line, earlier: Sequence[Line]) -> Flaw | None:
        frame = _frame(models, debate, as_sent(given, said.value)) if said.name == "reply" and debate.disabled else ""
        if frame in debate.disabled:
            return Flaw(f"was about {frame}. Give another kind of reason")
        return check(models, given, said, earlier)

    def show(lines: Sequence[Line]) -> None:
        if lines[-1].name == "reply":
            progress.show(as_sent(exchange, lines[-1].value))

    progress.report("Writing an answer")
    task, heat = replace(ANSWER_POINT, check=within_rules), RETRY_TEMPERATURE if is_chosen else 0.0
    written = task.run(models, exchange, seed=debate.seed, temperature=heat, on_lines=show)
    text = as_sent(exchange, written.reply)
    reason = reasons[0] if is_chosen else nearest_reason(models, reasons, text)
    question = written.question or stock_question(models, reason)
    return Rebuttal(text, question, reason, side, written_unit(models, debate, side, text))


def written_question(models: Models, debate: Debate, reading: Reading, reason: str, reply: str) -> str:
    """For a stored reply that has none. Empty if none could be written."""
    with suppress(TaskFailed, WriterDown):
        given = _exchange(debate, reading, reason)
        return ANSWER_POINT.run(models, given, start=[Line("reply", reply)], budget=Budget(1)).question
    return ""


def written_unit(models: Models, debate: Debate, side: Side, text: str) -> Unit:
    motion, frame = debate.motion, _frame(models, debate, text)
    return Unit("written", motion.name, motion.translate(side), "point", text, frame, source=WRITTEN_FOR_YOU)


def nearest_reason(models: Models, reasons: Sequence[str], said: str) -> str:
    if len(reasons) == 1:
        return reasons[0]
    vectors = models.encoder.embed([said, *map(plain, reasons)])
    return reasons[int((vectors[1:] @ vectors[0]).argmax())]


def _exchange(debate: Debate, reading: Reading, reason: str) -> Exchange:
    """Where their side is in doubt, it is the view that they gave which is denied."""
    positions, side = debate.positions, other_side(reading.side)
    theirs, ours = affirmative(positions.of(reading.side)), affirmative(positions.of(side))
    if reading.view and not reading.sure:
        theirs, ours = reading.view, denial(reading.view)
    return Exchange(
        i_said=debate.last_point,
        my_opponent_wrote=plain(reading.text),
        they_think=theirs,
        i_think=ours,
        their_reason_to_answer=plain(reason),
        positions=positions,
        said=tuple(debate.said),
    )


def _frame(models: Models, debate: Debate, text: str) -> str:
    return main_frame(models, debate.motion.topic.frameset if debate.motion.topic else "general", text)
