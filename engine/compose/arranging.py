"""Choosing, ordering and wording a case's units by the synthesis paper's models."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from engine.compose.connectives import joined, outlined
from engine.compose.index import Rows
from engine.compose.phrasing import spoken
from engine.compose.search import Arrangement, arrangement_score, arrangements, best_sequence
from engine.compose.shortlist import Shortlist, Wanted, shortlist
from engine.compose.weights import CaseRole, StrategyModel, composer
from engine.errors import Refusal
from engine.motions.subject_words import subject_of
from engine.text.words import stems
from engine.values import MODEL_DRAFTED, Pool, Style, Unit, Vectors

VARIETY = 0.6  # the scale of the seeded noise on each unit's merit
LATELY_USED = 1.5
ALREADY_GIVEN = (2.0, 8.0, 32.0)  # pressed harder until the case differs
MEETING = 14.0  # the worth of an answer that meets its objection more squarely
EXCHANGES_TRIED = 3


@dataclass(frozen=True)
class Case:
    text: str
    parts: tuple[tuple[CaseRole, Unit], ...]

    @property
    def exchange(self) -> tuple[Unit | None, Unit | None]:
        """The objection and its answer."""
        pairs = ((first, second) for (role, first), (_, second) in pairwise(self.parts) if role == "con")
        return next(pairs, (None, None))


def arranged(
    pool: Pool,
    wanted: Wanted,
    seed: int | None,
    avoid: Sequence[str],
    recent: Collection[str],
    mended: Mapping[str, str],
    style: Style,
) -> Case:
    """A case that differs in its units from each case text in `avoid`, and leans away from `recent` unit texts."""
    rng = np.random.default_rng(None if seed is None else seed % 2**64)
    short = shortlist(pool, wanted, rng)
    model = composer().strategies[wanted.strategy]
    said = {unit: spoken(replace(unit, text=mended.get(unit.key, unit.text)), pool.topic) for unit in short.units}
    # A capital may differ at the start of a unit, so its first letter is left out.
    given = np.array([[said[unit].clause[1:] in text for unit in short.units] for text in avoid], bool)
    given = given.reshape(len(avoid), len(short.units))
    merit = short.candidates.merit - LATELY_USED * np.array([unit.text in recent for unit in short.units])
    for pressure in ALREADY_GIVEN:
        noisy = merit - pressure * np.sqrt(given.sum(axis=0)) + VARIETY * rng.gumbel(size=len(merit))
        roles, chosen = _longest(model, short, noisy, wanted.length, rng)
        if not any(row[chosen].all() for row in given):
            parts = tuple(zip(roles, (short.units[at] for at in chosen), strict=True))
            worded = [(role, said[unit]) for role, unit in parts]
            if style == "outline":
                return Case(outlined(worded), parts)
            return Case(joined(worded, wanted.strategy, _has_bare_thesis(pool, parts), rng), parts)
    raise Refusal("The pool has no other case for this side. Try the other strategy, another length, or add units.")


def _longest(
    model: StrategyModel, short: Shortlist, merit: Vectors, length: int, rng: np.random.Generator
) -> tuple[Arrangement, list[int]]:
    """The best case of the asked length, or of the nearest length that the pool can fill without repeating itself."""
    candidates = replace(short.candidates, merit=merit)
    theses = min(1, len(short.theses))
    # A drafted point was written to follow its position, and may call the motion "it".
    leans_on_thesis = any(unit.source == MODEL_DRAFTED for unit in short.units)
    exchanges = sorted(short.exchanges, key=lambda pair: -merit[pair[0]] - merit[pair[1]] - MEETING * pair[2])
    answers = int(any(answer not in short.points for _, answer, _ in exchanges))
    for size in range(min(length, theses + len(short.points) + answers + 1), theses, -1):
        for cons in (1, 0):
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


def _has_bare_thesis(pool: Pool, parts: Sequence[tuple[CaseRole, Unit]]) -> bool:
    motion = subject_of(pool.topic).stems
    return any(role == "thesis" and len(stems(unit.text) - motion) <= 2 for role, unit in parts)
