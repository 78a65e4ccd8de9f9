"""Marking the frames in a text."""

from dataclasses import asdict

from bot.context import Context
from bot.services.assist import scope
from bot.services.messages import Caller, FramesRequest, FramesResult, TaggedSpan
from bot.services.server import framesets
from engine.argument.framing import frame_spans
from engine.guards import length
from engine.guards.screen import screen
from engine.motions.positions import positions_of


def run(context: Context, caller: Caller, request: FramesRequest) -> FramesResult:
    length.checked(request.text)
    if request.frameset:
        framesets.find(context, caller.guild_id, request.frameset)  # a wrong name is refused before any model loads
    screen(context.models, request.text)
    motion = scope.motion_for(context, caller, request.topic, request.text, may_write=False)
    frameset = scope.frameset_for(context, caller, motion, request.frameset)
    spans = [TaggedSpan(**asdict(span)) for span in frame_spans(context.models, frameset, request.text)]
    return FramesResult(
        topic=motion.name,
        motion=motion.text,
        positions=positions_of(motion),
        text=request.text,
        frameset=frameset.name,
        spans=spans,
        unused=[frame for frame in frameset.ids if all(span.frame != frame for span in spans)],
    )
