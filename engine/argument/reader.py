"""Reading a member's text: its side, its claim, its reasons, and its story or evidence."""

from dataclasses import dataclass

from engine.argument.passages import Passage, Role, by_importance, passages
from engine.argument.side import Verdict, first_impression, side_of
from engine.models.registry import Models
from engine.values import Motion, Pool, Side

__all__ = ["Passage", "Reading", "read"]


@dataclass(frozen=True)
class Reading:
    text: str
    side: Side  # of the motion as given
    sure: bool
    claim: str  # in the member's words, or "" if they state none
    sentences: tuple[Passage, ...]  # all of them, in order
    reasons: tuple[Passage, ...]  # sentences or clauses, the most important first
    view: str  # as the language model summed it up, or "" if it was not asked

    @property
    def argues(self) -> bool:
        """False for small talk."""
        return len(self.having("other")) < len(self.sentences)

    def having(self, *roles: Role) -> tuple[Passage, ...]:
        return tuple(sentence for sentence in self.sentences if sentence.role in roles)


def read(
    models: Models, text: str, motion: Motion, pool: Pool | None, side: Side | None = None, *, may_ask: bool = True
) -> Reading:
    """Raises SideUnclear at a toss-up, if it may ask. Given the side, it uses no language model."""
    found = passages(models, text, motion)
    if side:
        verdict = Verdict(side)
    elif any(sentence.role != "other" for sentence in found.sentences):
        verdict = side_of(models, text, motion, pool, may_ask)
    else:  # small talk has no side worth asking about
        verdict = Verdict.of(first_impression(models, text, motion, pool))
    reasons = by_importance(models, text, found, motion, verdict.side)
    return Reading(text, verdict.side, verdict.sure, found.claim, found.sentences, reasons, verdict.view)
