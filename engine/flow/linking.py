"""Which of the other side's points a point answers or concedes. A wrong link is worse than none."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from textwrap import shorten

import numpy as np

from engine.flow.values import Point
from engine.models.closeness import beyond_motion
from engine.models.language.interface import WriterDown
from engine.models.lines import Numbered
from engine.models.registry import Models
from engine.models.task import TaskFailed
from engine.tasks.link_point import LINK_POINT, Exchange
from engine.text.markup import plain

# All are closeness beyond the motion.
WORTH_ASKING = 0.35
NEARLY_AS_CLOSE = 0.08
CLOSE_ENOUGH_ALONE = 0.4  # with no language model to ask
MOST_OFFERED, MOST_WEIGHED = 3, 40
LONGEST_EXCERPT = 300  # characters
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
        ranked = [at for at in (-row).argsort()[:MOST_OFFERED] if row[at] >= row.max() - NEARLY_AS_CLOSE]
        offered = [theirs[at] for at in ranked]
        is_sure = is_reply and row.max() == closeness.max()
        target, may_concede = (offered[0] if is_sure or row.max() >= CLOSE_ENOUGH_ALONE else None), True
        if not point.is_rough and (is_sure or row.max() >= WORTH_ASKING):
            with suppress(WriterDown, TaskFailed):
                chosen, may_concede = _asked(models, point, offered)
                target = chosen or (target if is_sure else None)
        if target and may_concede and _agrees(models, point, target):
            point = replace(point, concedes=(target.id,))
        elif target:
            point = replace(point, answers=(target.id,))
        made.append(point)
    return made


def _asked(models: Models, point: Point, offered: Sequence[Point]) -> tuple[Point | None, bool]:
    excerpt = shorten(plain(point.quote), LONGEST_EXCERPT, placeholder="…")
    link = LINK_POINT.run(models, Exchange(Numbered(one.claim for one in offered), excerpt, point.claim))
    if link.response == "new point" or not 0 < link.to <= len(offered):
        return None, False
    return offered[link.to - 1], link.response == "accepts"


def _agrees(models: Models, point: Point, target: Point) -> bool:
    """To tell a speaker that they gave a point away is serious, so both classifiers must hear it in their words."""
    pairs = [(point.claim, target.claim), (plain(point.quote), target.claim)]
    return bool(
        models.classifiers.stances(pairs)[:, SUPPORT].min() >= AGREES
        and models.classifiers.relations(pairs)[:, CONTRADICTION].max() < 1 - AGREES
    )
