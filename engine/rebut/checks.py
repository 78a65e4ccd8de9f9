"""What a written point must pass before it is shown."""

from engine.checks.facts import invented
from engine.guards.abuse import is_abusive
from engine.models.registry import Models
from engine.motions.positions import position
from engine.rebut.values import Debate
from engine.values import Unit, other_side

FEWEST_WORDS = 5
SAME_POINT = 0.85  # the cosine from which two answers say the same thing
MAX_LEAN_TO_OPPONENT = 0.25  # in the stance classifier's probability


def fault_in(models: Models, debate: Debate, point: Unit, text: str, opponent: str = "") -> str | None:
    """The first check that fails, cheapest first. `text` is all that would be shown, and `point` what it claims."""
    if len(point.text.split()) < FEWEST_WORDS or not point.text.rstrip("\"'”’)").endswith((".", "!")):
        return "unfinished"
    if invented(text, opponent, position(debate.motion, "pro"), position(debate.motion, "con")):
        return "invents a fact"
    if is_abusive(text):
        return "abusive"
    if point.frame in debate.disabled:
        return "disabled frame"
    return "repeats" if repeats(models, point.text, debate) else None


def is_for_opponent(models: Models, debate: Debate, point: Unit) -> bool:
    side = debate.motion.translate(point.side)
    pairs = [(point.text, position(debate.motion, one)) for one in (other_side(side), side)]
    for_theirs, for_ours = models.classifiers.stances(pairs)[:, 1]
    return bool(for_theirs - for_ours > MAX_LEAN_TO_OPPONENT)


def repeats(models: Models, text: str, debate: Debate) -> bool:
    if not debate.said:
        return False
    vectors = models.encoder.embed([text, *debate.said])
    return bool((vectors[1:] @ vectors[0]).max() >= SAME_POINT)
