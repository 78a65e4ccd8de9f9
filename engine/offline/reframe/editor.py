"""Rewriting a short message clause by clause: its claim stays, and a new reason takes an old one's place."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from engine.argument.parts import Outline, outline
from engine.editing import removal
from engine.frames.spans import THRESHOLD
from engine.models.registry import Models
from engine.motions.positions import position
from engine.offline.reframe import connectives, references
from engine.offline.reframe.connectives import POINTING_BACK
from engine.offline.reframe.layout import Chunk, Layout, Sentence, lay_out
from engine.offline.reframe.splice import splice
from engine.offline.reframe.voice import Voice
from engine.rewrites import Edited, ReframeInput
from engine.text.markup import asides, blanked
from engine.values import Motion

LONGEST_JOINED = 16  # words: a longer reason gets a sentence of its own
WORDS_OF_SUBSTANCE = 4
DESCRIBING = ("is", "are", "isn't", "aren't")
DEMANDING = ("should", "shouldn't", "must", "need", "needs", "ought")


class ClauseEditor:
    def __init__(self, models: Models, task: ReframeInput) -> None:
        self.task = task
        self.outline = _with_verdicts_as_reasons(task, outline(models.classifiers, task.text))
        topic = task.motion.topic
        favours = topic is not None and topic.favours_subject == task.motion.translate(task.side)
        self.voice = Voice(task.text, self.outline.subject, topic, favours)
        self.kept = self.outline.said("claim")
        cut = sorted(_to_cut(models, task, lay_out(self.outline)), key=lambda chunk: chunk.start)
        self.removed = tuple(chunk.text for chunk in cut)
        self._cut_at = {chunk.start for chunk in cut}

    @property
    def leaves_a_reason(self) -> bool:
        return any(chunk.kind == "reason" for chunk in self._spliced([], whole=False).chunks)

    def edited(self, reasons: Sequence[str]) -> Edited:
        whole = any(len(reason.split()) > LONGEST_JOINED for reason in reasons)
        layout = self._spliced([self.voice.clause(reason) for reason in reasons], whole)
        self._state_the_position(layout, whole)
        references.mend(layout, self.voice)
        return written(layout, self.task.text)

    def _spliced(self, reasons: list[str], whole: bool) -> Layout:
        layout = lay_out(self.outline)
        cut = [chunk for chunk in layout.chunks if chunk.start in self._cut_at]
        splice(layout, cut, reasons, random.Random(self.task.seed), whole)
        return layout

    def _state_the_position(self, layout: Layout, whole: bool) -> None:
        """The old reason may have been all that showed the member's side and subject. Then they must be said."""
        chunks = layout.chunks
        reason = next((chunk for chunk in chunks if chunk.new), None)
        if reason is None or any(chunk.kind in ("claim", "reason") and not chunk.new for chunk in chunks):
            return
        sentence, motion = layout.sentence_of(reason), self.task.motion
        # A topic's own opposite may go further than the member did, so its motion is merely denied.
        stated = position(Motion(motion.text) if motion.topic else motion, self.task.side)
        if not sentence.capital:
            stated = stated.replace("should not", "shouldn't")
        claim = Chunk(reason.joint, self.voice.clause(stated), "claim", new=True)
        reason.joint = ": " if whole else " because "
        sentence.chunks.insert(sentence.chunks.index(reason), claim)


def _with_verdicts_as_reasons(task: ReframeInput, read: Outline) -> Outline:
    """ "Zoos are overpriced" may pass for the claim. If it alone holds a frame to be removed, it is a reason."""
    parts = list(read.parts)
    for frame in task.remove:
        strongest = max(parts, key=lambda part: task.tagging.strength(frame, part.start, part.end), default=None)
        holders = [part for part in parts if task.tagging.strength(frame, part.start, part.end) >= THRESHOLD]
        if strongest and strongest.kind == "claim" and holders in ([], [strongest]):
            said = read.text[strongest.start : strongest.end]
            describes = connectives.find(DESCRIBING, said) and not connectives.find(DEMANDING, said)
            if describes and task.tagging.strength(frame, strongest.start, strongest.end) >= removal.FAINT:
                parts[parts.index(strongest)] = replace(strongest, kind="clause")
    return replace(read, parts=tuple(parts))


def _to_cut(models: Models, task: ReframeInput, layout: Layout) -> set[Chunk]:
    """The chunks in a removed frame, and whatever only makes sense beside them. A claim is never one of them."""
    chunks = layout.chunks
    open_to_change = [chunk for chunk in chunks if chunk.kind != "claim"]
    reasons = [chunk for chunk in open_to_change if chunk.kind == "reason"] or open_to_change
    cut = set(removal.carriers(models, task, open_to_change, reasons))
    if task.remove:
        cut |= {chunk for chunk in reasons if removal.leans_to_removed(task, chunk)}
    for order in (chunks, chunks[::-1]):
        for neighbour, chunk in zip(order, order[1:], strict=False):
            if neighbour in cut and _depends_on_neighbour(task, chunk, follows=order is chunks):
                cut.add(chunk)
    return cut


def _depends_on_neighbour(task: ReframeInput, chunk: Chunk, follows: bool) -> bool:
    if chunk.kind in ("claim", "concession"):
        return False
    if follows and connectives.opens(POINTING_BACK, chunk.text):
        return True
    has_substance = chunk.kind == "reason" or len(chunk.text.split()) >= WORDS_OF_SUBSTANCE
    return has_substance and not removal.has_another_frame(task, chunk)


def written(layout: Layout, original: str) -> Edited:
    """The layout as text. Mentions, links and emoji of the chunks that were cut go to the end."""
    text, changes = layout.opening, []
    for sentence in layout.sentences:
        text += " " if text[-1:].strip() else ""
        opening = len(text)
        for chunk in sentence.chunks:
            text += chunk.joint
            if chunk.new:
                changes.append((len(text), len(text) + len(chunk.text)))
            text += chunk.text
        at = next((at for at, letter in enumerate(blanked(text)) if at >= opening and letter.isalnum()), None)
        if sentence.capital and at is not None:
            text = text[:at] + text[at].upper()[0] + text[at + 1 :]
        text += _closed(sentence) if sentence is not layout.sentences[-1] else sentence.ending
    text = text.rstrip()
    for aside in (Counter(asides(original)) - Counter(asides(text + "\n."))).elements():
        text += f"\n{aside}" if aside.startswith((">", "```")) else f" {aside}"
    return Edited(text, tuple(changes))


def _closed(sentence: Sentence) -> str:
    """The ending of a sentence that another follows, with the stop that chat leaves out."""
    words = blanked(sentence.ending)
    if any(mark in words for mark in ".!?…\n"):
        return sentence.ending
    end = len(words.rstrip())
    return sentence.ending[:end] + ("?" if sentence.is_question else ".") + sentence.ending[end:]
