"""The rungs of the ladder: ever less welcome ways to find a reason in a frame."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache

from engine.models.language.interface import WriterDown
from engine.models.registry import Models
from engine.reframe import general
from engine.reframe.checks import Reason
from engine.reframe.source_units import source_units
from engine.reframe.task import ReframeInput
from engine.reframe.writers.brief import Brief, Writer
from engine.reframe.writers.lifted_clause import LiftedClause
from engine.values import Unit

TRIES = 2  # grounds that a model is given before the next rung


@dataclass
class Writers:
    """The optional writers of one request. One that fails is not asked again, and `notes` says so."""

    endpoint: Writer | None = None
    local: Writer | None = None
    notes: list[str] = field(default_factory=list)
    _down: list[Writer] = field(default_factory=list)

    def ask(self, writer: Writer, brief: Brief) -> list[str]:
        try:
            return [] if writer in self._down else writer.write(brief)
        except WriterDown as fault:
            self._down.append(writer)
            self.notes.append(str(fault))
            return []


def rungs(models: Models, task: ReframeInput, claim: str, frame: str, writers: Writers) -> Iterator[list[Reason]]:
    """Batches of unchecked reasons. Nothing is written until the batch before has been found wanting."""
    units = source_units(models, task, frame)
    fresh = [unit for unit in units if unit.text not in task.recent_units]
    stale = [unit for unit in units if unit.text in task.recent_units]
    own = [unit for unit in fresh if unit.guild_id is not None]

    @cache
    def generic() -> list[Unit]:
        found = general.reasons(models, task.motion, task.side, frame)
        return sorted(found, key=lambda unit: unit.text in task.recent_units)

    def ideas() -> list[Unit | None]:
        return [*(units or generic())[:TRIES]] or [None]

    def written(writer: Writer, ideas: Sequence[Unit | None]) -> Iterator[list[Reason]]:
        for unit in ideas:
            brief = Brief(claim, task.frameset.frame(frame), unit.text if unit else "", task.seed)
            yield [_reason(clause, frame, unit) for clause in writers.ask(writer, brief)]

    def lifted(units: list[Unit]) -> list[Reason]:
        return [reason for batch in written(LiftedClause(), units) for reason in batch]

    def whole(units: list[Unit]) -> list[Reason]:
        return [Reason(unit.text, frame, "bridge", unit) for unit in units]

    if writers.endpoint:
        yield from written(writers.endpoint, ideas())
    yield lifted(own)
    yield whole(own)
    yield lifted([unit for unit in fresh if unit not in own])
    if writers.local:
        yield from written(writers.local, ideas())
    yield whole([unit for unit in fresh if unit not in own])
    yield lifted(stale)
    yield whole(stale)
    if general.fits(models, task.motion, frame):
        yield whole(generic())


def _reason(clause: str, frame: str, source_unit: Unit | None) -> Reason:
    pasted = source_unit is not None and source_unit.text.rstrip(".").lower() in clause.lower()
    return Reason(clause, frame, "bridge" if pasted else "clause", source_unit)
