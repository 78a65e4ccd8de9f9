"""An argument map as values: claims that support or oppose one another, under one thesis."""

from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from engine.values import MODEL_DRAFTED, MODEL_WRITTEN, WRITTEN_FOR_YOU, Side, Unit, other_side


@dataclass(frozen=True)
class Node:
    """`quote` is as the file has it, and `text` is the same without markup."""

    id: str
    text: str
    quote: str
    line: int
    citation: str = ""
    link: str = ""


@dataclass(frozen=True)
class Relation:
    child: str
    parent: str
    opposes: bool


@dataclass(frozen=True)
class Claim(Node):
    """`side` is relative to the thesis, whose children have depth 1. `answers` holds the ids of claims it opposes."""

    side: Side = "pro"
    parent: str = ""
    depth: int = 1
    answers: tuple[str, ...] = ()


@dataclass(frozen=True)
class ArgumentMap:
    """`claims` are in the file's order. `unplaced` are those that no chain of relations ties to the thesis."""

    title: str
    thesis: Node
    claims: tuple[Claim, ...]
    unplaced: tuple[Node, ...] = ()


def grown(title: str, thesis: Node, nodes: Iterable[Node], relations: Sequence[Relation]) -> ArgumentMap:
    """Each claim takes its side from its shortest chain of relations to the thesis."""
    children, parents = defaultdict(list), defaultdict(list)
    for relation in relations:
        children[relation.parent].append(relation)
        parents[relation.child].append(relation)
    placed: dict[str, tuple[Side, str, int]] = {thesis.id: ("pro", "", 0)}
    waiting = deque([thesis.id])
    while waiting:
        parent = waiting.popleft()
        side, _, depth = placed[parent]
        for relation in children[parent]:
            if relation.child not in placed:
                placed[relation.child] = other_side(side) if relation.opposes else side, parent, depth + 1
                waiting.append(relation.child)
    claims, unplaced = [], []
    for node in nodes:
        if node.id not in placed:
            unplaced.append(node)
        elif node.id != thesis.id:
            side, parent, depth = placed[node.id]
            opposed = (each.parent for each in parents[node.id] if each.opposes and each.parent != thesis.id)
            answers = tuple(dict.fromkeys(other for other in opposed if other in placed and placed[other][0] != side))
            claims.append(Claim(**vars(node), side=side, parent=parent, depth=depth, answers=answers))
    return ArgumentMap(title, thesis, tuple(claims), tuple(unplaced))


@dataclass(frozen=True)
class Branch:
    """A point's place in a written map. `path` numbers it, and `repeats` is the path where it was first written."""

    unit: Unit
    path: tuple[int, ...]
    repeats: tuple[int, ...] = ()

    @property
    def opposes(self) -> bool:
        return len(self.path) > 1 or self.unit.side == "con"


def branches(units: Iterable[Unit]) -> list[Branch]:
    """The points from top to bottom, each under every point of the other side that it answers."""
    points = {unit.key: unit for unit in units if unit.role == "point"}
    replies = defaultdict(list)
    for unit in points.values():
        for key in unit.answers:
            if key in points and points[key].side != unit.side:
                replies[key].append(unit)
    answering = {unit.key for answers in replies.values() for unit in answers}
    written: dict[str, tuple[int, ...]] = {}
    found = []
    tops = 0
    # Points that answer only one another in a circle come last, and one of them goes at the top.
    for top in sorted(points.values(), key=lambda unit: unit.key in answering):
        if top.key in written:
            continue
        tops += 1
        stack: list[tuple[Unit, tuple[int, ...]]] = [(top, (tops,))]
        while stack:
            unit, path = stack.pop()
            found.append(Branch(unit, path, written.get(unit.key, ())))
            if unit.key not in written:
                written[unit.key] = path
                stack += reversed([(reply, (*path, number)) for number, reply in enumerate(replies[unit.key], 1)])
    return found


def attribution(unit: Unit) -> str:
    """The citation, or else the mark that a model wrote the unit."""
    return unit.citation or (unit.source if unit.source in (MODEL_WRITTEN, MODEL_DRAFTED, WRITTEN_FOR_YOU) else "")
