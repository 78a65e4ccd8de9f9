"""A speech of a given length, from whole arguments.

The paper's selection and phrasing models choose and order the arguments, and its arrangement model places the
objection. Parts are added, the most needed first, until the time is full. Nothing is said twice to fill it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import compress

import numpy as np

from engine.compose.blocks import Block, essentials, is_scripted, read_out, support
from engine.compose.search import arrangement_score, best_sequence
from engine.compose.shortlist import Shortlist, Wanted, shortlist
from engine.compose.weights import StrategyModel, composer
from engine.values import CaseRole, Pool, Strategy, Unit

WORDS_A_MINUTE = 150
NEARLY_FULL, OVERRUN = 0.95, 1.18  # of the time: from which nothing is added, and which a last part may reach
JOINT_WORDS = 5
MOST_ARGUMENTS, MOST_BARE_POINTS = 6, 2  # the second where there are whole arguments to make instead
STRONGEST_FIRST = 2.5  # merit lost by each later argument of a side, as they were stored
VARIETY = 0.5

Exchange = tuple[Unit, Unit]  # an objection and its answer
Step = list[tuple[Unit, Unit]]  # units that are said together, each with the thesis or point that it goes with


def length_of(blocks: list[Block]) -> int:
    """In words."""
    return sum(_size(unit) for block in blocks for unit in (block.unit, *block.development))


def as_drafted(pool: Pool, wanted: Wanted, minutes: int, arguments: Sequence[Unit]) -> list[Block]:
    """A speech that was written in one piece keeps its order, since each part may lean on those before."""
    allowed, recent = (
        {unit.key: unit for unit in compress(pool.units, mask)} for mask in (wanted.allowed, wanted.recent)
    )
    points = sorted((point for point in arguments if point.key in allowed), key=lambda point: point.key in recent)
    if not points:
        return []
    thesis = pool.thesis(wanted.side)
    first = pool.units.index(points[0])  # the exchange that was written with it comes next
    answers = [unit for unit in (*pool.units[first:], *pool.units[:first]) if unit.side == wanted.side]
    pairs = [(allowed[key], unit) for unit in answers if unit.key in allowed for key in unit.answers if key in allowed]
    steps = _steps(pool, [thesis], thesis, points, {points[0]: pairs[0]} if pairs else {}, wanted.strategy)
    taken = _taken(steps, minutes * WORDS_A_MINUTE)
    frame = _surround(taken, thesis)
    blocks = [Block("thesis", thesis), *frame.get("opening", ())]
    for point in (point for point in arguments if (point, point) in taken):
        blocks.append(Block("pro", point, [unit for unit in pool.parts_of(point) if (point, unit) in taken]))
    exchange = [block for objection, answer in pairs[:1] for block in (Block("con", objection), Block("pro", answer))]
    return [*blocks, *exchange, *frame.get("weighing", ()), *frame.get("close", ())]


def speech(pool: Pool, wanted: Wanted, minutes: int, rng: np.random.Generator) -> list[Block]:
    developed = np.array([bool(support(pool, unit, wanted.strategy)) for unit in pool.units])
    claims = np.array([unit.part == "" for unit in pool.units])
    one_liners = np.array([unit.is_by_model and bool(unit.question) and not unit.label for unit in pool.units])
    allowed = wanted.allowed & claims & ~(one_liners & developed.any())
    short = shortlist(pool, replace(wanted, allowed=allowed, length=MOST_ARGUMENTS), rng)
    model = composer().strategies[wanted.strategy]
    short = replace(short, candidates=replace(short.candidates, merit=_merit(pool, short, wanted, rng)))
    if len(made := _made_by_the_club(pool, short, wanted.strategy, minutes * WORDS_A_MINUTE)):
        short = replace(short, points=made)
    points = _best_points(pool, short, model, wanted.strategy)
    theses = [unit for unit in pool.units if (unit.side, unit.role) == (wanted.side, "thesis")]
    thesis = max(theses, key=lambda unit: (not unit.is_by_model and bool(unit.quote), bool(pool.parts_of(unit))))
    exchanges = _exchanges(pool, short, points, list(compress(pool.units, wanted.allowed)), is_brief=minutes == 1)
    taken = _taken(_steps(pool, theses, thesis, points, exchanges, wanted.strategy), minutes * WORDS_A_MINUTE)

    frame = _surround(taken, thesis)
    blocks = [*frame.get("opening", ()), Block("thesis", thesis)]
    said = [point for point in points if (point, point) in taken]
    answered = [point for point in said if point in exchanges and (point, exchanges[point][0]) in taken]
    for point in _ordered(short, model, said, answered):
        blocks.append(Block("pro", point))
        blocks[-1].add(pool, *(unit for unit in support(pool, point, wanted.strategy) if (point, unit) in taken))
        if point in answered:
            blocks += [Block("con", exchanges[point][0]), Block("pro", exchanges[point][1])]
    return [*blocks, *frame.get("weighing", ()), *frame.get("close", ())]


def _surround(taken: Step, thesis: Unit) -> dict[str, list[Block]]:
    """The opening, weighing and close that there is time for, by part."""
    return {unit.part: [Block("pro", unit)] for owner, unit in taken if owner == thesis}


def _merit(pool: Pool, short: Shortlist, wanted: Wanted, rng: np.random.Generator) -> np.ndarray:
    """An opening and a close often rest on a side's first argument. One that was heard lately goes to the back."""
    recent = set(compress(pool.units, wanted.recent))
    whole = [at for at in short.points if support(pool, short.units[at], wanted.strategy)]
    whole.sort(key=lambda at: short.units[at] in recent)
    merit = short.candidates.merit + VARIETY * rng.gumbel(size=len(short.units))
    merit[whole] += STRONGEST_FIRST * (MOST_ARGUMENTS - np.minimum(np.arange(len(whole)), MOST_ARGUMENTS - 1))
    return merit


