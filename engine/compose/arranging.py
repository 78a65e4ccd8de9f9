"""Choosing and ordering a short case's units by the synthesis paper's models."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from engine.compose.index import Rows
from engine.compose.search import Arrangement, arrangement_score, arrangements, best_sequence
from engine.compose.shortlist import Shortlist, Wanted
from engine.compose.weights import StrategyModel, composer
from engine.errors import Refusal
from engine.values import MODEL_DRAFTED, CaseRole, Unit, Vectors

Parts = list[tuple[CaseRole, Unit]]

VARIETY = 0.6  # the scale of the seeded noise on each unit's merit
ALREADY_GIVEN = (2.0, 8.0, 32.0)  # pressed harder until the case differs
MEETING = 14.0  # the worth of an answer that meets its objection more squarely
EXCHANGES_TRIED = 3


def arranged(short: Shortlist, wanted: Wanted, given: Sequence[Collection[Unit]], rng: np.random.Generator) -> Parts:
    """A case that differs in its units from each of the earlier ones that were `given`."""
    model = composer().strategies[wanted.strategy]
    used = np.array([[unit in case for unit in short.units] for case in given], bool).reshape(-1, len(short.units))
    for pressure in ALREADY_GIVEN:
        merit = short.candidates.merit - pressure * np.sqrt(used.sum(axis=0))
        roles, chosen = _longest(model, short, merit + VARIETY * rng.gumbel(size=len(merit)), wanted.length, rng)
        if not any(row[chosen].all() for row in used):
            return list(zip(roles, (short.units[at] for at in chosen), strict=True))
    raise Refusal("The pool has no other case for this side. Try the other strategy, another length, or add units.")


def _longest(
    model: StrategyModel, short: Shortlist, merit: Vectors, length: int, rng: np.random.Generator
) -> tuple[Arrangement, list[int]]:
    """The best case of the asked length, or of the nearest length that the pool can fill without repeating itself."""
    candidates = replace(short.candidates, merit=merit)
    theses = min(1, len(short.theses))
    # A drafted point may call the motion "it", and a moving one may take its time to name the side.
    leans_on_thesis = any(unit.source == MODEL_DRAFTED or unit.part == "moving" for unit in short.units)
    exchanges = sorted(short.exchanges, key=lambda pair: -merit[pair[0]] - merit[pair[1]] - MEETING * pair[2])
    answers = int(any(answer not in short.points for _, answer, _ in exchanges))
    for cons in (1, 0):  # a shorter case that meets an objection is better than a longer one that does not
        for size in range(min(length, theses + len(short.points) + answers + 1), theses + 2 * cons * (length > 3), -1):
            pros = size - theses - cons
            if not 0 < pros <= len(short.points) + cons * answers or (cons and not exchanges):
                continue
            roles = _arrangement(model, theses, cons, pros, leans_on_thesis, rng)
            found = [
                (best[0] + MEETING * strength, best[1])
                for *exchange, strength in (exchanges[:EXCHANGES_TRIED] if cons else [(0, 0, 0.0)])
                if (best := best_sequence(model, candidates, _slots(short, roles, exchange)))
            ]
            if found:
                return roles, max(found)[1]
    raise Refusal("The pool has no point for this side that can stand by itself.")


def _arrangement(
    model: StrategyModel, theses: int, cons: int, pros: int, thesis_first: bool, rng: np.random.Generator
) -> Arrangement:
    """Drawn by the arrangement model from the orders that can be spoken: the objection is answered at once, and the
    thesis opens, closes, or follows an opening exchange."""
    speakable = [
        roles
        for roles in arrangements(theses, cons, pros)
        if (not cons or "con pro" in " ".join(roles))
        and (not theses or "thesis" in (roles[0], roles[-1]) or roles[:3] == ("con", "pro", "thesis"))
        and not (theses and thesis_first and roles[:2] != ("thesis", "con" if cons == pros else "pro"))
    ]
    scores = np.array([arrangement_score(model, roles) for roles in speakable])
    return speakable[int(np.argmax(scores + VARIETY * rng.gumbel(size=len(scores))))]


def _slots(short: Shortlist, roles: Arrangement, exchange: Sequence[float]) -> list[Rows]:
    slots = [short.theses if role == "thesis" else short.points for role in roles]
    if "con" in roles:
        at = roles.index("con")
        slots[at : at + 2] = [np.array([unit], dtype=np.intp) for unit in exchange]
    return slots
