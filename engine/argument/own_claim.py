"""The motion that a text brings with it, when nobody has named one."""

import re

from engine.argument.claims import DEMAND
from engine.argument.parts import Outline, outline
from engine.models.registry import Models
from engine.motions.positions import statement
from engine.text.markup import plain
from engine.values import Motion

LONGEST_MOTION = 200
INTERJECTION = re.compile(
    r"^(?:(?:yeah|yes|nah|ok|just|honestly|ngl|tbh|imo),? )+|,? (?:pls|please|already|lol|tbh|imo)$", re.I
)


def own_motion(models: Models, text: str) -> Motion:
    """A motion that the pool does not have: the text's claim, else support for its subject, else the text itself."""
    read = outline(models.classifiers, text)
    if not read.claim and read.subject:
        subject = read.subject if read.subject[1:] != read.subject[1:].lower() else read.subject.lower()
        return Motion(f"We should support {subject}"[:LONGEST_MOTION])
    return Motion(_as_motion(read))


def states_the_motion(models: Models, text: str, motion: Motion) -> bool:
    """Whether the motion is simply the text's own claim, so that the text is for it by definition."""
    return motion.topic is None and motion.text == _as_motion(outline(models.classifiers, text))


def _as_motion(read: Outline) -> str:
    """Even "ban it" says which way the member leans, though not about what."""
    demands = [claim for claim in read.said("claim") if DEMAND.match(claim)]
    claim = read.claim or next(iter(demands), plain(read.text))
    return statement(INTERJECTION.sub("", claim))[:LONGEST_MOTION]
