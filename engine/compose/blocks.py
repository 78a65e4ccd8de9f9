"""What a case or a speech is made of, before it is worded."""

from dataclasses import dataclass, field
from itertools import pairwise

from engine.text.sentences import first_sentences
from engine.values import CaseRole, Part, Pool, Strategy, Unit

LONGEST_READING, LONGEST_HEADING = 115, 4  # words of one card, and of a part that only names those after it
FEW_PARTS = 3
# What best supports a point comes first.
SUPPORT: dict[Strategy, tuple[Part, ...]] = {
    "logos": ("evidence", "why", "example", "matters"),
    "pathos": ("evidence", "moving", "matters", "example", "why"),
}
SPOKEN_ORDER: tuple[Part, ...] = ("moving", "why", "evidence", "example", "matters")


@dataclass
class Block:
    """A unit, and those that develop it here."""

    role: CaseRole
    unit: Unit
    development: list[Unit] = field(default_factory=list)

    def add(self, pool: Pool, *units: Unit) -> None:
        """A club's parts keep their author's order."""
        stored = pool.parts_of(claim_of(pool, self.unit))
        self.development = sorted(
            {*self.development, *units},
            key=lambda unit: (SPOKEN_ORDER.index(unit.part) if unit.is_by_model else -1, stored.index(unit)),
        )


def claim_of(pool: Pool, point: Unit) -> Unit:
    """The point itself, or the claim of which it is the moving version."""
    return next((unit for unit in pool.units if point.part == "moving" and unit.key == point.develops), point)


def support(pool: Pool, point: Unit, strategy: Strategy) -> list[Unit]:
    """All that develops the point, the most needed first: one unit of each kind, and then any others."""
    kinds = SUPPORT[strategy]
    units = [unit for unit in pool.parts_of(claim_of(pool, point), *kinds) if unit != point]
    units = [unit for unit in units if not _is_heading(unit)]
    if is_scripted(pool, point):
        return units
    earlier = {unit: sum(other.part == unit.part for other in units[:at]) for at, unit in enumerate(units)}
    return sorted(units, key=lambda unit: (earlier[unit], kinds.index(unit.part)))


def essentials(pool: Pool, point: Unit, strategy: Strategy) -> list[Unit]:
    """What best supports the point, and for a club's point also why it matters."""
    units = support(pool, point, strategy)
    matters = next((at for at, unit in enumerate(units) if unit.part == "matters" and not point.is_by_model), 0)
    if is_scripted(pool, point):  # its impact follows from all that stands before it
        return units[: matters + 1 if matters < FEW_PARTS else 1]
    return units[:1] + units[matters : matters + 1] * bool(matters)


def is_scripted(pool: Pool, point: Unit) -> bool:
    """Whether its author wrote it as a passage to be read in order, with sub-points or several impacts."""
    parts = [unit for unit in pool.parts_of(point, *SUPPORT["logos"]) if not unit.is_by_model]
    goes_on = (one.part == "matters" != other.part for one, other in pairwise(parts))
    return any(goes_on) or any(map(_is_heading, parts))


def _is_heading(unit: Unit) -> bool:
    return not unit.is_by_model and unit.part != "evidence" and len(unit.text.split()) <= LONGEST_HEADING


def read_out(unit: Unit) -> str:
    """Its words. Of a long card, only as many whole sentences as a speaker has time for."""
    return first_sentences(unit.text, LONGEST_READING).rstrip(" …") if unit.part == "evidence" else unit.text
