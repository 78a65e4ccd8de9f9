"""Restating a member's argument in other frames."""

import secrets

from bot.context import Context
from bot.services.assist import scope, sessions
from bot.services.messages import Caller, Offer, ReframeRequest, ReframeResult, Rewrite, Source
from bot.services.pool import pools
from bot.services.server import framesets
from engine import library
from engine.argument.own_claim import states_the_motion
from engine.argument.parts import outline
from engine.argument.reader import read
from engine.config import with_boldness
from engine.errors import Refusal
from engine.frames.tagging import tagger_for
from engine.guards import length
from engine.guards.abuse import is_abusive
from engine.guards.screen import screen
from engine.motions.positions import denial
from engine.motions.topics import continues
from engine.names import choose, parse_side, slug
from engine.reframe import ladder, plans
from engine.reframe.paper import baseline
from engine.reframe.reasons import Writers
from engine.reframe.task import Draft, ReframeInput, chosen_frames, require_present
from engine.reframe.writers.model import ModelWriter
from engine.text.asides import blanked, plain
from engine.values import Motion

METHODS = ("auto", "paper")


def run(context: Context, caller: Caller, request: ReframeRequest) -> ReframeResult:
    length.checked(request.text)
    method = choose(request.method, METHODS, "method")
    task = prepare(context, caller, request, must_be_sure=method == "auto")
    models, writers = context.models, writers_of(context)
    parts = outline(models.classifiers, task.text)

    def rewrite(task: ReframeInput, wanted: int) -> list[Draft]:
        if method == "paper":
            return [draft for draft in baseline.reframe(models, task) if not is_abusive(draft.text)]
        return ladder.reframe(models, task, parts, writers, wanted)

    try:
        answer = plans.answer(models, task, parts, rewrite)
    except Refusal as refusal:
        raise Refusal(" ".join([str(refusal), *writers.notes])) from None
    best, *others = answer.drafts
    return ReframeResult(
        **dict(_rewrite(task, best)),
        topic=task.motion.name,
        motion=task.motion.text,
        side=task.side,
        frameset=task.frameset.name,
        frames_before=list(dict.fromkeys([*_allowed(task, task.tagging.evoked), *task.remove])),
        alternatives=[draft.text for draft in others],
        offers=[
            Offer(**dict(_rewrite(task, draft)), frame=frame)
            for frame, draft in zip(answer.offered, answer.drafts, strict=False)
        ],
        notes=[note for note in (answer.note, *writers.notes) if note],
    )


def prepare(context: Context, caller: Caller, request: ReframeRequest, must_be_sure: bool) -> ReframeInput:
    """Everything that both methods need to know. The baseline takes its best guess where the default would ask."""
    models, text = context.models, request.text
    side = parse_side(request.side) if request.side else None
    named = framesets.find(context, caller.guild_id, request.frameset) if request.frameset else None
    screen(models, text)
    motion = scope.motion_for(context, caller, request.topic, text)
    if not (request.topic or named or motion.topic):
        motion = _hinted_motion(context, caller, request, motion)
    frameset = named or scope.frameset_for(context, caller, motion, None)
    add, remove = chosen_frames(frameset, request.add, request.remove)
    pool = pools.pool(context, caller.guild_id, motion.topic) if motion.topic else None
    reading = read(models, text, motion, pool, side, may_ask=must_be_sure)
    if must_be_sure and not reading.argues:
        raise Refusal("That does not read as an argument. Send a claim and a reason for it.")
    tagger = tagger_for(models, frameset)
    [tagging] = tagger.tag([blanked(text)])
    require_present(tagging, remove)
    if not request.topic and states_the_motion(models, text, motion):
        if must_be_sure and not outline(models.classifiers, text).said("claim"):
            raise Refusal("I cannot tell what that argues for. Give the motion as the topic, or state your claim.")
        if side == "con":  # the member is against the motion, so the motion is the denial of their claim
            motion = Motion(denial(motion.text))
    return ReframeInput(
        text=text,
        motion=motion,
        side=reading.side,
        frameset=frameset,
        tagger=tagger,
        tagging=tagging,
        pool=pool,
        settings=with_boldness(context.settings.paper, scope.boldness_for(context, caller)),
        seed=secrets.randbits(32) if request.seed is None else request.seed,
        add=add,
        remove=remove,
        avoid=tuple(request.avoid),
        recent_units=tuple(sessions.recent_sources(context, caller)),
    )


def writers_of(context: Context) -> Writers:
    if not context.models.has_writer:
        return Writers()
    writer = ModelWriter(context.models.writer)
    return Writers(endpoint=writer) if context.settings.endpoint.url else Writers(local=writer)


def _hinted_motion(context: Context, caller: Caller, request: ReframeRequest, motion: Motion) -> Motion:
    """Naming frames that only one trained topic has is as good as naming it, if the text could be about it."""
    names = {slug(name) for name in (*request.add, *request.remove)}
    if names <= set(scope.frameset_for(context, caller, motion, None).ids):
        return motion
    owners = [library.topics()[one] for one in library.TRAINED_TOPICS if names <= set(library.framesets()[one].ids)]
    if len(owners) == 1 and continues(context.models, Motion(owners[0].motion, owners[0]), request.text):
        return scope.motion_for(context, caller, owners[0].id, request.text)
    return motion


def _allowed(task: ReframeInput, frames: list[str]) -> list[str]:
    return [frame for frame in frames if frame in task.frameset.ids]


def _rewrite(task: ReframeInput, draft: Draft) -> Rewrite:
    [tagging] = task.tagger.tag([plain(draft.text)])
    return Rewrite(
        text=draft.text,
        changes=list(draft.changes),
        frames_after=_allowed(task, tagging.evoked),
        method=draft.method,
        checks=list(draft.passed),
        sources=[Source(text=unit.text, source=unit.credit) for unit in draft.source_units],
    )
