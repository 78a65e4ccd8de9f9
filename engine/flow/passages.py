"""Cutting a speech into passages that each make one point."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.flow.cues import Move
from engine.flow.meanings import Meanings, unit
from engine.flow.remarks import Remark
from engine.text.words import content_words

SHORTEST_HALF = 22  # words on each side of a cut that the speaker did not signpost
LONGEST_PASSAGE = 130
SAME_SUBJECT = 0.4  # the cosine between two halves from which they stay together


@dataclass(frozen=True)
class Passage:
    remarks: tuple[Remark, ...]

    @property
    def own(self) -> list[Remark]:
        return [remark for remark in self.remarks if remark.own]

    @property
    def substance(self) -> int:
        """How many content words the speaker asserts."""
        return sum(len(content_words(remark.own)) for remark in self.remarks)

    @property
    def granted(self) -> str:
        return " ".join(remark.about for remark in self.remarks if remark.makes("concession"))

    @property
    def target(self) -> str:
        """What the speaker says that they are answering."""
        return " ".join(remark.about for remark in self.remarks if not remark.makes("concession")).strip()

    @property
    def rebuts(self) -> bool:
        """Whether the speaker says that they are answering something."""
        named = any(remark.names_opponent for remark in self.remarks) and not self.makes("concession")
        return named or self.makes("report", "allowance", "denial", "attack")

    @property
    def is_called_first(self) -> bool:
        return self.remarks[0].is_called_first

    def makes(self, *moves: Move) -> bool:
        return any(remark.makes(*moves) for remark in self.remarks)

    def quote(self, text: str) -> str:
        return text[self.remarks[0].start : self.remarks[-1].end]


def passages(meanings: Meanings, remarks: Sequence[Remark]) -> list[Passage]:
    groups: list[list[Remark]] = [[]]
    for remark in remarks:
        if remark.makes("courtesy") and not (remark.own or remark.about):
            if remark.opens_paragraph and Passage(tuple(groups[-1])).own:
                groups.append([])
        elif _starts_a_point(Passage(tuple(groups[-1])), remark):
            groups.append([remark])
        else:
            groups[-1].append(remark)
    return [Passage(tuple(part)) for group in groups if group for part in _by_subject(meanings, group)]


def _starts_a_point(current: Passage, remark: Remark) -> bool:
    moves_on = remark.makes("signpost", "case", "extension", "heading", "report")
    if not current.own:  # so far only a heading or the other side's view, which the answer belongs with
        if current.makes("concession"):
            return moves_on or not remark.makes("turn", "reference", "support", "concession")
        return remark.makes("case") or (remark.opens_paragraph and moves_on and current.makes("report"))
    if moves_on or (remark.makes("attack") and len(current.own) > 1):
        return True
    if remark.makes("concession"):
        return bool(remark.about) or remark.opens_paragraph
    return remark.opens_paragraph and not remark.makes("support")


def _by_subject(meanings: Meanings, group: list[Remark]) -> list[list[Remark]]:
    """Cut where the subject changes most, for as long as it changes enough or the passage is too long."""
    sizes = [len(remark.own.split()) for remark in group]
    cuts = [
        place
        for place, remark in enumerate(group)
        if min(sum(sizes[:place]), sum(sizes[place:])) >= SHORTEST_HALF
        and not remark.makes("reference", "support", "conclusion", "turn", "denial")
    ]
    if not cuts:
        return [group]
    vectors = meanings.of([f"{remark.about} {remark.own}".strip() for remark in group])
    likeness = [float(unit(vectors[:cut].sum(0)) @ unit(vectors[cut:].sum(0))) for cut in cuts]
    if min(likeness) >= SAME_SUBJECT and sum(sizes) <= LONGEST_PASSAGE:
        return [group]
    cut = cuts[int(np.argmin(likeness))]
    return _by_subject(meanings, group[:cut]) + _by_subject(meanings, group[cut:])
