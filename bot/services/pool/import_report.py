"""What an import took, and what it skipped and why."""

from collections.abc import Mapping, Sequence

from bot.services.messages import Message
from engine.errors import Refusal
from engine.names import quoted

LINES_SHOWN = 5
REASONS_SHOWN = 5
WORDS_SHOWN = 10  # of the things left out


class Skipped(Message):
    reason: str
    count: int
    lines: list[int]  # the first few

    def describe(self, counted: str = "rows") -> str:
        more = ", …" if self.count > len(self.lines) else ""
        place = ("paragraph" if counted in ("passages", "sentences") else "line") + "s" * (self.count > 1)
        return f"{self.count:,}: {self.reason} ({place} {', '.join(map(str, self.lines))}{more})"


class LeftOut(Message):
    line: int
    reason: str
    text: str


class Placement(Message):
    """Where the rows of one of the file's topics went."""

    name: str
    topic: str
    motion: str
    new: bool
    reversed: bool

    def describe(self) -> str:
        if self.new:
            return f"New topic {self.topic}: {self.motion}"
        turned = ", with pro and con swapped" if self.reversed else ""
        return f"{quoted(self.name)} joins {self.topic} ({self.motion}){turned}"


class ImportReport(Message):
    rows: int
    taken: int
    derived_theses: int
    skipped: list[Skipped]
    placements: list[Placement]
    notes: list[str]
    counted: str = "rows"  # what `rows` counts: a table's rows, a map's claims or a document's passages
    left_out: list[LeftOut] = []

    def summary(self) -> list[str]:
        """Lines of plain text, the most important first. They hold the file's own words, so escape them."""
        lines = [f"Took {self.taken:,} of {self.rows:,} {self.counted} and skipped {self.rows - self.taken:,}."]
        if self.derived_theses:
            lines.append(f"Theses derived from the motion, for sides that had none: {self.derived_theses:,}.")
        lines += [f"Skipped {skipped.describe(self.counted)}" for skipped in self.skipped]
        places = [place.describe() for place in self.placements if place.new or place.name != place.topic]
        words = [f"Left out, {each.reason}: {quoted(each.text)}" for each in self.left_out[:WORDS_SHOWN]]
        return lines + self.notes + places + words


def tally(lines_by_reason: Mapping[str, Sequence[int]]) -> list[Skipped]:
    counted = [
        Skipped(reason=reason, count=len(lines), lines=sorted(lines)[:LINES_SHOWN])
        for reason, lines in lines_by_reason.items()
    ]
    return sorted(counted, key=lambda skipped: -skipped.count)


def nothing_usable(lines_by_reason: Mapping[str, Sequence[int]], counted: str = "rows") -> Refusal:
    reasons = "; ".join(skipped.describe(counted) for skipped in tally(lines_by_reason)[:REASONS_SHOWN])
    if counted != "rows":
        return Refusal("I found no argument in that file." + f" Skipped {reasons}." * bool(reasons))
    return Refusal(f"No row of that file can be used. Skipped {reasons}. Correct those rows and import it again.")
