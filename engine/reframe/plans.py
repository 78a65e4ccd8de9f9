"""Turning what the member asked for into rewrites, and choosing the frames when they name none."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from engine.argument.parts import Outline
from engine.errors import Refusal
from engine.models.registry import Models
from engine.reframe import ladder
from engine.reframe.gaps import main_frame
from engine.reframe.layout import lay_out
from engine.reframe.source_units import promising
from engine.reframe.task import Draft, ReframeInput

DRAFTS = 3
OFFERS = 3
FRAMES_TRIED = 5

Rewriter = Callable[[ReframeInput, int], list[Draft]]


@dataclass(frozen=True)
class Answer:
    """Drafts, best first. Where the frames were chosen for the member, `offered` has each draft's."""

    drafts: list[Draft]
    offered: tuple[str, ...] = ()
    note: str = ""


def answer(models: Models, task: ReframeInput, outline: Outline, rewrite: Rewriter) -> Answer:
    if not task.add and not task.remove:
        old = main_frame(lay_out(outline), task.tagging, task.frameset.ids)
        return _offers(models, replace(task, remove=(old,) if old else ()), rewrite, OFFERS)
    if drafts := rewrite(task, DRAFTS):
        return Answer(drafts)
    if not task.add and not ladder.leaves_a_reason(task, outline):
        found = _offers(models, task, rewrite, 1)
        return replace(found, note=f"That was your only reason, so I put one about {found.offered[0]} in its place.")
    raise _refusal(models, task)


def _offers(models: Models, task: ReframeInput, rewrite: Rewriter, wanted: int) -> Answer:
    offers: dict[str, Draft] = {}
    for frame in promising(models, task)[:FRAMES_TRIED]:
        if len(offers) < wanted and (drafts := rewrite(replace(task, add=(frame,)), 1)):
            offers[frame] = drafts[0]
    if not offers:
        raise Refusal(
            "I found no rewrite of this that is worth posting. Try one claim and one reason, and name a frame."
        )
    return Answer(list(offers.values()), tuple(offers))


def _refusal(models: Models, task: ReframeInput) -> Refusal:
    if not task.add:
        return Refusal(
            f"I could not take out {' and '.join(task.remove)} and leave a sound argument. Add a frame as well."
        )
    others = ", ".join(promising(models, task)[:OFFERS])
    which = "other rewrite" if task.avoid else "rewrite"
    advice = f"Try adding one of these instead: {others}." if others else "Try one claim and one reason."
    return Refusal(f"I found no {which} about {' and '.join(task.add)} that is worth posting for your side. {advice}")
