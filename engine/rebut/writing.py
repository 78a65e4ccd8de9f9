"""Having the language model answer one reason, and checking what it wrote."""

from dataclasses import replace
from itertools import takewhile

from engine.argument.reader import Passage, Reading
from engine.argument.view import after_view
from engine.checks.facts import invented
from engine.models.language.interface import Prompt
from engine.models.language.prompts import cue, prompt
from engine.models.registry import Models
from engine.rebut.checks import fault_in, is_for_opponent
from engine.rebut.framing import main_frame
from engine.rebut.questions import is_fit_to_ask, question_for
from engine.rebut.quoting import nearest_reason, reasons_of
from engine.rebut.values import Debate, Rebuttal
from engine.text.capitals import capitalised
from engine.text.markup import plain
from engine.text.sentences import sentences
from engine.values import WRITTEN_FOR_YOU, Side, Unit, other_side

LONGEST_REASON = 500
OBJECTION_TOKENS, QUESTION_TOKENS = 60, 34
OBJECTION_STOPS = ("\n", "However", "Don't you", "?")
DRAFTS = 3  # for one request, before giving up
RETRY_TEMPERATURE = 0.8


def written_rebuttal(
    models: Models, debate: Debate, reading: Reading, reason: Passage | None, retry: int = 0
) -> Rebuttal | None:
    """None if the draft fails a check. With no `reason`, the model picks the main one. A retry is sampled."""
    request = _request(models, debate, reading, reason, retry)
    restated = _continued(models, request, "", request.opening)[0]
    if not _is_statement(restated):
        return None
    side, theirs = other_side(reading.side), f"{debate.last_point} {reading.text}"
    objection = _objection(models, request, restated, f"{theirs} {debate.motion.text}")
    point = capitalised(objection.removeprefix(cue("rebuttal", "objection")).strip())
    unit, text = written_unit(models, debate, side, point), f"{restated} {objection}"
    if fault_in(models, debate, unit, text, theirs):
        return None
    # An answer to the writer's view opposes them even if that view was put on the wrong side, so it is not checked.
    if not reading.view and is_for_opponent(models, debate, unit):
        return None
    answers = reason.text if reason else nearest_reason(models, reasons_of(reading), restated)
    asked = _continued(models, replace(request, max_tokens=QUESTION_TOKENS), text, cue("rebuttal", "question"))[0]
    question = asked if is_fit_to_ask(asked, reading.text, text) else question_for(models, plain(answers), point)
    return Rebuttal(text, question, answers, side, unit)


def _request(models: Models, debate: Debate, reading: Reading, reason: Passage | None, retry: int) -> Prompt:
    request = prompt(
        "rebuttal",
        earlier=debate.last_point,
        reason=plain(reason.text)[:LONGEST_REASON] if reason else "",
        seed=debate.seed + retry,
        temperature=RETRY_TEMPERATURE if retry else None,
    )
    return after_view(models, reading.text, debate.motion, reading.side, reading.view, request)


def _objection(models: Models, request: Prompt, restated: str, source: str) -> str:
    """Its first sentence, and the second unless that turns back or invents."""
    asked = replace(request, max_tokens=OBJECTION_TOKENS, stop=OBJECTION_STOPS)
    said = _continued(models, asked, restated, cue("rebuttal", "objection"))[:2]
    return " ".join(takewhile(lambda sentence: _is_statement(sentence) and not invented(sentence, source), said))


def _continued(models: Models, request: Prompt, said: str, opening: str) -> list[str]:
    [rest] = models.writer.finish([replace(request, opening=f"{said} {opening}".strip())])
    return sentences(opening + rest)


def _is_statement(sentence: str) -> bool:
    """Whole, and addressed to the writer and not about them."""
    return sentence.rstrip("\"'”’)").endswith((".", "!")) and "the writer" not in sentence.lower()


def written_unit(models: Models, debate: Debate, side: Side, text: str) -> Unit:
    motion = debate.motion
    frame = main_frame(models, motion.topic.frameset if motion.topic else "general", text)
    return Unit("written", motion.name, motion.translate(side), "point", text, frame, source=WRITTEN_FOR_YOU)
