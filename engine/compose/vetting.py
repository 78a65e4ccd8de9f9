"""Whether a loose sentence that people wrote can be said aloud for its side, once its slips are mended.

What an author marked as an argument, with its development or its quotation, is never vetoed or reworded.
"""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace

from engine import progress
from engine.checks.side import off_side
from engine.compose.blemishes import blemishes, misspelt
from engine.compose.phrasing import points_outside, wording
from engine.models.registry import Models
from engine.tasks.mend_point import mended
from engine.text.capitals import mid_sentence
from engine.text.words import words
from engine.values import Positions, Review, Topic, Unit

WORTH_MENDING = 1.2  # of `blemishes`
MIN_GRAMMAR, SURELY_WELL_FORMED = 0.5, 0.8
LONGEST_SLOGAN, LONGEST_SUBJECT = 5, 8  # words


@dataclass
class Vetter:
    """`reviews` are by unit key. `keep` hears of each new one, so that it is paid for once.

    With no `models`, only those reviews count, and any other unit passes.
    """

    models: Models | None
    topic: Topic
    positions: Positions
    developed: Collection[str]  # keys
    reviews: dict[str, Review]
    keep: Callable[[Unit, Review], None]

    def passes(self, unit: Unit) -> bool:
        is_loose = unit.role == "point" and not (unit.is_by_model or unit.quote or unit.part)
        if self.models and is_loose and unit.key not in self.reviews and unit.key not in self.developed:
            progress.report("Checking a point from the pool")
            self.reviews[unit.key] = self._review(self.models, unit)
            self.keep(unit, self.reviews[unit.key])
        return not self.has_failed(unit)

    def has_failed(self, unit: Unit) -> bool:
        return unit.key in self.reviews and not self.reviews[unit.key].usable

    def mended(self, unit: Unit) -> Unit:
        review = self.reviews.get(unit.key)
        return replace(unit, text=review.mended) if review and review.mended else unit

    def _review(self, models: Models, unit: Unit) -> Review:
        said = typed = wording(unit, self.topic).sentence
        if len(words(said)) <= LONGEST_SLOGAN or (
            not unit.answers and off_side(models, said, self.positions, unit.side)
        ):
            return Review(usable=False)
        if blemishes(unit, self.topic) >= WORTH_MENDING or _grammar(models, said) < SURELY_WELL_FORMED:
            said = mended(models, self.topic.motion, said, slips=len(misspelt(said, self.topic)))
        is_whole = not misspelt(said, self.topic) and _grammar(models, said) >= MIN_GRAMMAR
        return Review(is_whole and not points_outside(said, self.topic), "" if said == typed else said)


def only_names_a_subject(models: Models, said: str) -> bool:
    """Whether a tag names a subject, as "Medical benefits from Cuba" does, and claims nothing."""
    return len(words(said)) <= LONGEST_SUBJECT and _grammar(models, said) < MIN_GRAMMAR


def _grammar(models: Models, said: str) -> float:
    """After a connective, since a headline with no verb passes on its own."""
    return float(models.classifiers.grammar([f"I believe that {mid_sentence(said)}"])[0])
