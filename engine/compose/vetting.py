"""The language model's reading of units that people wrote: are they on their side, well put, and a true answer?"""

from collections.abc import Callable
from dataclasses import dataclass, replace

from engine import progress
from engine.compose.blemishes import blemishes
from engine.compose.phrasing import wording
from engine.guards.abuse import is_abusive
from engine.guards.inventions import invented
from engine.models.language.prompts import prompt
from engine.models.registry import Models
from engine.pool.drafting import checks
from engine.pool.placing import DERIVED
from engine.pool.spoken import stands_alone
from engine.text.words import words
from engine.values import Positions, Review, Topic, Unit

WORTH_MENDING = 1.2  # of `blemishes`
SAME_MEANING = 0.8  # the cosine between a unit and its mended form
MOST_ADDED = 6  # words: enough to name a subject, and too few for a conclusion
MIN_MEETING_ODDS = -2.0  # passes the better half of real answers, since a drafted one is better than the rest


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
        if answer.is_by_model:
            return False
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
        if not unit.quote and blemishes(unit, self.topic) >= WORTH_MENDING:
            said = self._mended(said, unit) or said
        least = checks.MIN_ANSWER_SUPPORT if unit.answers or unit.quote else checks.MIN_POINT_SUPPORT
        usable = stands_alone(said, reach=1) and checks.support(self.models, said, self.positions, unit.side) >= least
        return Review(usable, "" if said == wording(unit, self.topic).sentence else said)

    def _mended(self, said: str, unit: Unit) -> str:
        asked = prompt("mend", motion=self.positions.pro, text=said)
        [mended] = self.models.writer.finish([replace(asked, max_tokens=asked.max_tokens + len(said) // 3)])
        mended = mended.strip()
        before, after = self.models.encoder.embed([said, mended])
        adds = len(words(mended)) > len(words(said)) + MOST_ADDED or invented(mended, said.title(), self.positions.pro)
        faithful = before @ after >= SAME_MEANING and not adds
        return mended if faithful and mended.endswith((".", "?", "!")) and not is_abusive(mended) else ""

    def _record(self, unit: Unit, review: Review) -> None:
        self.keep(unit, review)
        self.reviews[unit.key] = review
