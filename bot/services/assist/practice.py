"""Practice matches. Each of Rostrum's moves is a session, whose result holds the match so far."""

from dataclasses import replace
from typing import Any

from bot.context import Context
from bot.services.assist import follow_ups, rebut, scope
from bot.services.assist.follow_ups import FollowUp
from bot.services.assist.sessions import Origin, Session
from bot.services.messages import Caller, PracticeRequest, PracticeResult, RebutResult, Source
from engine.guards import length
from engine.guards.screen import screen, screen_motion
from engine.motions.positions import positions_of
from engine.names import parse_side
from engine.practice.sparring import spar, sum_up
from engine.practice.values import Match, Point
from engine.values import WRITTEN_FOR_YOU, other_side


def run(context: Context, caller: Caller, request: PracticeRequest) -> PracticeResult:
    side = parse_side(request.side)
    if request.text is not None:
        length.checked(request.text)
        screen(context.models, request.text)
    motion = scope.motion_for(context, caller, request.topic, request.text)
    if request.text is None and not (motion.topic or request.match.points):
        screen_motion(context.models, motion.text)
    debate = rebut.debate_on(context, caller, motion, request.avoid, request.seed)
    match = replace(request.match, level=request.level or request.match.level)
    if request.sums_up:
        move = sum_up(context.models, debate, side, match)
    else:
        move = spar(context.models, debate, side, match, request.text, request.answered)
    return PracticeResult(
        topic=motion.name,
        motion=motion.text,
        positions=positions_of(motion),
        text=move.text,
        side=other_side(side),
        frame=move.units[0].frame if move.units else "",
        question=move.question,
        answers=move.answers,
        origin="model" if move.units and move.units[0].source == WRITTEN_FOR_YOU else "pool",
        sources=[Source.of(unit) for unit in move.units],
        match=move.match,
        hint=move.hint,
    )


def match_of(session: Session) -> Match:
    """The match so far. A rebuttal is the first point of one."""
    if session.command == "practice":
        return PracticeResult.model_validate(session.result).match
    result = RebutResult.model_validate(follow_ups.shown(session))
    source = result.sources[0]
    is_own = not session.state.get("borrowed")
    point = Point(result.text, result.question, source.source, source.quote)
    return Match((point,), arguments=(session.request["text"],) if is_own else ())


def reply(session: Session, text: str) -> FollowUp:
    """The request that answers a rebuttal, or a move of a match, with the member's text."""
    return _next(session, text=text)


def summary(session: Session) -> FollowUp:
    return _next(session, sums_up=True)


def _next(session: Session, **asked: Any) -> FollowUp:
    request = PracticeRequest(
        topic=follow_ups.shown(session)["topic"],
        side=follow_ups.asked_side(session),
        match=match_of(session),
        avoid=follow_ups.used_units(session),
        **asked,
    )
    origin = Origin(parent_id=session.id, author_id=session.author_id)
    return FollowUp("practice", request.model_dump(mode="json"), origin)
