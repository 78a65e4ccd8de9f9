"""What was found in a file, before any of it is in the pool, and what a file may leave unsaid."""

from dataclasses import dataclass, field, replace

from bot.services.pool.import_report import LeftOut
from engine.errors import Refusal
from engine.guards.abuse import is_abusive
from engine.importers import cleaning
from engine.importers.entries import MAX_CHARACTERS, Entry

IN_REVIEW, ORPHANED = "left out in the review", "the point that it develops is left out"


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
    """`counted` is "rows", "claims", "passages" or "motions". A motion's entry has its info slide as its quote.

    `skipped` has, for each reason, the lines of what can never be imported, and `unusable` their words.
    """

    counted: str = "rows"
    entries: list[Entry] = field(default_factory=list)
    skipped: dict[str, list[int]] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    dropped: list[int] = field(default_factory=list)  # the entries that are left out, numbered from 1
    unusable: list[LeftOut] = field(default_factory=list)
    replaces: bool = False  # whether a list of motions takes the place of the server's

    @property
    def needs_review(self) -> bool:
        """A table says what each unit is. In any other file that was worked out."""
        return self.counted != "rows"

    def reasons(self) -> list[str]:
        """For each entry, why it is left out, or ""."""
        dropped = set(self.dropped)
        gone = {self.entries[number - 1].key for number in dropped}
        return [
            entry.left_out or IN_REVIEW
            if number in dropped
            else ORPHANED * bool(entry.develops and entry.develops in gone)
            for number, entry in enumerate(self.entries, 1)
        ]

    def accepted(self) -> list[Entry]:
        return [entry for entry, reason in zip(self.entries, self.reasons(), strict=True) if not reason]

    def left_out(self) -> list[LeftOut]:
        found = zip(self.entries, self.reasons(), strict=True)
        return [
            *(LeftOut(line=entry.line, reason=reason, text=entry.text) for entry, reason in found if reason),
            *self.unusable,
        ]

    def all_skipped(self) -> dict[str, list[int]]:
        lines = {reason: list(lines) for reason, lines in self.skipped.items()}
        for entry, reason in zip(self.entries, self.reasons(), strict=True):
            if reason:
                lines.setdefault(reason, []).append(entry.line)
        return lines

    def skip(self, reason: str, line: int, text: str = "") -> None:
        self.skipped.setdefault(reason, []).append(line)
        if text and reason != cleaning.ABUSE:
            self.unusable.append(LeftOut(line=line, reason=reason, text=text[:MAX_CHARACTERS]))

    def offer(self, entry: Entry) -> bool:
        """Add the entry, to be imported if it is fit for the pool, or else for a moderator to put back."""
        texts = (entry.citation, entry.quote, entry.label)
        is_cited_abuse = any(is_abusive(text) for text in texts if text and text != entry.text)
        reason = cleaning.ABUSE if is_cited_abuse else cleaning.objection(entry) if entry.text else cleaning.FRAGMENT
        if reason and (not self.needs_review or reason == cleaning.ABUSE or not entry.text):
            self.skip(reason, entry.line, entry.text * (not entry.crowd))
        else:
            self.add(replace(entry, left_out=entry.left_out or reason))
        return not reason

    def add(self, entry: Entry) -> None:
        self.entries.append(entry)
        self.dropped += [len(self.entries)] * bool(entry.left_out)
