"""Following a debate, one speech at a time."""

from collections.abc import Sequence

from engine.flow.claims import claim
from engine.flow.cues import Cues
from engine.flow.links import Opposition, links
from engine.flow.meanings import meanings_for
from engine.flow.passages import passages
from engine.flow.remarks import remarks
from engine.flow.values import Point, Speech
from engine.models.registry import Models
from engine.values import Motion


def follow(models: Models, motion: Motion, speech: Speech, earlier: Sequence[Point]) -> list[Point]:
    """The speech's points, linked to the points of the speeches before it. Small talk has none."""
    meanings = meanings_for(models)
    opposition = Opposition(meanings, [point for point in earlier if point.side != speech.side])
    cues = Cues(models, {point.speaker for point in opposition.points})
    found = passages(meanings, remarks(cues, speech.text))
    points: list[Point] = []
    for passage in found:
        answers, concedes = links(opposition, passage, speech, len(found) == 1)
        if concedes or passage.substance >= (2 if len(found) == 1 else 4) or (answers and passage.makes("denial")):
            points.append(
                Point(
                    id=f"{speech.id}.{len(points) + 1}",
                    speech=speech.id,
                    speaker=speech.speaker,
                    side=speech.side,
                    claim=claim(meanings, passage, speech.text),
                    quote=passage.quote(speech.text),
                    answers=answers,
                    concedes=concedes,
                    reasoned=len(passage.own) != 1 or passage.substance > 8,
                )
            )
    return points
