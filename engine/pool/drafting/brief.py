"""A brief: the units that the language model has drafted for one motion."""

from dataclasses import dataclass, field

import numpy as np

from engine.values import Pool, Positions, Side, Strategy, Topic, Unit, Vectors


@dataclass(frozen=True)
class Drafted:
    unit: Unit
    vector: Vectors


@dataclass
class Brief:
    """Sides are relative to `topic`. `tried` names each attempt made, so that none is paid for twice."""

    topic: Topic
    positions: Positions
    slide: str = ""
    drafted: list[Drafted] = field(default_factory=list)
    tried: set[str] = field(default_factory=set)

    @property
    def units(self) -> list[Unit]:
        return [one.unit for one in self.drafted]

    def points(self, side: Side, appeal: Strategy | None = None) -> list[Unit]:
        """Those that stand by themselves, unlike an answer."""
        return [
            unit
            for unit in self.units
            if (unit.role, unit.side) == ("point", side) and not unit.answers and appeal in (None, unit.appeal)
        ]

    def joined_to(self, stored: Pool | None) -> Pool:
        """The stored units first. A drafted thesis is left out where the pool has its own."""
        units, rows = (list(stored.units), list(stored.vectors)) if stored else ([], [])
        keys, theses = {unit.key for unit in units}, {unit.side for unit in units if unit.role == "thesis"}
        for one in self.drafted:
            if one.unit.key not in keys and not (one.unit.role == "thesis" and one.unit.side in theses):
                units.append(one.unit)
                rows.append(one.vector)
        return Pool(
            stored.topic if stored else self.topic,
            tuple(units),
            np.array(rows, dtype=np.float32),
            stored.development if stored else (),
        )
