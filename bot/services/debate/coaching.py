"""What a speaker can do with the flow: correct their links, read their feedback, and answer or recast a point."""

from collections.abc import Collection
from dataclasses import dataclass

from bot.context import Context
from bot.services.assist.follow_ups import FollowUp
from bot.services.assist.sessions import Origin
from bot.services.debate import critiques, record
from bot.services.debate.debates import frameset_of
from bot.services.debate.record import Record, Speech
from bot.services.messages import Caller
from engine.critique.values import ROUGH, SOUND, Critique
from engine.errors import Refusal
from engine.flow.feedback import Feedback, feedback
from engine.flow.values import Point
from engine.guards.length import MAX_CHARACTERS
from engine.text.normalise import tidy
from engine.values import other_side
from storage import debates, flows

NO_POINT = "That point is no longer in the flow. Use /debate flow to see it as it is now."
NOT_A_SPEAKER = "You have no point in this debate yet. Add one with /debate add."
ONLY_THE_CHAIR = "Only the member who started this debate, or a moderator, can read another speaker's feedback."
KEPT_PRIVATE = "This round's speakers were not told that the chair can read their feedback, so it stays private."


@dataclass(frozen=True)
class Advice:
    user_id: int
    speaker: str
    feedback: Feedback
    critique: Critique | None
    frame: str | None  # one of the other side's that the speaker has not used
    example: Point | None  # the speaker's own point, to be put in that frame

    def lines(self) -> list[str]:
        """Plain text that holds members' words, so whoever shows it escapes it."""
        if self.critique is None:
            return self.feedback.lines()
        places = [" ".join([f'"{tidy(one.quote)}"', *one.lines()]) for one in self.critique.findings] or [SOUND]
        return [*places, *[ROUGH] * self.critique.is_rough, *self.feedback.lines()]


def reads_all(found: Record, caller: Caller, is_moderator: bool) -> bool:
    return found.debate.shares_feedback and found.is_chair(caller, is_moderator)


def require_reader(found: Record, caller: Caller, is_moderator: bool, user_id: int | None) -> None:
    """Of that speaker's feedback, or with None, of everyone's."""
    if user_id != caller.user_id and not reads_all(found, caller, is_moderator):
        raise Refusal(KEPT_PRIVATE if found.is_chair(caller, is_moderator) else ONLY_THE_CHAIR)
    if user_id is None and not found.speakers:
        raise Refusal("Nobody has added a speech to this debate yet.")
    if user_id is not None and user_id not in found.speakers:
        raise Refusal(NOT_A_SPEAKER if user_id == caller.user_id else "That member has no speech in this debate.")


def advise(context: Context, caller: Caller, found: Record, user_id: int) -> Advice:
    own, speaker = found.points_of(user_id), found.speakers.get(user_id, "")
    given = [speech for speech in found.speeches if speech.user_id == user_id and speech.side]
    used = {frame for speech in given for frame in speech.frames}
    theirs = _their_frames(context, caller, found, given[-1]) if own else []
    told = feedback(found.sheet, speaker)
    example = next(iter((*told.answered, *told.standing, *reversed(own))), None)
    frame = next((frame for frame in theirs if frame not in used), None)
    return Advice(user_id, speaker, told, critiques.kept(found, user_id), frame, example)


def advise_all(context: Context, caller: Caller, found: Record) -> list[Advice]:
    return [advise(context, caller, found, user_id) for user_id in found.speakers]


def point_of(found: Record, key: str) -> Point:
    for point in found.sheet.points:
        if point.id == key:
            return point
    raise Refusal(NO_POINT)


def own_point(found: Record, caller: Caller, key: str) -> Point:
    point = point_of(found, key)
    if point not in found.points_of(caller.user_id):
        raise Refusal("Only the member who made a point can change it.")
    return point


def relink(
    context: Context,
    caller: Caller,
    debate_id: int,
    key: str,
    shown: Collection[str],
    chosen: Collection[str],
    concedes: bool,
) -> Record:
    """Of the points that the speaker was shown, theirs now answers (or concedes) just the chosen ones."""
    with record.changing(context, caller, debate_id, running=False) as (connection, found):
        point = own_point(found, caller, key)
        targets = [other.id for other in found.sheet.answerable(point) if other.id in chosen]
        same, opposite = (point.concedes, point.answers) if concedes else (point.answers, point.concedes)
        changed = [*(target for target in same if target not in shown), *targets]
        rest = [target for target in opposite if target not in targets]
        flows.link(connection, key, *((rest, changed) if concedes else (changed, rest)))
        debates.change_speech(connection, point.speech, stage="corrected")
    return record.latest(context, caller, debate_id)


def rebuttal(context: Context, caller: Caller, debate_id: int, key: str) -> FollowUp:
    found = record.latest(context, caller, debate_id)
    point = point_of(found, key)
    author = next(speech.user_id for speech in found.speeches if speech.id == point.speech)
    origin = Origin() if author == caller.user_id else Origin(author_id=author, state={"borrowed": True})
    return FollowUp(
        "rebut", {"text": _short(point.quote, point.claim), "topic": found.debate.topic, "side": point.side}, origin
    )


def reframing(context: Context, caller: Caller, debate_id: int) -> FollowUp:
    """The request that the speaker's feedback suggests."""
    found = record.latest(context, caller, debate_id)
    advice = advise(context, caller, found, record.member(caller))
    if (point := advice.example) is None:
        raise Refusal(NOT_A_SPEAKER)
    return _reframe(
        context, caller, found, _short(point.quote, point.claim), point.side, [advice.frame] if advice.frame else []
    )


def recast(context: Context, caller: Caller, debate_id: int) -> FollowUp:
    """The request that puts the member's last point in the frame that their opponents use most."""
    found = record.latest(context, caller, debate_id)
    last = _last_speech(found, caller)
    theirs = _their_frames(context, caller, found, last)
    if not theirs:
        raise Refusal("The other side has not used a frame yet. Try again once they have made a point.")
    made = found.claims.get(last.id, [])
    text, used = (last.text, last.frames)
    if len(made) > 1 or (made and len(text) > MAX_CHARACTERS):
        text, used = _short(made[-1].quote, made[-1].claim), made[-1].frames
    fresh = [frame for frame in theirs if frame not in used]
    if not fresh:
        raise Refusal(f"Your last point already meets them on {' and '.join(theirs)}. Try /reframe for other frames.")
    return _reframe(context, caller, found, text, last.side, fresh[:1])


def _short(quote: str, claim: str) -> str:
    return quote if len(quote) <= MAX_CHARACTERS else claim


def _reframe(context: Context, caller: Caller, found: Record, text: str, side: str | None, add: list[str]) -> FollowUp:
    where = {"topic": found.debate.topic, "frameset": frameset_of(context, caller, found.debate).name}
    return FollowUp("reframe", {"text": text, "add": add, "side": side, **where})


def _last_speech(found: Record, caller: Caller) -> Speech:
    for speech in reversed(found.speeches):
        if speech.user_id == caller.user_id and speech.side:
            return speech
    raise Refusal(NOT_A_SPEAKER)


def _their_frames(context: Context, caller: Caller, found: Record, speech: Speech) -> list[str]:
    usable = frameset_of(context, caller, found.debate).ids
    theirs = found.uses(other_side(speech.side)).most_common() if speech.side else []
    return [frame for frame, _ in theirs if frame in usable]
