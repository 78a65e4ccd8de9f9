"""Which of the other side's points a point answers or concedes. A wrong link is worse than none."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from engine.flow.values import Point
from engine.models.closeness import beyond_motion
from engine.models.language.interface import WriterDown
from engine.models.lines import Numbered
from engine.models.registry import Models
from engine.models.task import TaskFailed
from engine.tasks.link_point import LINK_POINT, Clash
from engine.text.markup import plain

# All are closeness beyond the motion.
WORTH_ASKING = 0.35
CLOSE_ENOUGH_ALONE = 0.4  # with no language model to ask
MOST_OFFERED, MOST_WEIGHED = 6, 40
AGREES = 0.8  # the stance classifier's chance
CONTRADICTION, SUPPORT = 0, 1  # columns of the classifiers' relations and stances


def linked(
    models: Models, points: Sequence[Point], theirs: Sequence[Point], motion: str, is_reply: bool
) -> list[Point]:
    """`is_reply` if the speaker has said that these points, as a whole, respond to those."""
    theirs = theirs[-MOST_WEIGHED:]
    if not (points and theirs):
        return list(points)
    both = [*points, *theirs]
    claims = beyond_motion(models, [point.claim for point in both], motion)
    passages = beyond_motion(models, [f"{point.claim} {plain(point.quote)}" for point in both], motion)
    closeness = np.mean([rows[: len(points)] @ rows[len(points) :].T for rows in (claims, passages)], axis=0)
    made = []
    for point, row in zip(points, closeness, strict=True):
        nearest = int(row.argmax())
        is_sure = is_reply and row[nearest] == closeness.max()
        target = theirs[nearest] if is_sure or row[nearest] >= CLOSE_ENOUGH_ALONE else None
        if not (point.is_rough or is_sure):
            # Neither closeness nor a small model is right half of the time alone, so the two must agree.
            is_mutual = row[nearest] == closeness[:, nearest].max() and row[nearest] >= WORTH_ASKING
            offered = [theirs[at] for at in sorted((-row).argsort()[:MOST_OFFERED])]
            with suppress(WriterDown, TaskFailed):
                target = theirs[nearest] if is_mutual and _chosen(models, point, offered) is theirs[nearest] else None
        if target and _agrees(models, point, target):
            point = replace(point, concedes=(target.id,))
        elif target:
            point = replace(point, answers=(target.id,))
        made.append(point)
    return made


def _chosen(models: Models, point: Point, offered: Sequence[Point]) -> Point | None:
    number = LINK_POINT.run(models, Clash(Numbered(one.claim for one in offered), point.claim)).number
    return offered[number - 1] if 0 < number <= len(offered) else None


def _agrees(models: Models, point: Point, target: Point) -> bool:
    """To tell a speaker that they gave a point away is serious, so both classifiers must hear it in their words."""
    pairs = [(point.claim, target.claim), (plain(point.quote), target.claim)]
    return bool(
        models.classifiers.stances(pairs)[:, SUPPORT].min() >= AGREES
        and models.classifiers.relations(pairs)[:, CONTRADICTION].max() < 1 - AGREES
    )
