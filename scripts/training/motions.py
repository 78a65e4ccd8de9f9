"""Rewordings of IBM-Rank-30k's motions, so that the stance classifier learns direction and not 49 sentences."""

import random

from engine.values import Side, other_side

AGAINST = ["We should ban {}", "{} should be banned", "{} has to go", "I'm against {}", "Get rid of {}", "{} is bad"]
IN_FAVOUR = [
    "We should allow {}",
    "We should keep {}",
    "{} should be legal",
    "I support {}",
    "We need {}",
    "{} is good",
]
HOSTILE_VERBS = ("ban", "abolish", "abandon", "prohibit", "end", "cancel", "oppose")
FRIENDLY_VERBS = ("legalize", "adopt", "introduce")


def reworded(motion: str, side: Side, rng: random.Random) -> tuple[str, Side]:
    """The motion as it is, negated or in other words, and what `side` then becomes."""
    draw = rng.random()
    if draw < 0.4:
        return motion, side
    verb, _, subject = motion.removeprefix("We should ").partition(" ")
    if draw > 0.55 and verb in HOSTILE_VERBS + FRIENDLY_VERBS:
        hostile = rng.random() < 0.4
        text = rng.choice(AGAINST if hostile else IN_FAVOUR).format(subject)
        return text, side if hostile == (verb in HOSTILE_VERBS) else other_side(side)
    if "more harm than good" in motion:
        return motion.replace("more harm than good", "more good than harm"), other_side(side)
    return motion.replace(" should ", rng.choice([" should not ", " shouldn't "]), 1), other_side(side)
