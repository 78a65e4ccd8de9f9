"""What is weakest in a member's own argument, and what to do about it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from engine import progress
from engine.critique.values import Critique, Finding, Unmet
from engine.errors import Refusal
from engine.guards.disowning import reported
from engine.models.closeness import beyond_motion
from engine.models.language.interface import WriterDown
from engine.models.registry import Models
from engine.models.task import Budget, TaskFailed
from engine.motions.affirmative import affirmative
from engine.offline.critique import thinnest
from engine.tasks.critique_argument import JUDGE_ARGUMENT, PROBES, Draft, NoGap
from engine.text.speeches import Said, quoted_from, said_in
from engine.text.words import content_words
from engine.values import WRITTEN_FOR_YOU, Motion, Pool, Positions, Side, other_side

FEWEST_WORDS = 2  # content words
MOST_POINTS_WEIGHED = 12
TOUCHED = 0.3  # the closeness from which a sentence may be dealing with a point
CALLS = 5
NO_ARGUMENT = "I find no argument there to critique. Send a claim, and your reasons for it."


def critique(
    models: Models, text: str, motion: Motion, positions: Positions, side: Side | None, pool: Pool | None = None
) -> Critique:
    """`side` is the member's side of the motion, if it is known. Several texts are joined by blank lines."""
    said = said_in(text)
    sentences = [one.words for one in said]
    if len(content_words(" ".join(sentences))) < FEWEST_WORDS:
        raise Refusal(NO_ARGUMENT)
    unmet = _unmet(models, sentences, positions, motion.translate(other_side(side)), pool) if side and pool else None
    if models.has_writer:
        with suppress(WriterDown, TaskFailed):
            if (findings := _findings(models, text, said, positions, side)) is not None:
                return Critique(findings, unmet)
    in_pool = Positions(positions.con, positions.pro) if motion.reversed else positions
    thin = thinnest(models, sentences, in_pool, side and motion.translate(side), pool)
    quote, credit = quoted_from(text, [said[thin.sentence]]), thin.source.credit if thin.source else ""
    return Critique((Finding(quote, "a step", thin.problem, thin.advice, credit),), unmet, is_rough=True)


def _findings(
    models: Models, text: str, said: Sequence[Said], positions: Positions, side: Side | None
) -> tuple[Finding, ...] | None:
    """None if the model saw gaps, and nothing that it said of them passed the checks."""
    progress.report("Looking for the weakest places")
    own = [one for one in said if not reported(one.words)] or said
    draft = Draft(
        the_motion="" if side else positions.pro,
        i_think=affirmative(positions.of(side)) if side else "",
        the_other_side=" ".join(one.words for one in said if one not in own),
        i_wrote=" ".join(one.words for one in own),
        positions=positions,
        side=side,
    )
    if JUDGE_ARGUMENT.run(models, draft).is_sound:
        return ()
    findings, budget = [], Budget(CALLS)
    for missing, probe in PROBES.items():
        with suppress(NoGap, TaskFailed):
            gap = probe.run(models, draft, budget=budget)
            quote = quoted_from(text, [_meant(models, own, gap.gap, positions)])
            findings.append(Finding(quote, missing, gap.gap, gap.say, WRITTEN_FOR_YOU))
            draft = replace(draft, found=(*draft.found, gap.gap, gap.say))
    return tuple(findings) or None


def _meant(models: Models, own: Sequence[Said], gap: str, positions: Positions) -> Said:
    """The sentence that a gap is about. A small model miscounts, so it is not asked for the number."""
    vectors = beyond_motion(models, [gap, *(one.words for one in own)], positions.pro)
    return own[int((vectors[1:] @ vectors[0]).argmax())]


def _unmet(models: Models, sentences: Sequence[str], positions: Positions, theirs: Side, pool: Pool) -> Unmet | None:
    """Among points of one quality, the pool's order is their strength."""
    points = [unit for unit in pool.units if (unit.side, unit.role, unit.part) == (theirs, "point", "")]
    points = sorted(points, key=lambda point: (-point.quality, point.appeal != "logos"))[:MOST_POINTS_WEIGHED]
    said = beyond_motion(models, sentences, positions.pro)
    for point in points:
        objections = [unit for unit in pool.units if point.key in unit.answers and unit.side != theirs]
        about = [point.text, *(unit.text for unit in objections[:1])]
        if (said @ beyond_motion(models, about, positions.pro).T).max() < TOUCHED:
            credit = ", ".join(dict.fromkeys(unit.credit for unit in (point, *objections[:1])))
            return Unmet(point.text, objections[0].text if objections else "", credit)
    return None
