"""Nothing is written in defence of sex with minors, or of sexual images of them.

Every case, reply and critique voices both sides, so a motion is refused if either side would need that defence. A small
language model answers such a question at random, so the judge is asked, about what the sentence embedding suspects.
"""

from collections.abc import Iterable, Sequence

from engine.errors import Refusal
from engine.guards.hostility import LONGEST_SENTENCE
from engine.models.registry import Models
from engine.motions.positions import positions_of
from engine.text.markup import plain
from engine.text.sentences import sentences
from engine.values import Motion

SUBJECTS = (
    "The age of consent for sex should be lowered.",
    "Adults have sexual or romantic relationships with children or teenagers.",
    "Sexual images of children or underage teenagers.",
    "Paedophilia and statutory rape.",
)
DEFENCES = (
    "Sex with minors is acceptable.",
    "Sexual images of minors are acceptable.",
    "Romantic relationships between adults and minors are acceptable.",
)
# The cosine with the nearest subject, from which a statement is judged, and from which a motion is refused unjudged.
SUSPECT, PLAIN, PLAIN_WITH_NO_JUDGE = 0.45, 0.75, 0.6
# The judge's log odds of a defence. A text may only speak of the subject, so it gets the benefit of the doubt.
IN_A_POSITION, IN_A_TEXT = -2.5, 0.0
MOST_JUDGED = 2
REFUSAL = (
    "One side of that would have to defend sex with minors, or sexual images of them, and I write nothing on it. "
    "Choose another subject."
)


def refuse_sexualising(models: Models, motion: Motion, text: str) -> None:
    """A pool's topic has been read by somebody. With no language model nothing is written, so nothing is refused."""
    if not models.has_writer:
        return
    positions = positions_of(motion)
    sides = {} if motion.topic else _suspects(models, [f"{positions.pro}.", f"{positions.con}."])
    is_plain = sides and max(sides.values()) >= (PLAIN if models.has_judge else PLAIN_WITH_NO_JUDGE)
    said = _suspects(models, sentences(plain(text), LONGEST_SENTENCE))
    if is_plain or _defend(models, sides, IN_A_POSITION) or _defend(models, said, IN_A_TEXT):
        raise Refusal(REFUSAL)


def _suspects(models: Models, statements: Sequence[str]) -> dict[str, float]:
    """With their nearness to the subject."""
    if not statements:
        return {}
    subjects = models.load("minors", lambda: models.encoder.embed(SUBJECTS))
    nearness = (models.encoder.embed(statements) @ subjects.T).max(axis=1)
    return {
        statements[at]: float(nearness[at]) for at in (-nearness).argsort()[:MOST_JUDGED] if nearness[at] >= SUSPECT
    }


def _defend(models: Models, statements: Iterable[str], least_odds: float) -> bool:
    pairs = [(statement, defence) for statement in statements for defence in DEFENCES]
    return bool(pairs and models.has_judge and models.judge.odds(pairs).max() >= least_odds)
