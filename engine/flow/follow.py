"""Following a debate, one speech at a time."""

from collections.abc import Sequence

from engine.argument.reader import read
from engine.flow.claims import claim
from engine.flow.cues import Cues
from engine.flow.links import Linker
from engine.flow.meanings import meanings_for
from engine.flow.passages import Passage, passages
from engine.flow.remarks import remarks
from engine.flow.values import Point, Speech
from engine.models.registry import Models
from engine.motions.positions import position
from engine.values import Motion

# In content words. Less than the first is no point unless it is all that was said, and the second holds a reason.
MIN_SUBSTANCE = 4
REASONED_SUBSTANCE = 10


def follow(models: Models, motion: Motion, speech: Speech, earlier: Sequence[Point]) -> list[Point]:
    """The speech's points, linked to the points of the speeches before it. Small talk has none."""
    meanings = meanings_for(models)
    cues = Cues(models, {point.speaker for point in earlier if point.side != speech.side})
    found = passages(meanings, remarks(cues, speech.text))
    linker = Linker(meanings, speech, earlier)
    points: list[Point] = []
    for place, passage in enumerate(found):
        concedes = linker.conceded(passage)
        answers = tuple(key for key in linker.answered(found, place) if key not in concedes)
        is_introduction = place == 0 and not answers and _leads_in(found)
        if concedes or (not is_introduction and _is_a_point(models, motion, speech, passage, found, bool(answers))):
            points.append(
                Point(
                    id=f"{speech.id}.{len(points) + 1}",
                    speech=speech.id,
                    speaker=speech.speaker,
                    side=speech.side,
                    claim=claim(models, position(motion, speech.side), passage, speech.text),
                    quote=passage.quote(speech.text),
                    answers=answers,
                    concedes=concedes,
                    reasoned=bool(concedes) or _is_reasoned(models, motion, speech, passage),
                )
            )
    return points


def _leads_in(found: Sequence[Passage]) -> bool:
    """Whether the first passage is only the way in to the point that the speaker calls their first."""
    return len(found) > 1 and found[1].is_called_first and not found[0].makes("signpost", "case", "heading")


def _is_a_point(
    models: Models, motion: Motion, speech: Speech, passage: Passage, found: Sequence[Passage], answers: bool
) -> bool:
    if passage.makes("concession") and not passage.own:
        return False
    if answers and passage.rebuts:
        return True
    if len(found) > 1:
        return passage.substance >= (2 if passage.makes("signpost", "case") else MIN_SUBSTANCE)
    if passage.substance >= REASONED_SUBSTANCE:
        return True
    return read(models, passage.quote(speech.text), motion, None, speech.side).argues


def _is_reasoned(models: Models, motion: Motion, speech: Speech, passage: Passage) -> bool:
    """In doubt it is, since telling a speaker that they gave no reason when they did is the worse mistake."""
    if passage.substance >= REASONED_SUBSTANCE or (passage.target and passage.substance >= MIN_SUBSTANCE):
        return True
    if passage.makes("support") or any(remark.gives_reason for remark in passage.own):
        return True
    reading = read(models, " ".join(remark.own for remark in passage.own) or ".", motion, None, speech.side)
    return bool(reading.having("evidence") or (reading.claim and reading.reasons))
