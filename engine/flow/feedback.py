"""What the flow tells one speaker. It never says who won. Uses no model."""

from dataclasses import dataclass
from textwrap import shorten

from engine.flow.sheet import Sheet
from engine.flow.values import Point
from engine.text.normalise import tidy
from engine.values import other_side

LONGEST_QUOTATION = 240  # characters
MOST_OF_A_KIND = 4


@dataclass(frozen=True)
class Feedback:
    left_open: tuple[Point, ...]  # the other side's, made before the speaker's last speech and never answered
    waiting: tuple[Point, ...]  # the other side's, made since and still open
    standing: tuple[Point, ...]  # the speaker's own, open or conceded
    answered: tuple[Point, ...]  # the speaker's own, answered with no reply from their side
    sheet: Sheet

    def lines(self) -> list[str]:
        """Plain text that holds members' words, so whoever shows it escapes it."""
        kinds = (
            [f"You left {point.speaker}'s point open: {quotation(point)}" for point in self.left_open],
            [f"{point.speaker}'s later point is still open: {quotation(point)}" for point in self.waiting],
            [f"{self._standing(point)}: {quotation(point)}" for point in self.standing],
            [self._answered(point) for point in self.answered],
        )
        lines = [line for kind in kinds for line in kind[:MOST_OF_A_KIND]]
        if more := sum(len(kind) for kind in kinds) - len(lines):
            lines.append(f"The flow has {more} more like these.")
        return lines or ["The flow shows no point that you left open, and none of yours that stands or needs a reply."]

    def _standing(self, point: Point) -> str:
        if self.sheet.state(point) == "conceded":
            return "The other side conceded your point"
        if all(later.side == point.side for later in self.sheet.points[self.sheet.points.index(point) :]):
            return "Your point stands, as the other side has not spoken since"
        return "Your point still stands, unanswered"

    def _answered(self, point: Point) -> str:
        answer = self.sheet.answers_to(point)[-1]
        return f"{answer.speaker} had the last word on your point {quotation(point)}, saying: {quotation(answer)}"


def feedback(sheet: Sheet, speaker: str) -> Feedback:
    places = [place for place, point in enumerate(sheet.points) if point.speaker == speaker]
    if not places:
        return Feedback((), (), (), (), sheet)
    own = [sheet.points[place] for place in places if not sheet.points[place].only_concedes]
    last = sheet.points[places[-1]]
    before = sheet.answerable(last)
    return Feedback(
        left_open=tuple(point for point in before if sheet.state(point) == "open"),
        waiting=tuple(point for point in sheet.open(other_side(last.side)) if point not in before),
        standing=tuple(point for point in own if sheet.state(point) != "answered"),
        answered=tuple(point for point in own if _lost_the_last_word(sheet, point)),
        sheet=sheet,
    )


def quotation(point: Point) -> str:
    """The speaker's exact words if they are few. A claim may not be their words, so it gets no quotation marks."""
    quote = tidy(point.quote)
    return f'"{quote}"' if len(quote) <= LONGEST_QUOTATION else shorten(point.claim, LONGEST_QUOTATION, placeholder="…")


def _lost_the_last_word(sheet: Sheet, point: Point) -> bool:
    answers = sheet.answers_to(point)
    return bool(answers) and sheet.state(answers[-1]) == "open"
