"""What a case or a speech is made of, before it is worded."""

from dataclasses import dataclass, field

from engine.text.sentences import sentences
from engine.values import CaseRole, Part, Pool, Strategy, Unit

LONGEST_READING = 80  # words of one card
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
        """A club's parts keep their author's order, but why it matters always comes last."""
        stored = pool.parts_of(claim_of(pool, self.unit))
        self.development = sorted(
            {*self.development, *units},
            key=lambda unit: (
                SPOKEN_ORDER.index(unit.part) if unit.is_by_model else len(SPOKEN_ORDER) * (unit.part == "matters"),
                stored.index(unit),
            ),
        )


def claim_of(pool: Pool, point: Unit) -> Unit:
    """The point itself, or the claim of which it is the moving version."""
    return next((unit for unit in pool.units if point.part == "moving" and unit.key == point.develops), point)


def support(pool: Pool, point: Unit, strategy: Strategy) -> list[Unit]:
    """All that develops the point, the most needed first: one unit of each kind, and then any others."""
    kinds = SUPPORT[strategy]
    units = [unit for unit in pool.parts_of(claim_of(pool, point), *kinds) if unit != point]
    earlier = {unit: sum(other.part == unit.part for other in units[:at]) for at, unit in enumerate(units)}
    return sorted(units, key=lambda unit: (earlier[unit], kinds.index(unit.part)))


def read_out(unit: Unit) -> str:
    """Its words. Of a long card, only as many whole sentences as a speaker has time for."""
    if unit.part != "evidence":
        return unit.text
    end = 0
    for sentence in sentences(unit.text):
        after = unit.text.index(sentence, end) + len(sentence)
        if end and len(unit.text[:after].split()) > LONGEST_READING:
            break
        end = after
    return unit.text[:end].rstrip(" …")
