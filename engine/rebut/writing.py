"""Having the language model answer one reason, and checking what it wrote."""

from dataclasses import replace

from engine.argument.reader import Passage, Reading
from engine.models.language.interface import Prompt
from engine.models.language.prompts import cue, prompt
from engine.models.registry import Models
from engine.motions.positions import position
from engine.rebut.checks import fault_in
from engine.rebut.framing import main_frame
from engine.rebut.questions import as_question, question_for
from engine.rebut.values import Debate, Rebuttal
from engine.text.capitals import capitalised
from engine.text.markup import plain
from engine.values import WRITTEN_FOR_YOU, Side, Unit, other_side

CONTEXT_CHARACTERS = 260  # of a reason and what leads up to it, since reading the prompt is half the wait
LONGEST_REASON = 500
DRAFTS = 3  # for one request, before giving up
RETRY_TEMPERATURE = 0.8


def written_rebuttal(
    models: Models, debate: Debate, reading: Reading, reason: Passage, retry: int = 0
) -> Rebuttal | None:
    """None if the draft fails a check. The first try at a reason is the model's likeliest, and a retry is sampled."""
    side = other_side(reading.side)
    ours, theirs = position(debate.motion, side), position(debate.motion, reading.side)
    request = prompt(
        "rebuttal",
        earlier=debate.last_point,
        theirs=theirs,
        before=_lead_up(reading, reason),
        reason=plain(reason.text)[:LONGEST_REASON],
        ours=ours,
        seed=debate.seed + retry,
        temperature=RETRY_TEMPERATURE if retry else None,
    )
    answer, _, asked = _drafted(models, request).partition("Question:")
    restated, _, objection = (" ".join(part.split()) for part in answer.partition("\nBut "))
    text = f"{restated} But {objection}"
    unit = written_unit(models, debate, side, capitalised(objection)) if objection else None
    if unit is None or fault_in(models, debate, unit, text, f"{debate.last_point} {reading.text}"):
        return None
    question = as_question(asked, reading.text, ours, theirs) or question_for(models, plain(reason.text), unit.text)
    return Rebuttal(text, question, reason.text, side, unit)


def _drafted(models: Models, request: Prompt) -> str:
    """The model often objects with a question, which gives no reason and stops the draft. Then it must state one."""
    draft = request.opening + models.writer.finish([request])[0]
    restated, objects, objection = draft.partition("\nBut ")
    if not objects or "Question:" in objection or objection.rstrip().endswith((".", "!")):
        return draft
    opening = f"{restated}\n{cue('rebuttal', 'statement')}"
    return opening + models.writer.finish([replace(request, opening=opening)])[0]


def written_unit(models: Models, debate: Debate, side: Side, text: str) -> Unit:
    motion = debate.motion
    frame = main_frame(models, motion.topic.frameset if motion.topic else "general", text)
    return Unit("written", motion.name, motion.translate(side), "point", text, frame, source=WRITTEN_FOR_YOU)


def _lead_up(reading: Reading, reason: Passage) -> str:
    """The words just before the reason, from the start of a sentence, which say what its "it" or "they" is."""
    earliest = reason.end - CONTEXT_CHARACTERS
    start = next((sentence.start for sentence in reading.sentences if sentence.start >= earliest), reason.start)
    return plain(reading.text[start : reason.start])
