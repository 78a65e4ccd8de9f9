"""What was found in a file, before any of it is in the pool, and what a file may leave unsaid."""

from dataclasses import dataclass, field

from engine.errors import Refusal
from engine.guards.abuse import is_abusive
from engine.importers import cleaning
from engine.importers.entries import Entry


class MotionMissing(Refusal):
    def __init__(self, why: str = "That file does not say which motion it is about.") -> None:
        super().__init__(f'{why} Give it as the topic, as in --topic "We should ban zoos".')
        self.why = why


class SideMissing(Refusal):
    def __init__(self, why: str) -> None:
        super().__init__(f"{why} Give its side: --side pro or --side con.")
        self.why = why


@dataclass
class Draft:
    """`counted` is "rows", "claims" or "sentences". `skipped` has, for each reason, where those stand in the file."""

    counted: str = "rows"
    entries: list[Entry] = field(default_factory=list)
    skipped: dict[str, list[int]] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    dropped: list[int] = field(default_factory=list)  # the entries that a moderator left out, numbered from 1

    @property
    def needs_review(self) -> bool:
        """A table says what each unit is. In any other file that was worked out."""
        return self.counted != "rows"

    def accepted(self) -> list[Entry]:
        dropped = set(self.dropped)
        return [entry for number, entry in enumerate(self.entries, 1) if number not in dropped]

    def skip(self, reason: str, line: int) -> None:
        self.skipped.setdefault(reason, []).append(line)

    def offer(self, entry: Entry) -> bool:
        """Add the entry if it is fit for the pool."""
        is_cited_abuse = any(is_abusive(text) for text in (entry.citation, entry.quote) if text and text != entry.text)
        if reason := cleaning.ABUSE if is_cited_abuse else cleaning.objection(entry):
            self.skip(reason, entry.line)
        else:
            self.entries.append(entry)
        return not reason
