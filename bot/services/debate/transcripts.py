"""The flow of a whole transcript. Nothing of it is stored."""

import time
from collections import Counter
from collections.abc import Sequence

from bot.context import Context
from bot.services.assist import scope
from bot.services.messages import Caller, Message, Result
from engine import loading, progress
from engine.errors import Refusal
from engine.flow.feedback import feedback
from engine.flow.follow import follow
from engine.flow.sheet import Sheet
from engine.flow.transcript import read_transcript
from engine.flow.values import ROUGH, Point, Speech, State
from engine.frames.tagging import tagger_for
from engine.guards.language import is_english
from engine.motions.positions import positions_of
from engine.names import quoted, slug
from engine.tasks.state_positions import understood
from engine.values import FrameSet, Side

LANGUAGE_SAMPLE = 4000  # characters


class FlowPoint(Message):
    id: str
    message: int  # its line in the file, from 1
    speaker: str
    side: Side
    claim: str
    quote: str
    answers: list[str]  # the points that it responds to, whether it disputes or concedes them
    concedes: list[str]
    state: State


class FlowResult(Result):
    points: list[FlowPoint]
    clashes: list[list[str]]
    feedback: dict[str, list[str]]


def flow(context: Context, caller: Caller, data: bytes, topic: str) -> FlowResult:
    started, loading_before = time.perf_counter(), loading.seconds()
    speeches = read_transcript(data)
    if not slug(topic):
        raise Refusal('Name the motion with --topic, as in --topic "We should ban zoos".')
    if not is_english(" ".join(speech.text for speech in speeches)[:LANGUAGE_SAMPLE]):
        raise Refusal("That transcript does not read as English, the only language that I work in.")
    with progress.collected_notes() as notes:
        motion = understood(context.models, scope.motion_for(context, caller, topic, None))
        points: list[Point] = []
        for done, speech in enumerate(speeches):
            progress.report(f"Reading speech {done + 1} of {len(speeches)}")
            points += follow(context.models, positions_of(motion), speech, points)
    sheet = Sheet(points)
    frames = _frames(context, scope.frameset_for(context, caller, motion, None), points)
    speakers = dict.fromkeys(speech.speaker for speech in speeches)
    return FlowResult(
        topic=motion.name,
        motion=motion.text,
        positions=positions_of(motion),
        points=[_shown(sheet, point) for point in points],
        clashes=[[sheet.label(point) for point in clash.points] for clash in sheet.clashes()],
        feedback={name: feedback(sheet, name).lines() + _frame_to_take(frames, name) for name in speakers},
        notes=[*notes, *_oddities(speeches, points)],
        seconds=round(max(time.perf_counter() - started - (loading.seconds() - loading_before), 0.0), 5),
    )


def _shown(sheet: Sheet, point: Point) -> FlowPoint:
    conceded = [sheet.label(target) for target in sheet.conceded_by(point)]
    return FlowPoint(
        id=sheet.label(point),
        message=point.speech,
        speaker=point.speaker,
        side=point.side,
        claim=point.claim,
        quote=point.quote,
        answers=[sheet.label(target) for target in sheet.answered_by(point)] + conceded,
        concedes=conceded,
        state=sheet.state(point),
    )


def _frames(context: Context, frameset: FrameSet, points: Sequence[Point]) -> list[tuple[Point, str]]:
    tagged = tagger_for(context.models, frameset).tag([point.quote for point in points]) if points else []
    pairs = zip(points, tagged, strict=True)
    return [(point, frame) for point, tagging in pairs for frame in tagging.evoked if frame in frameset.ids]


def _frame_to_take(frames: Sequence[tuple[Point, str]], speaker: str) -> list[str]:
    """The frame that the other side uses most, of those that the speaker has not."""
    used = {frame: point.side for point, frame in frames if point.speaker == speaker}
    theirs = Counter(frame for point, frame in frames if point.side not in used.values() and frame not in used)
    advice = "The other side argues in the frame {}, which you have not used. Try making one of your points in it."
    return [advice.format(quoted(frame)) for frame, _ in theirs.most_common(1) if used]


def _oddities(speeches: Sequence[Speech], points: Sequence[Point]) -> list[str]:
    notes = [ROUGH] * any(point.is_rough for point in points)
    if silent := sorted({speech.id for speech in speeches} - {point.speech for point in points}):
        notes.append(f"No point was found on line{'s' * (len(silent) > 1)} {', '.join(map(str, silent))}.")
    first_sides: dict[str, Side] = {}
    for speech in speeches:
        if first_sides.setdefault(speech.speaker, speech.side) != speech.side:
            return [*notes, f"{quoted(speech.speaker)} changes sides on line {speech.id}. Check that this is meant."]
    return notes
