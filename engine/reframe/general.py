"""General reasons: what each frame has to say for a kind of position, whatever the topic."""

import tomllib
from dataclasses import replace
from functools import cache

from engine import library
from engine.models.registry import Models
from engine.motions.disputes import dispute
from engine.motions.positions import position
from engine.values import Frame, Motion, Side, Unit

# The cosine between a motion and a frame's nearest example below which the frame has nothing to say about it.
RELEVANT = 0.22
# These frames make claims about the world, which are false of most motions. The others make claims of principle.
FACTUAL = ("security", "health", "environment", "care")
SUPPORT = 0.8
TO_THE_POINT = 0.3  # the cosine with a point below which a reason changes the subject


@cache
def _reasons() -> dict[str, dict[str, list[str]]]:
    files = sorted((library.ASSETS / "reasons").glob("*.toml"))
    return {frame: kinds for path in files for frame, kinds in tomllib.loads(path.read_text("utf-8")).items()}


def reasons(models: Models, motion: Motion, side: Side, frame: str) -> list[Unit]:
    """The frame's reasons for the kind of position that this side holds, nearest to the motion first."""
    by_kind = _reasons().get(frame)
    if not by_kind:
        return []
    claim = position(motion, side)
    kinds = dispute(claim)
    support = models.classifiers.stances([(" and ".join(by_kind[one]), claim) for one in kinds])[:, 1]
    kind = kinds[int(support.argmax())]
    about, *vectors = models.encoder.embed([claim, *by_kind[kind]])
    texts = sorted(zip(by_kind[kind], vectors, strict=True), key=lambda pair: -float(pair[1] @ about))
    return [
        Unit(f"{frame}-{kind}-{number}", motion.name, side, "point", text[0].upper() + text[1:] + ".", frame)
        for number, (text, _) in enumerate(texts, 1)
    ]


def relevance(models: Models, about: str, frame: Frame) -> float:
    """How near the motion comes to anything that the frame is known to be about."""
    examples = models.load(f"examples of {frame}", lambda: models.encoder.embed([frame.description, *frame.examples]))
    return float((examples @ models.encoder.embed([about])[0]).max())


def fits(models: Models, motion: Motion, frame: str) -> bool:
    """Whether a general reason may stand as it is. "It would keep people safer" is no argument for most motions."""
    if frame not in FACTUAL:
        return True
    known = next(one for frameset in library.framesets().values() for one in frameset.frames if one.id == frame)
    return relevance(models, motion.text, known) >= RELEVANT


def best_reason(models: Models, motion: Motion, side: Side, frame: str, point: str) -> Unit | None:
    """A whole sentence for that side, if the frame has a reason that fits it and speaks to the other side's point."""
    if not fits(models, motion, frame):
        return None
    claim = position(motion, side)
    units = reasons(models, motion, side, frame)
    vectors = models.encoder.embed([point, *(unit.text for unit in units)])
    closeness = vectors[1:] @ vectors[0]
    for row in closeness.argsort()[::-1]:
        unit = units[row]
        if closeness[row] >= TO_THE_POINT and models.classifiers.stances([(unit.text, claim)])[0, 1] >= SUPPORT:
            return replace(unit, text=f"{claim}, because {unit.text[0].lower()}{unit.text[1:]}")
    return None
