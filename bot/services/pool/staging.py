"""Entries on their way into the pool: placed on topics, sifted, embedded, and then written at once."""

import base64
from collections import defaultdict
from collections.abc import Generator, Sequence
from dataclasses import dataclass, field, replace

from sqlalchemy import Connection

from bot.context import Context
from bot.services.messages import Caller
from bot.services.pool import model_work, pools
from bot.services.pool.drafts import ORPHANED
from bot.services.pool.import_report import ImportReport, LeftOut, Placement, nothing_usable, tally
from bot.services.pool.model_work import Json
from bot.services.pool.steps import Plan, Steps
from engine import library
from engine.errors import Refusal
from engine.importers import placing
from engine.importers.entries import Entry
from engine.motions import imported
from engine.text.normalise import fingerprint
from engine.values import Topic, Unit, other_side
from storage import choices, units

MAX_TOPICS = 1000
MAX_SERVER_UNITS = 50_000
CHUNK = 96
DUPLICATE, OTHER_SIDE = "a duplicate", "the point that it develops is on the other side"


@dataclass
class Batch:
    """What is being added to one topic."""

    topic: Topic
    name: str
    entries: list[Entry] = field(default_factory=list)
    ready: list[tuple[Unit, bytes]] = field(default_factory=list)


class PoolImport(Steps):
    """Nothing is stored before `commit`, so a job may be dropped at any step. `done` of `total` rows are through."""

    def __init__(self, context: Context, caller: Caller, entries: Sequence[Entry]) -> None:
        super().__init__(context, caller)
        self.total = len(entries)
        self.counted = "rows"
        self.skipped: defaultdict[str, list[int]] = defaultdict(list)
        self.notes: list[str] = []
        self.left_out: list[LeftOut] = []
        self.batches: dict[str, Batch] = {}
        self.placements: list[Placement] = []
        self._derived = 0
        self._start(self._steps(entries))

    def commit(self) -> ImportReport:
        with self.context.database.write() as connection:
            return self.write(connection)

    def write(self, connection: Connection, author_id: int | None = None) -> ImportReport:
        if not self.ready or self.done != self.total:
            raise RuntimeError("An import cannot be written before its last step")
        guild_id, user_id = self.caller.guild_id, self.caller.user_id
        batches = [batch for batch in self.batches.values() if batch.ready]
        added = sum(len(batch.ready) for batch in batches)
        taken = added - self._derived
        if not added and DUPLICATE not in self.skipped:
            raise nothing_usable(self.skipped, self.counted)
        if added:
            self._check_room(connection, added)
            units.log(connection, guild_id, user_id, f"Added units to the pool: {added:,}")
        for batch in batches:
            topic = units.StoredTopic(batch.topic.id, batch.name, batch.topic.motion)
            authors = {unit.key: author_id for unit, _ in batch.ready if author_id and unit.source != placing.DERIVED}
            units.add(connection, units.owner_of(guild_id), topic, batch.ready, user_id, authors)
        return ImportReport(
            rows=taken + sum(map(len, self.skipped.values())),
            taken=taken,
            derived_theses=self._derived,
            skipped=tally(self.skipped),
            placements=[place for place in self.placements if self.batches[place.topic].ready],
            notes=self.notes,
            counted=self.counted,
            left_out=self.left_out,
        )

    def _check_room(self, connection: Connection, added: int) -> None:
        if self.caller.guild_id is None:
            return
        choices.lock(connection, self.caller.guild_id)
        held = sum(count["own"] for count in units.counts(connection, self.caller.guild_id).values())
        if held + added > MAX_SERVER_UNITS:
            raise Refusal(
                f"A server can hold {MAX_SERVER_UNITS:,} units. This one has {held:,}, so {added:,} more do not fit. "
                "Remove some first."
            )

    def _steps(self, entries: Sequence[Entry]) -> Plan:
        groups: defaultdict[tuple[str, str], list[Entry]] = defaultdict(list)
        for entry in entries:
            groups[entry.topic, entry.motion].append(entry)
        if len(groups) > MAX_TOPICS:
            raise Refusal(
                f"That file has {len(groups):,} topics and the limit is {MAX_TOPICS:,}. "
                "Check that the topic column holds the motion, or split the file."
            )
        for group in groups.values():
            yield from self._place(group)
        for batch in self.batches.values():
            yield from self._fill(batch)

    def _place(self, group: list[Entry]) -> Plan:
        founded = {place.topic: place.motion for place in self.placements if place.new}
        work = {"kind": "place", "name": group[0].topic, "motion": group[0].motion, "founded": founded}
        result = yield work
        if "objection" in result:
            self.skipped[result["objection"]] += [entry.line for entry in group]
            self.done += len(group)
            return
        place = Placement(**result)
        topic = library.topics().get(place.topic) or imported.topic_for(place.topic, place.motion)
        # An export names the topic by this, so it has to lead back to the same id.
        name = place.name if place.new and imported.topic_id(place.name) == topic.id else topic.id
        batch = self.batches.setdefault(topic.id, Batch(topic, name))
        batch.entries += [placing.aligned(entry, topic, place.reversed) for entry in group]
        self.placements.append(place)

    def _fill(self, batch: Batch) -> Plan:
        """What the pool already has is dropped before anything is embedded, so a repeated import is quick."""
        present = pools.units_on(self.context, self.caller.guild_id, batch.topic.id)
        keys = {placing.identity(unit, unit.develops): unit.key for unit in reversed(present)}
        # `answers` and `develops` may name a row by the file's own key, or a unit by its key in the pool.
        names = {unit.key: unit.key for unit in present}
        sides = {unit.key: unit.side for unit in present if not unit.part}
        described: list[tuple[Unit, bytes]] = []
        for are_parts in (False, True):
            fresh: dict[str, Entry] = {}
            for entry in (entry for entry in batch.entries if bool(entry.part) == are_parts):
                owner = names.get(entry.develops, "") if entry.develops else ""
                mark = placing.identity(entry, owner)
                if entry.develops and sides.get(owner) != (
                    other_side(entry.side) if entry.part == "objection" else entry.side
                ):
                    self._skip(entry, ORPHANED if owner not in sides else OTHER_SIDE)
                elif mark in keys or mark in fresh:
                    self._skip(entry, DUPLICATE)
                else:
                    fresh[mark] = replace(entry, develops=owner)
                names[entry.key] = keys.get(mark, mark)
            described += yield from self._describe(batch.topic, list(fresh.values()))
            sides |= {unit.key: unit.side for unit, _ in described if not unit.part}
        stored = {*keys.values(), *(unit.key for unit, _ in described)}
        theses = placing.derived_theses(batch.topic, [*present, *(unit for unit, _ in described)])
        theses = [thesis for thesis in theses if fingerprint(thesis.text) not in stored | keys.keys()]
        self._derived += len(theses)
        for unit, vector in (yield from self._describe(batch.topic, theses)) + described:
            answers = dict.fromkeys(names[name] for name in unit.answers if names.get(name) in stored)
            batch.ready.append((replace(unit, answers=tuple(answers)), vector))

    def _skip(self, entry: Entry, reason: str) -> None:
        self.skipped[reason].append(entry.line)
        self.done += 1
        if reason != DUPLICATE and not entry.crowd:
            self.left_out.append(LeftOut(line=entry.line, reason=reason, text=entry.text))

    def _describe(self, topic: Topic, entries: list[Entry]) -> Generator[Json, Json, list[tuple[Unit, bytes]]]:
        # Texts of like length go together, so that little of the encoder's work is padding.
        by_length = sorted(entries, key=lambda entry: len(entry.text))
        described: dict[Entry, tuple[Unit, bytes]] = {}
        for start in range(0, len(by_length), CHUNK):
            chunk = by_length[start : start + CHUNK]
            rows = [{name: getattr(entry, name) for name in model_work.DESCRIBED} for entry in chunk]
            results = (yield {"kind": "describe", "frameset": topic.frameset, "rows": rows})["rows"]
            for entry, result in zip(chunk, results, strict=True):
                if result["objection"]:
                    self._skip(entry, result["objection"])
                else:
                    self.done += not entry.derived
                    unit = placing.as_unit(entry, topic, result["frame"], result["appeal"])
                    described[entry] = unit, base64.b64decode(result["vector"])
        return [described[entry] for entry in entries if entry in described]
