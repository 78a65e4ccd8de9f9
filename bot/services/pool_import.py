"""Importing a pool file, in three stages so that the bot can serve others meanwhile.

job = prepare(context, caller, data, filename)   # any thread; no model
while not job.ready:
    job.step()                                   # on the model worker; about half a second each
report = job.commit()                            # any thread; the only write
"""

from collections import defaultdict, deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, partial
from pathlib import PurePath

from sqlalchemy import Connection

from bot.services import pools
from bot.services.context import Context
from bot.services.messages import Caller
from bot.services.pool_report import ImportReport, Placement, tally
from engine.errors import Refusal
from engine.guards.abuse import is_abusive
from engine.pool import cleaning, files, placing
from engine.pool.entries import BLANKS, Entry, Unusable, as_link, from_record
from engine.pool.spelling import speller
from engine.pool.texts import fingerprint, tidy
from engine.values import Topic, Unit
from storage import choices, units

MAX_DISCORD_BYTES = 8 * files.MEGABYTE
MAX_TOPICS = 1000
MAX_SERVER_UNITS = 50_000
CHUNK = 128
DUPLICATE = "a duplicate"


@dataclass
class Batch:
    """What is being added to one topic."""

    topic: Topic
    name: str
    entries: list[Entry] = field(default_factory=list)
    ready: list[tuple[Unit, bytes]] = field(default_factory=list)
    keys: dict[str, str] = field(default_factory=dict)  # what a row's `answers` may name, and that unit's key here


class PoolImport:
    """Nothing is stored before `commit`, so a job may be dropped at any step. `done` of `total` rows are through."""

    def __init__(self, context: Context, caller: Caller, entries: Sequence[Entry]) -> None:
        self.context, self.caller = context, caller
        self.total, self.done = len(entries), 0
        self.skipped: defaultdict[str, list[int]] = defaultdict(list)
        self.notes: list[str] = []
        self.batches: dict[str, Batch] = {}
        self.placements: list[Placement] = []
        self._derived = 0
        groups: defaultdict[tuple[str, str], list[Entry]] = defaultdict(list)
        for entry in entries:
            groups[entry.topic, entry.motion].append(entry)
        if len(groups) > MAX_TOPICS:
            raise Refusal(
                f"That file has {len(groups):,} topics and the limit is {MAX_TOPICS:,}. "
                "Check that the topic column holds the motion, or split the file."
            )
        pools.load_library(context)
        self._known = pools.topics(context, caller.guild_id)
        self._steps: deque[Callable[[], None]] = deque(partial(self._place, group) for group in groups.values())

    @property
    def ready(self) -> bool:
        return not self._steps

    def step(self) -> None:
        """One short piece of model work. If it raises, it is still the next step."""
        self._steps[0]()
        self._steps.popleft()

    def finish(self, progress: Callable[[int, int], None] = lambda done, total: None) -> None:
        """Every remaining step, for a caller that has the models to itself."""
        while not self.ready:
            self.step()
            progress(self.done, self.total)

    def commit(self) -> ImportReport:
        with self.context.database.write() as connection:
            return self.write(connection)

    def write(self, connection: Connection, author_id: int | None = None) -> ImportReport:
        if not self.ready:
            raise RuntimeError("An import cannot be written before its last step")
        added = sum(len(batch.ready) for batch in self.batches.values())
        self._check_room(connection, added)
        for batch in self.batches.values():
            keys = {*batch.keys.values()}
            linked = [(replace(unit, answers=_answers(unit, batch.keys, keys)), row) for unit, row in batch.ready]
            if linked:
                topic = units.StoredTopic(batch.topic.id, batch.name, batch.topic.motion)
                authors = {unit.key: author_id for unit, _ in linked if author_id and unit.source != placing.DERIVED}
                units.add(connection, units.owner_of(self.caller.guild_id), topic, linked, self.caller.user_id, authors)
        taken = added - self._derived
        if taken:
            units.log(connection, self.caller.guild_id, self.caller.user_id, f"Added units to the pool: {taken:,}")
        return ImportReport(
            rows=taken + sum(map(len, self.skipped.values())),
            taken=taken,
            derived_theses=self._derived,
            skipped=tally(self.skipped),
            placements=[place for place in self.placements if self.batches[place.topic].ready],
            notes=self.notes,
        )

    def _check_room(self, connection: Connection, added: int) -> None:
        if self.caller.guild_id is None or not added:
            return
        choices.lock(connection, self.caller.guild_id)
        held = sum(count["own"] for count in units.counts(connection, self.caller.guild_id).values())
        if held + added > MAX_SERVER_UNITS:
            raise Refusal(
                f"A server can hold {MAX_SERVER_UNITS:,} units. This one has {held:,}, so {added:,} more do not fit. "
                "Remove some first."
            )

    def _place(self, group: list[Entry]) -> None:
        name = group[0].topic
        topic, reverse = placing.destination(self.context.models, self._known, name, group[0].motion)
        new = topic not in self._known
        if new:
            self._known.append(topic)
        if topic.id not in self.batches:
            self.batches[topic.id] = Batch(topic, name if new else topic.id)
            self._steps.append(partial(self._sift, self.batches[topic.id]))  # after every group has been placed
        self.batches[topic.id].entries += [placing.aligned(entry, topic, reverse) for entry in group]
        self.placements.append(Placement(name=name, topic=topic.id, motion=topic.motion, new=new, reversed=reverse))

    def _sift(self, batch: Batch) -> None:
        """Drop what the pool already has before any of it is embedded, and queue the rest in chunks."""
        with self.context.database.read() as connection:
            present = units.visible(connection, self.caller.guild_id, batch.topic.id)
        spelling = speller(self.context.models) if any(entry.crowd for entry in batch.entries) else None
        keys = {fingerprint(unit.text): unit.key for unit in present}
        batch.keys = {key: key for key in keys.values()}
        fresh = []
        for entry in batch.entries:
            if spelling and entry.crowd and spelling.misspelt(entry.text, entry.topic):
                self.skipped[cleaning.GARBLED].append(entry.line)
                continue
            mark = fingerprint(entry.text)
            if mark in keys:
                self.skipped[DUPLICATE].append(entry.line)
            else:
                fresh.append(entry)
            batch.keys[entry.key or mark] = keys.setdefault(mark, mark)
        derived = placing.derived_theses(batch.topic, [*present, *fresh])
        derived = [entry for entry in derived if fingerprint(entry.text) not in keys]
        self._derived += len(derived)
        self.done += len(batch.entries) - len(fresh)
        # Texts of like length go together, so that little of the encoder's work is padding.
        queued = sorted(derived + fresh, key=lambda entry: len(entry.text))
        self._steps += [partial(self._embed, batch, queued[at : at + CHUNK]) for at in range(0, len(queued), CHUNK)]
        self._steps.append(partial(_restore_order, batch, derived + fresh))

    def _embed(self, batch: Batch, chunk: list[Entry]) -> None:
        batch.ready += placing.as_units(self.context.models, batch.topic, chunk)
        self.done += sum(entry.line > 0 for entry in chunk)


