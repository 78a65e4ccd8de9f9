"""What a debate's points add up to: which were answered, which are open, and where the sides clashed. Uses no model."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from engine.flow.values import Point, State
from engine.values import Side

LETTERS: dict[Side, str] = {"pro": "F", "con": "A"}
HEADINGS: dict[Side, str] = {"pro": "For", "con": "Against"}


@dataclass(frozen=True)
class Clash:
    """A point, then an answer to it, then an answer to that, and so on."""

    points: tuple[Point, ...]


class Sheet:
    """Points in the order spoken. A link counts only if it reaches an earlier point of the other side."""

    def __init__(self, points: Iterable[Point]) -> None:
        self.points = tuple(points)
        self._labels: dict[str, str] = {}
        self._answered: dict[str, list[Point]] = {}
        self._conceded: dict[str, list[Point]] = {}
        self._answers: dict[str, list[Point]] = defaultdict(list)
        self._concessions: dict[str, list[Point]] = defaultdict(list)
        made: Counter[Side] = Counter()
        earlier: dict[str, Point] = {}
        for point in self.points:
            made[point.side] += 1
            self._labels[point.id] = f"{LETTERS[point.side]}{made[point.side]}"
            self._answered[point.id] = _opposing(point, point.answers, earlier)
            self._conceded[point.id] = _opposing(point, point.concedes, earlier)
            for target in self._answered[point.id]:
                self._answers[target.id].append(point)
            for target in self._conceded[point.id]:
                self._concessions[target.id].append(point)
            earlier[point.id] = point

    def label(self, point: Point) -> str:
        """F for the motion and A against it, numbered in the order spoken."""
        return self._labels[point.id]

    def state(self, point: Point) -> State:
        """A point that does nothing but concede is common ground too, so nobody has left it open."""
        if self._answers[point.id]:
            return "answered"
        return "conceded" if self._concessions[point.id] or point.only_concedes else "open"

    def answers_to(self, point: Point) -> list[Point]:
        """The later points that answer this one."""
        return self._answers[point.id]

    def answered_by(self, point: Point) -> list[Point]:
        """The earlier points that this one answers."""
        return self._answered[point.id]

    def conceded_by(self, point: Point) -> list[Point]:
        """The earlier points that this one grants."""
        return self._conceded[point.id]

    def open(self, side: Side) -> list[Point]:
        return [point for point in self.points if point.side == side and self.state(point) == "open"]

    def answerable(self, point: Point) -> list[Point]:
        """What this point could be linked to: the other side's points before it."""
        return [other for other in self.points[: self.points.index(point)] if other.side != point.side]

    def clashes(self, most: int = 3) -> list[Clash]:
        """The longest exchanges, which share no point. Of two as long, the one that began first."""
        found: list[Clash] = []
        taken: set[str] = set()
        while len(found) < most:
            chains: dict[str, tuple[Point, ...]] = {}
            for point in reversed(self.points):
                if point.id not in taken:
                    replies = [chains[answer.id] for answer in self._answers[point.id] if answer.id in chains]
                    chains[point.id] = (point, *max(replies, key=len, default=()))
            longest = max(reversed(chains.values()), key=len, default=())
            if len(longest) < 2:
                break
            found.append(Clash(longest))
            taken |= {point.id for point in longest}
        return found


def _opposing(point: Point, ids: Iterable[str], earlier: dict[str, Point]) -> list[Point]:
    return [earlier[key] for key in dict.fromkeys(ids) if key in earlier and earlier[key].side != point.side]
