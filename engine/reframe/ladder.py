"""The default method: keep the claim, cut the old reason, and go down the ladder until a draft passes."""

import random
from collections.abc import Iterator, Sequence

from engine.argument.parts import Outline
from engine.models.registry import Models
from engine.motions.positions import AUXILIARIES, position, statement
from engine.reframe import references
from engine.reframe.checks import Checks, Reason
from engine.reframe.gaps import gaps
from engine.reframe.layout import Chunk, Layout, lay_out
from engine.reframe.ranking import ranked
from engine.reframe.reasons import Writers, rungs
from engine.reframe.splice import splice
from engine.reframe.task import Draft, Method, ReframeInput
from engine.reframe.voice import Voice, written
from engine.values import Motion

SHORT_ENOUGH_TO_JOIN = 16  # words: a longer unit gets a sentence of its own


def reframe(models: Models, task: ReframeInput, outline: Outline, writers: Writers, wanted: int) -> list[Draft]:
    """Up to `wanted` drafts from the first rung that passes the checks, best first. None if no rung does."""
    checks = Checks(models, task, outline)
    if not task.add:
        return checks.drafts([_draft(task, outline, ())]) if leaves_a_reason(task, outline) else []
    claim = _claim_to_continue(task, outline)
    ladders = [_checked(rungs(models, task, claim, frame, writers), checks, wanted) for frame in task.add]
    found: list[list[Reason]] = [[] for _ in ladders]
    while any(batches := [next(ladder, []) for ladder in ladders]):
        found = [batch or earlier for batch, earlier in zip(batches, found, strict=True)]
        if not all(found):
            break
        choices = [[reasons[turn % len(reasons)] for reasons in found] for turn in range(max(map(len, found)))]
        if drafts := checks.drafts([_draft(task, outline, choice) for choice in choices]):
            return ranked(models, task, drafts)
    return []


def leaves_a_reason(task: ReframeInput, outline: Outline) -> bool:
    layout = lay_out(outline)
    splice(layout, gaps(layout, task.tagging, task.remove), [], random.Random(0))
    return any(chunk.kind == "reason" for chunk in layout.chunks)


def _claim_to_continue(task: ReframeInput, outline: Outline) -> str:
    """The member's own claim where it is a plain sentence, so that a writer's "it" or "they" agrees with it."""
    claim = outline.claim
    if (
        claim in outline.said("claim")
        and outline.subject
        and outline.subject in claim
        and AUXILIARIES.intersection(claim.split())
    ):
        return statement(claim)
    return position(task.motion, task.side)


def _checked(batches: Iterator[list[Reason]], checks: Checks, wanted: int) -> Iterator[list[Reason]]:
    for batch in batches:
        while passed := checks.reasons(batch, wanted):
            yield passed
            batch = [reason for reason in batch if reason not in passed]


def _draft(task: ReframeInput, outline: Outline, reasons: Sequence[Reason]) -> Draft:
    rng = random.Random(task.seed)
    voice = Voice(outline, task.motion.topic)
    layout = lay_out(outline)
    whole = any(len(reason.text.split()) > SHORT_ENOUGH_TO_JOIN for reason in reasons)
    splice(
        layout, gaps(layout, task.tagging, task.remove), [voice.reason(reason.text) for reason in reasons], rng, whole
    )
    _state_the_position(layout, voice, task, whole)
    references.mend(layout, voice)
    method: Method = (
        "bridge" if any(reason.method == "bridge" for reason in reasons) else "clause" if reasons else "edit"
    )
    source_units = tuple(reason.source_unit for reason in reasons if reason.source_unit)
    return Draft(*written(layout, task.text), method, source_units)


def _state_the_position(layout: Layout, voice: Voice, task: ReframeInput, whole: bool) -> None:
    """The old reason may have been all that showed the member's side and subject. Then they must be said."""
    chunks = layout.chunks
    if not chunks or any(chunk.kind in ("claim", "reason") and not chunk.new for chunk in chunks):
        return
    reason = next((chunk for chunk in chunks if chunk.new), None)
    if reason is None:
        return
    sentence = layout.sentence_of(reason)
    # The bare motion or its denial: a topic's own opposite may go further than the member did.
    stated = position(Motion(task.motion.text), task.side)
    if not sentence.capital:
        stated = stated.replace("should not", "shouldn't")
    claim = Chunk(reason.joint, voice.reason(stated), "claim", new=True)
    reason.joint = ": " if whole else " because "
    sentence.chunks.insert(sentence.chunks.index(reason), claim)
