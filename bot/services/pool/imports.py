"""Importing a pool file, in three stages so that the bot can serve others meanwhile.

1. `job = prepare(...)` reads and cleans the file, with no model.
2. Until `job.ready`: `job.step()` in the thread that has the models; or send `job.work` to any worker's
   `pool_work.perform` and give its result to `job.accept`. A step is one motion or one chunk of rows.
3. `job.commit()` is the only write.
"""

from collections import defaultdict
from collections.abc import Callable
from functools import cache
from pathlib import PurePath

from bot.context import Context
from bot.services.messages import Caller
from bot.services.pool.import_report import ImportReport, nothing_usable, tally
from bot.services.pool.staging import PoolImport
from engine.guards.abuse import is_abusive
from engine.pool import cleaning, files
from engine.pool.entries import BLANKS, Unusable, as_link, from_record
from engine.text.normalise import tidy

MAX_DISCORD_BYTES = 8 * files.MEGABYTE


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
        raise nothing_usable(skipped)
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
