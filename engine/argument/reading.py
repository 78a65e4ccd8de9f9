"""What a member's text argues: its motion, its side, and whether it argues at all."""

import re

import numpy as np

from engine.argument.claims import DEMAND, REASONS
from engine.argument.parts import Outline, outline
from engine.models.registry import Models
from engine.motions.positions import position, statement
from engine.motions.statements import POLICY_VERBS
from engine.text.asides import plain
from engine.values import Motion, Pool, Side

SURE = 0.8
LONGEST_MOTION = 200
INTERJECTION = re.compile(
    r"^(?:(?:yeah|yes|nah|ok|just|honestly|ngl|tbh|imo),? )+|,? (?:pls|please|already|lol|tbh|imo)$", re.I
)
VERBS = rf"{POLICY_VERBS}|get|set|put|take|force|save|spend|help|start|send|then"
WARNING = re.compile(rf"((?:{VERBS}) [^,.]+?),? and (?!(?:{VERBS})\b)((?:\S+ ){{2,}}\S+)", re.I)
DISSENT = 1.0  # in log odds, which is short of SURE
NEIGHBOURS = 3
NEIGHBOUR_WEIGHT = 8.0  # log odds for each unit of cosine by which one side's points lie closer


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


def is_argument(models: Models, text: str, motion: Motion) -> bool:
    if not outline(models.classifiers, text).said("claim", *REASONS):
        return False
    return bool(models.classifiers.stances([(plain(text), position(motion, "pro"))])[0, 2] < 0.5)


def as_conditional(text: str) -> str:
    """ "Ban it and the labs move abroad" warns against the ban. "Legalise it and tax it" is two demands."""
    warning = WARNING.fullmatch(text)
    return f"If we {warning[1][0].lower()}{warning[1][1:]}, {warning[2]}" if warning else text


def chance_of_pro(models: Models, text: str, motion: Motion, pool: Pool | None) -> float:
    """The judge reads the text and its claim against both sides, and the pool's nearest points add a vote."""
    if states_the_motion(models, text, motion):
        return 1.0
    claim, words = outline(models.classifiers, text).claim, as_conditional(plain(text))
    readings = [words, claim] if claim and len(claim) < len(words) - 2 else [words]
    sides: tuple[Side, Side] = ("pro", "con")
    stances = models.classifiers.stances([(reading, position(motion, side)) for reading in readings for side in sides])
    odds = np.log(stances[:, 1] + 1e-4) - np.log(stances[:, 0] + 1e-4)
    votes = (odds[0::2] - odds[1::2]) / 2
    lean = NEIGHBOUR_WEIGHT * _lean(models, words, pool, motion) if pool is not None else 0.0
    evidence = float(votes.mean()) + lean
    if votes.min() < -DISSENT and votes.max() > DISSENT:  # the claim says one thing and the whole text another
        evidence = float(np.clip(evidence, -DISSENT, DISSENT))
    return float(1 / (1 + np.exp(-evidence)))


def detect_side(models: Models, text: str, motion: Motion, pool: Pool | None) -> Side | None:
    """The text's side of the motion as given, or None when it is better to ask."""
    chance = chance_of_pro(models, text, motion, pool)
    return "pro" if chance >= SURE else "con" if chance <= 1 - SURE else None


def _lean(models: Models, text: str, pool: Pool, motion: Motion) -> float:
    cosines = pool.vectors @ models.encoder.embed([text])[0]
    for_it = np.array([unit.side == motion.translate("pro") for unit in pool.units], dtype=bool)
    if for_it.all() or not for_it.any():
        return 0.0
    return float(np.sort(cosines[for_it])[-NEIGHBOURS:].mean() - np.sort(cosines[~for_it])[-NEIGHBOURS:].mean())
