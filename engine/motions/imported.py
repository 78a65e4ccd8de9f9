"""The topics that imports found: their ids, and a thesis for each side."""

from functools import lru_cache

from engine.motions.positions import plain_positions, statement
from engine.names import slug
from engine.text.normalise import fingerprint
from engine.values import Side, Topic

LONGEST_ID = 90


def topic_id(name: str) -> str:
    spelled = slug(name)
    return spelled if len(spelled) <= LONGEST_ID else slug(f"{spelled[: LONGEST_ID - 9]}-{fingerprint(name)[:8]}")


@lru_cache(maxsize=1024)
def motion_of(name: str) -> str:
    """A file's topic, which may be written as an id, as a statement."""
    return statement(name if " " in name else name.replace("-", " ").replace("_", " "))


@lru_cache(maxsize=1024)
def thesis(motion: str, side: Side) -> str:
    """A sentence that states the side and nothing else."""
    return f"{plain_positions(motion).of(side)}."


@lru_cache(maxsize=4096)
def topic_for(identifier: str, motion: str) -> Topic:
    both = plain_positions(motion)
    return Topic(identifier, motion, opposite=both.con)
