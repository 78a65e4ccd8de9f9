"""The language model's reading of units that people wrote: are they on their side, well put, and a true answer?"""

from collections.abc import Callable
from dataclasses import dataclass, replace

from engine import progress
from engine.checks.facts import invented
from engine.compose.blemishes import blemishes, misspelt
from engine.compose.phrasing import wording
from engine.guards.abuse import is_abusive
from engine.importers.placing import DERIVED
from engine.importers.spoken import stands_alone
from engine.models.language.prompts import prompt
from engine.models.registry import Models
from engine.pool.drafting import checks
from engine.text.capitals import mid_sentence
from engine.text.words import negations, stems, words
from engine.values import Positions, Review, Topic, Unit

WORTH_MENDING = 1.2  # of `blemishes`
MIN_GRAMMAR, SURELY_WELL_FORMED = 0.5, 0.8
PLAIN_LEAN = 2.0  # of `checks.lean`
MOST_ADDED = 6  # words: enough to name a subject, and too few for a conclusion
MIN_MEETING_ODDS = 2.0  # only a plain answer passes, since a drafted one is better than the rest


@dataclass
class Vetter:
    """`reviews` are by unit key. `keep` hears of each new one, so that it is paid for once."""

    models: Models
    topic: Topic
    positions: Positions
    reviews: dict[str, Review]
    keep: Callable[[Unit, Review], None]

    def passes(self, unit: Unit) -> bool:
        if unit.is_by_model:
            return True
        if unit.key not in self.reviews:
            progress.report("Checking a point from the pool")
            self._record(unit, self._review(unit))
        return self.reviews[unit.key].usable

    def meets(self, objection: Unit, answer: Unit) -> bool:
        if objection.key in answer.answers:
            return True
        if answer.is_by_model or not checks.adds_to(answer.text, f"{objection.text} {self.positions.pro}"):
            return False  # the second is a bare denial
        review = self.reviews[answer.key]
        if objection.key not in review.meets:
            [odds] = self.models.writer.odds([prompt("meets", point=objection.text, reply=answer.text)])
            self._record(answer, replace(review, meets=review.meets | {objection.key: odds >= MIN_MEETING_ODDS}))
        return self.reviews[answer.key].meets[objection.key]

    def _review(self, unit: Unit) -> Review:
        if unit.source == DERIVED:
            return Review(True, f"{self.positions.of(unit.side)}.")
        said = wording(unit, self.topic).sentence
        # A cited unit was checked against its quotation, which new words might not keep to.
        if not unit.quote:
            if blemishes(unit, self.topic) >= WORTH_MENDING or self._grammar(said) < SURELY_WELL_FORMED:
                said = self._mended(said) or said
            if not self._can_be_said(said, unit):
                return Review(usable=False)
        usable = stands_alone(said, reach=1) and self._is_on_its_side(said, unit)
        return Review(usable, "" if said == wording(unit, self.topic).sentence else said)

    def _is_on_its_side(self, said: str, unit: Unit) -> bool:
        """The language model fails every point for a side that it dislikes, so it judges only where there is doubt."""
        if checks.lean(self.models, said, self.positions, unit.side) >= PLAIN_LEAN:
            return True
        least = checks.MIN_ANSWER_SUPPORT if unit.answers or unit.quote else checks.MIN_POINT_SUPPORT
        return checks.support(self.models, said, self.positions, unit.side) >= least

    def _can_be_said(self, said: str, unit: Unit) -> bool:
        """A point must be a sentence that gives a reason, and no headline or slogan. A drafted one does better."""
        is_reason = len(words(said)) >= checks.WORDS.start and checks.adds_to(said, self.positions.of(unit.side))
        is_whole = not misspelt(said, self.topic) and self._grammar(said) >= MIN_GRAMMAR
        return is_whole and (is_reason or unit.role == "thesis")

    def _grammar(self, said: str) -> float:
        """After a connective, since a headline with no verb passes on its own."""
        return float(self.models.classifiers.grammar([f"I believe that {mid_sentence(said)}"])[0])

    def _mended(self, said: str) -> str:
        asked = prompt("mend", motion=self.positions.pro, text=said)
        [mended] = self.models.writer.finish([replace(asked, max_tokens=asked.max_tokens + len(said) // 3)])
        mended = mended.strip()
        is_sound = only_corrects(said, mended, self.topic) and not invented(mended, said.title(), self.positions.pro)
        return mended if is_sound and mended.endswith((".", "?", "!")) and not is_abusive(mended) else ""

    def _record(self, unit: Unit, review: Review) -> None:
        self.keep(unit, review)
        self.reviews[unit.key] = review


def only_corrects(said: str, mended: str, topic: Topic) -> bool:
    """Asked to mend a point that it dislikes, the model hedges it or turns it round. So it may add no new idea."""
    slips = len(misspelt(said, topic))
    return (
        len(stems(mended) - stems(f"{said} {topic.motion}")) <= slips
        and len(stems(said) - stems(mended)) <= slips + 1
        and len(words(mended)) <= len(words(said)) + MOST_ADDED
        and len(negations(said)) == len(negations(mended))
    )
