"""Importing a file, in stages so that the bot can serve others meanwhile.

1. `read(...)` opens the file or refuses it, and its steps find what it holds: a draft.
2. On Discord, a draft that was not a table waits for a moderator (`waiting_imports`).
3. `stage(...)` has steps that place, tag and embed the draft's entries. Its `commit()` is the only write to the pool.
"""

from collections.abc import Callable, Iterable
from pathlib import PurePath

from bot.context import Context
from bot.services.messages import Caller
from bot.services.pool.drafts import Draft
from bot.services.pool.import_report import ImportReport
from bot.services.pool.reading import FileReading
from bot.services.pool.staging import PoolImport
from engine.importers import files, formats
from engine.importers.archives import MEGABYTE
from engine.importers.entries import Entry, check_length
from engine.importers.stances import STANCES
from engine.names import parse_side
from engine.text.normalise import tidy

MAX_DISCORD_BYTES = 8 * MEGABYTE


def check_size(caller: Caller, size: int) -> None:
    """Call this before reading or downloading the file."""
    files.check_size(size, files.MAX_BYTES if caller.user_id is None else MAX_DISCORD_BYTES)


def read(context: Context, caller: Caller, data: bytes, filename: str, topic: str = "", side: str = "") -> FileReading:
    """`topic` and `side` say what the file does not."""
    check_size(caller, len(data))
    check_length("topic", topic := tidy(topic))
    stance = STANCES.get(side.strip().lower()) or (parse_side(side) if side.strip() else None)
    name = tidy(PurePath(filename).name)
    return FileReading(context, caller, formats.opened(data, name, stance), name, topic, stance)


def stage(context: Context, caller: Caller, draft: Draft) -> PoolImport:
    job = PoolImport(context, caller, draft.accepted())
    for reason, lines in draft.all_skipped().items():
        job.skipped[reason] += lines
    job.notes, job.counted = draft.notes, draft.counted
    job.left_out += draft.left_out()
    return job


def as_table(entries: Iterable[Entry]) -> bytes:
    """As a pool file, to read through or to correct in a spreadsheet."""
    rows = ({name: getattr(entry, "side" if name == "stance" else name) for name in files.COLUMNS} for entry in entries)
    return files.write(rows, "csv")


def prepare(
    context: Context, caller: Caller, data: bytes, filename: str, topic: str = "", side: str = ""
) -> PoolImport:
    """The first stage in the calling thread, with no review."""
    reading = read(context, caller, data, filename, topic, side)
    reading.finish()
    return stage(context, caller, reading.draft)


def run(
    context: Context,
    caller: Caller,
    data: bytes,
    filename: str,
    topic: str = "",
    side: str = "",
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> ImportReport:
    """Every stage in the calling thread, with no review."""
    job = prepare(context, caller, data, filename, topic, side)
    job.finish(progress)
    return job.commit()
