"""Whether a written line says again what has been said."""

from collections.abc import Sequence

from engine.models.closeness import beyond_motion
from engine.models.registry import Models
from engine.models.task import Flaw
from engine.text.words import stems

FEWEST_NEW_WORDS = 3
SAME_POINT = 0.55  # of `likeness`


def repeated(models: Models, text: str, earlier: Sequence[str], motion: str, may_be_alike: bool = False) -> Flaw | None:
    """Saying only what the motion or one earlier line says is refused.

    Another wording of a point is doubted, unless it `may_be_alike`, as a point's explanation may.
    """
    if not all(says_more(text, f"{motion} {said}") for said in ("", *earlier)):
        return Flaw("only repeated what was said. Say something new")
    alike = 0.0 if may_be_alike else likeness(models, text, earlier, motion)
    return Flaw("made an earlier point again. Make a different one", doubt=alike) if alike >= SAME_POINT else None


def says_more(text: str, known: str) -> bool:
    return len(stems(text) - stems(known)) >= FEWEST_NEW_WORDS


def likeness(models: Models, text: str, others: Sequence[str], motion: str) -> float:
    """The highest cosine with any of the others, once their being about the motion is taken out."""
    if not others:
        return 0.0
    rows = beyond_motion(models, [text, *others], motion)
    return float((rows[1:] @ rows[0]).max())
