"""An argument map as values: claims that support or oppose one another, under one thesis."""

from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from engine.importers.parts import BY_MODEL, worth_writing
from engine.values import Side, Unit, other_side


@dataclass(frozen=True)
class Node:
    """`text` is without markup. `kind` is one of `parts.KINDS`, where the map gives one."""

    id: str
    text: str
    line: int
    citation: str = ""
    link: str = ""
    quote: str = ""
    kind: str = ""
    label: str = ""
    question: str = ""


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
    """A unit's place in a written map. `path` numbers it, and `repeats` is the path where it was first written."""

    unit: Unit
    path: tuple[int, ...]
    opposes: bool
    repeats: tuple[int, ...] = ()


def branches(units: Iterable[Unit]) -> list[Branch]:
    """From top to bottom: each part under what it develops, and each answer under everything that it answers."""
    known = {unit.key: unit for unit in worth_writing(units)}
    under = defaultdict(list)
    for unit in sorted(known.values(), key=lambda unit: not unit.part):
        opposed = [key for key in unit.answers if key in known and known[key].side != unit.side]
        for key in opposed or [unit.develops] * (unit.develops in known):
            under[key].append(unit)
    placed = {unit.key for below in under.values() for unit in below}
    written: dict[str, tuple[int, ...]] = {}
    found = []
    tops = 0
    # Points that answer only one another in a circle come last, and one of them goes at the top.
    for top in sorted(known.values(), key=lambda unit: (unit.key in placed, bool(unit.develops))):
        if top.key in written:
            continue
        tops += 1
        stack: list[tuple[Unit, tuple[int, ...], Side]] = [(top, (tops,), "pro")]
        while stack:
            unit, path, above = stack.pop()
            found.append(Branch(unit, path, unit.side != above, written.get(unit.key, ())))
            if unit.key not in written:
                written[unit.key] = path
                stack += reversed([(each, (*path, at), unit.side) for at, each in enumerate(under[unit.key], 1)])
    return found


def attribution(unit: Unit) -> str:
    """The citation, or else the mark that a model wrote the unit."""
    return unit.citation or (unit.source if unit.source in BY_MODEL else "")