def _restore_order(batch: Batch, entries: list[Entry]) -> None:
    positions = {entry.text: position for position, entry in enumerate(entries)}
    batch.ready.sort(key=lambda pair: positions[pair[0].text])


def _answers(unit: Unit, renamed: dict[str, str], keys: set[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(key for name in unit.answers if (key := renamed.get(name, name)) in keys))


def check_size(caller: Caller, size: int) -> None:
    """Call this before reading or downloading the file."""
    files.check_size(size, files.MAX_BYTES if caller.user_id is None else MAX_DISCORD_BYTES)


def prepare(context: Context, caller: Caller, data: bytes, filename: str) -> PoolImport:
    """Read and clean the file, or refuse it whole."""
    check_size(caller, len(data))
    entries = []
    skipped: defaultdict[str, list[int]] = defaultdict(list)
    bad_links = []
    abusive_label = cache(is_abusive)
    default_source = tidy(PurePath(filename).name)
    for record in files.read(data, filename):
        try:
            entry = from_record(record, default_source)
            abusive = any(map(abusive_label, (entry.topic, entry.motion, entry.source)))
            if reason := cleaning.ABUSE if abusive else cleaning.objection(entry):
                raise Unusable(reason)
        except Unusable as unusable:
            skipped[str(unusable)].append(record.line)
            continue
        entries.append(entry)
        if (link := record.cells.get("link", "")).lower() not in BLANKS and not as_link(link):
            bad_links.append(record.line)
    if not entries:
        reasons = "; ".join(reason.describe() for reason in tally(skipped))
        raise Refusal(f"No row of that file can be used. Skipped {reasons}. Correct those rows and import it again.")
    job = PoolImport(context, caller, entries)
    job.skipped = skipped
    if bad_links:
        job.notes.append(f"Links left out, {tally({'not a web address': bad_links})[0].describe()}")
    return job


def run(
    context: Context,
    caller: Caller,
    data: bytes,
    filename: str,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> ImportReport:
    """All three stages in the calling thread."""
    job = prepare(context, caller, data, filename)
    job.finish(progress)
    return job.commit()
