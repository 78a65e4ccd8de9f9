"""A brief: the units that the language model has drafted for one motion."""

from dataclasses import dataclass, field

import numpy as np

from engine.values import Pool, Positions, Topic, Unit, Vectors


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

    def joined_to(self, stored: Pool | None) -> Pool:
        """The stored units first. A drafted thesis is left out where the pool has its own."""
        units, rows = (list(stored.units), list(stored.vectors)) if stored else ([], [])
        development = list(stored.development) if stored else []
        keys, theses = {unit.key for unit in units}, {unit.side for unit in units if unit.role == "thesis"}
        for one in self.drafted:
            if not one.unit.stands_alone:
                development.append(one.unit)
            elif one.unit.key not in keys and not (one.unit.role == "thesis" and one.unit.side in theses):
                keys.add(one.unit.key)
                units.append(one.unit)
                rows.append(one.vector)
        topic = stored.topic if stored else self.topic
        return Pool(topic, tuple(units), np.array(rows, dtype=np.float32), tuple(development))
