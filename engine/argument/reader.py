"""Reading a member's text: its side, its claim, its reasons, and its story or evidence."""

from dataclasses import dataclass

from engine.argument.passages import Passage, Role, passages
from engine.argument.side import Verdict, side_of
from engine.models.registry import Models
from engine.values import Motion, Pool, Side

__all__ = ["Passage", "Reading", "read"]


@dataclass(frozen=True)
class Reading:
    text: str
    side: Side  # of the motion as given
    chance: float  # that `side` is right
    sure: bool
    claim: str  # in the member's words, or "" if they state none
    sentences: tuple[Passage, ...]  # all of them, in order
    reasons: tuple[Passage, ...]  # sentences or clauses, the most important first

    @property
    def argues(self) -> bool:
        """False for small talk."""
        return bool(self.reasons or self.having("claim"))

    def having(self, *roles: Role) -> tuple[Passage, ...]:
        return tuple(sentence for sentence in self.sentences if sentence.role in roles)


def read(
    models: Models, text: str, motion: Motion, pool: Pool | None, side: Side | None = None, *, may_ask: bool = True
) -> Reading:
    """Raises SideUnclear at a toss-up, if it may ask. Given the side, it uses no language model."""
    found = passages(models, text, motion)
    if side or not found.argues:
        verdict = Verdict(side, 1.0) if side else Verdict("pro", 0.5)
    else:
        verdict = side_of(models, text, motion, pool, may_ask)
    return Reading(
        text, verdict.side, verdict.chance, verdict.sure, found.claim, found.sentences, found.reasons(verdict.side)
    )
