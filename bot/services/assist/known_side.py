"""A side that a member has given in the channel's debate holds for /reframe, /rebut and /critique on its motion too."""

from bot.context import Context
from bot.services.assist import scope
from bot.services.assist.sessions import Origin
from bot.services.messages import Caller, CritiqueRequest, RebutRequest, ReframeRequest, Request
from engine.values import Motion, other_side
from storage import debates


def filled_in(context: Context, caller: Caller, request: Request, origin: Origin) -> Request:
    """The request with its writer's side, where the writer is known: a text typed into /rebut may be anyone's."""
    if not isinstance(request, ReframeRequest | RebutRequest | CritiqueRequest) or request.side or origin.parent_id:
        return request
    is_own = not isinstance(request, RebutRequest) or origin.state.get("own_message")
    writer = origin.author_id or (caller.user_id if is_own else None)
    with context.database.read() as connection:
        debate = debates.latest(connection, channel_id=caller.channel_id, ended_at=None) if writer else None
        side = debates.side_taken(connection, caller.channel_id, debate.topic, writer) if debate else None
    if debate and side and scope.motion_for(context, caller, request.topic, request.text).name == debate.topic:
        return request.model_copy(update={"side": side, "topic": debate.topic})
    return request


def as_an_opponents(context: Context, caller: Caller, request: Request, motion: Motion) -> Request | None:
    """For a text whose side is unclear: what a debater wants rebutted is taken to be the other side's."""
    if not isinstance(request, RebutRequest):
        return None
    with context.database.read() as connection:
        side = debates.side_taken(connection, caller.channel_id, motion.name, caller.user_id)
    return request.model_copy(update={"side": other_side(side), "topic": motion.name}) if side else None
