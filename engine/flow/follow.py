"""Following a debate, one speech at a time."""

from collections.abc import Sequence
from contextlib import suppress

from engine.flow.linking import linked
from engine.flow.locating import located
from engine.flow.values import Point, Speech
from engine.models.language.interface import WriterDown
from engine.models.registry import Models
from engine.models.task import TaskFailed
from engine.offline.flow import rough_points
from engine.tasks.find_points import FIND_POINTS, Speaking
from engine.text.speeches import Said, quoted_from, said_in
from engine.text.words import stems
from engine.values import Positions

FEWEST_WORDS = 2  # content words, below which a speech is not worth reading
SHORT_SPEECH = 120  # words
SURELY_ARGUES = 20  # content words, from which finding no point is the language model's failure


def follow(models: Models, positions: Positions, speech: Speech, earlier: Sequence[Point]) -> list[Point]:
    """The speech's points, linked to the points of the speeches before it. Small talk has none."""
    said = said_in(speech.text)
    if len(stems(" ".join(one.words for one in said))) < FEWEST_WORDS:
        return []
    noted = _noted(models, positions, speech, said)
    points = [
        Point(
            id=f"{speech.id}.{number}",
            speech=speech.id,
            speaker=speech.speaker,
            side=speech.side,
            claim=claim,
            quote=quoted_from(speech.text, run),
            is_rough=noted is None,
        )
        for number, (claim, run) in enumerate(
            rough_points(models, said, positions, speech.side) if noted is None else noted, 1
        )
    ]
    theirs = [point for point in earlier if point.side != speech.side and not point.only_concedes]
    replied_to = [point for point in theirs if point.speech == speech.replies_to]
    return linked(models, points, replied_to or theirs, positions.pro, bool(replied_to))


def _noted(
    models: Models, positions: Positions, speech: Speech, said: Sequence[Said]
) -> list[tuple[str, list[Said]]] | None:
    """None if there is no language model to ask, or it fails."""
    text = " ".join(one.words for one in said)
    with suppress(WriterDown, TaskFailed):
        if models.has_writer:
            claims = FIND_POINTS.run(models, Speaking(text, positions.of(speech.side))).point
            found = located(models, claims, said, positions.pro)
            if len(text.split()) <= SHORT_SPEECH:  # a point of one sentence needs no wording but its speaker's
                found = [(run[0].words if len(run) == 1 else claim, run) for claim, run in found]
            return found if found or len(stems(text)) < SURELY_ARGUES else None
    return None