def _made_by_the_club(pool: Pool, short: Shortlist, strategy: Strategy, words: int) -> np.ndarray:
    """The arguments that a club set out whole, if they can fill the time without its loose notes and its replies."""
    whole = {
        at: sum(map(_size, (unit, *parts)))
        for at in short.points
        if not (unit := short.units[at]).is_by_model and unit.quality == 1 and not unit.answers
        if (parts := support(pool, unit, strategy))
    }
    return np.array(list(whole) if sum(whole.values()) >= words else [], dtype=np.intp)


def _best_points(pool: Pool, short: Shortlist, model: StrategyModel, strategy: Strategy) -> list[Unit]:
    """As many as can be made without repeating one, the best first."""
    rows = short.points[np.argsort(-short.candidates.merit[short.points])]
    bare = [at for at in rows if not support(pool, short.units[at], strategy)]
    if len(bare) < len(rows):
        rows = np.setdiff1d(rows, bare[MOST_BARE_POINTS:])
    for count in range(min(MOST_ARGUMENTS, len(rows)), 0, -1):
        if best := best_sequence(model, short.candidates, [rows] * count):
            return [short.units[at] for at in sorted(best[1], key=lambda at: -short.candidates.merit[at])]
    return []


def _exchanges(
    pool: Pool, short: Shortlist, points: list[Unit], allowed: list[Unit], is_brief: bool
) -> dict[Unit, Exchange]:
    """Each argument's own. If the first has none, or no time for it, it takes an objection to the side as a whole."""
    own = {point: pool.parts_of(point, "objection", "answer") for point in points}
    found = {point: (pair[0], pair[1]) for point, pair in own.items() if len(pair) == 2}
    if is_brief or points[0] not in found:
        by_key = {unit.key: unit for unit in allowed if not unit.part}
        answers = [unit for unit in allowed if unit.side == points[0].side and unit not in points]
        general = [(by_key[key], answer) for answer in answers for key in answer.answers if key in by_key]
        general.sort(key=lambda pair: pair[1].frame == points[0].frame)  # or it may make the same point
        # Two of a club's notes may share a subject and yet not answer one another.
        guessed = [each for each in short.exchanges if not (short.units[each[0]].quote and short.units[each[1]].quote)]
        guessed.sort(key=lambda exchange: -exchange[2])
        general += [(short.units[one], short.units[two]) for one, two, _ in guessed if short.units[two] not in points]
        found |= {points[0]: general[0]} if general else {}
    return found


def _steps(
    pool: Pool,
    theses: list[Unit],
    thesis: Unit,
    points: list[Unit],
    exchanges: dict[Unit, Exchange],
    strategy: Strategy,
) -> Iterator[Step]:
    """The first is what every speech has. The rest come in the order in which they are missed."""

    def framing(part: str) -> Step:
        units = [unit for one in theses for unit in pool.parts_of(one) if unit.part == part]
        return [(thesis, unit) for unit in sorted(units, key=lambda unit: unit.appeal != strategy)[:1]]

    def parts(point: Unit, start: int, end: int | None) -> list[Step]:
        units, in_order = support(pool, point, strategy), is_scripted(pool, point)
        return [[(point, unit) for unit in units[at * (not in_order) : at + 1]] for at in range(len(units))[start:end]]

    def argument(point: Unit) -> Step:
        """A club's claim is never left without its evidence, or without why that matters."""
        return [(point, unit) for unit in (point, *essentials(pool, point, strategy))]

    def exchange(point: Unit) -> Step:
        return [(point, unit) for unit in exchanges.get(point, ())]

    first, *others = points
    yield [(thesis, thesis), (first, first), *exchange(first)]
    yield from (framing("close"), argument(first), framing("opening"), *map(argument, others[:1]), framing("weighing"))
    yield from (step for point in points[:2] for step in parts(point, 1, 2))
    for point in others[1:2]:
        yield from (argument(point), *parts(point, 1, 2))
    yield from (step for point in points[:3] for step in parts(point, 2, 3))
    for point in others[2:]:
        yield from (argument(point), *parts(point, 1, 3))
    yield from map(exchange, others[:1])
    yield from (step for point in points for step in parts(point, 3, None))
    yield from map(exchange, others[1:])


def _taken(steps: Iterator[Step], words: int) -> Step:
    taken = next(steps)
    for step in steps:
        fresh = [pair for pair in step if pair not in taken]
        so_far = sum(_size(unit) for _, unit in taken)
        has_its_owner = all((owner, owner) in (*taken, *fresh) for owner, _ in fresh)
        is_wanted = so_far < NEARLY_FULL * words or any(unit.part == "close" for _, unit in fresh)
        if has_its_owner and is_wanted and so_far + sum(_size(unit) for _, unit in fresh) <= OVERRUN * words:
            taken += fresh
    return taken


def _ordered(short: Shortlist, model: StrategyModel, points: list[Unit], answered: list[Unit]) -> list[Unit]:
    rows = np.array([short.units.index(point) for point in points])
    slots = [rows] * len(points)
    if answered:

        def roles(before: int) -> tuple[CaseRole, ...]:
            pros: list[CaseRole] = ["pro" for _ in points]
            return ("thesis", *pros[: before + 1], "con", *pros[before:])

        place = max(range(len(points)), key=lambda before: arrangement_score(model, roles(before)))
        slots[place] = np.array([short.units.index(answered[0])])
    best = best_sequence(model, short.candidates, slots)
    return [short.units[at] for at in best[1]] if best else points


def _size(unit: Unit) -> int:
    return len(read_out(unit).split()) + JOINT_WORDS * (unit.stands_alone or unit.part == "evidence")
