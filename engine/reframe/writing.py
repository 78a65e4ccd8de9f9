"""Asking the language model for one new reason."""

from collections import Counter
from dataclasses import replace

from engine.argument.view import after_view
from engine.frames.tagging import taught_frames
from engine.models.language.interface import Prompt
from engine.models.language.prompts import prompt
from engine.models.registry import Models
from engine.reframe.task import Reason, ReframeInput
from engine.text.sentences import sentences
from engine.text.words import content_words, stems
from engine.values import Unit

RETRY_TEMPERATURE = 0.6
KEY_WORDS = 6
RECITED = 3  # words of a frame's description, in a list
NEAR_THE_LIMIT = 15  # words. A shorter clause with no full stop ended by itself
SHORTEST_POINT = 6  # words
RUNNING_ON = ("which", "thus", "thereby", "potentially", "ultimately")


def clause(models: Models, task: ReframeInput, claim: str, frame: str, unit: Unit | None, attempt: int) -> Reason:
    """Words to follow the claim and "because". The model is not shown the old reason, which it would copy."""
    idea = unit.text if unit else _angle(task, frame)
    answer = _answer(models, task, attempt, prompt("reason", position=claim, angle=frame.replace("-", " "), idea=idea))
    point = _without_tail(answer.partition(";")[0].partition(".")[0])
    broke_off = point == answer and len(point.split()) >= NEAR_THE_LIMIT
    is_unfit = broke_off or _recites(point, task.frameset.frame(frame).description)
    return Reason("" if is_unfit else point.strip(' ,"“”'), frame, "clause", "model", unit)


def sentence(models: Models, task: ReframeInput, frame: str, unit: Unit | None, attempt: int) -> Reason:
    """A sentence to follow the member's own. One that is unfit to post comes back empty, and fails the first check."""
    angle = task.concern or _angle(task, frame).lower()
    request = prompt("next-sentence", frame=frame.replace("-", " "), angle=angle, idea=unit.text if unit else "")
    answer = _answer(models, task, attempt, after_view(models, task.text, task.motion, task.side, task.view, request))
    first = next(iter(sentences(answer)), "").strip('"“”')
    said = _without_tail(first)
    broke_off = said == first and not first.endswith((".", "!"))
    return Reason("" if broke_off or "the writer" in said.lower() else said, frame, "sentence", "model", unit)


def _recites(said: str, description: str) -> bool:
    return "," in said and len(stems(said) & stems(description)) >= RECITED


def _without_tail(said: str) -> str:
    """The model likes to run on after its point, with ", ensuring that ..." or ", which ...", and there it drifts."""
    pieces = said.split(", ")
    for count in range(1, len(pieces)):
        point, opener = ", ".join(pieces[:count]), pieces[count].partition(" ")[0]
        if len(point.split()) >= SHORTEST_POINT and (opener.endswith("ing") or opener in RUNNING_ON):
            return point
    return said


def _answer(models: Models, task: ReframeInput, attempt: int, asked: Prompt) -> str:
    """The first try is the model's likeliest answer. Later tries, and the Another button, need a different one."""
    temperature = RETRY_TEMPERATURE if attempt or task.avoid else 0.0
    return models.writer.finish([replace(asked, seed=task.seed + attempt, temperature=temperature)])[0].strip()


def _angle(task: ReframeInput, frame_id: str) -> str:
    """The writer is told what the audience values and never who they are, so it has no stereotype to draw on."""
    frame = task.frameset.frame(frame_id)
    if task.concern:
        return f"{frame.description}; above all, {task.concern}"
    if frame_id in taught_frames(task.frameset) or not frame.examples:
        return frame.description
    # A moderator's frame may be defined more by its examples than by its description.
    counts = Counter(word for example in frame.examples for word in dict.fromkeys(content_words(example)))
    return f"{frame.description} ({', '.join(word for word, _ in counts.most_common(KEY_WORDS))})"
