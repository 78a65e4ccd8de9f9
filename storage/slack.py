"""Zeroing the unused middle of SQLite's pages, where a row that was once moved can leave a copy of itself.

Secure deletion misses those copies, and VACUUM rewrites the whole file while every writer waits. SQLite never reads
these bytes, so clearing them disturbs no reader, and a crash halfway does no harm.
This runs as a process of its own: closing any handle on the file would drop all the locks of the process that did it.
"""

import mmap
import sqlite3
import sys
import time
from contextlib import closing
from pathlib import Path

HEADER_BYTES = {2: 12, 5: 12, 10: 8, 13: 8}  # by a b-tree page's first byte
MOST_PAGES = 2**25  # below this, the page number that other pages start with cannot begin with such a byte
PAGES_A_LOCK = 2000
WAIT_SECONDS = 0.2  # writers wait behind a checkpoint, so it must not wait long for a reader
TRIES = 10


def clear(path: Path) -> bool:
    """False if the database was too busy, or too large."""
    journal = Path(f"{path}-wal")
    # The file is closed last, for the sake of the connection's locks.
    with path.open("r+b") as file, closing(sqlite3.connect(path, WAIT_SECONDS, isolation_level=None)) as connection:
        size = connection.execute("PRAGMA page_size").fetchone()[0]
        if not _lock(connection, journal):
            return False
        connection.execute("ROLLBACK")
        with mmap.mmap(file.fileno(), 0) as pages:
            if len(pages) // size >= MOST_PAGES:
                return False
            used = [start for start in range(size, len(pages), size) if pages[_gap(pages, start)].strip(b"\0")]
            for first in range(0, len(used), PAGES_A_LOCK):
                if not _lock(connection, journal):
                    return False
                for start in used[first : first + PAGES_A_LOCK]:
                    gap = _gap(pages, start)
                    pages[gap] = bytes(len(pages[gap]))
                # Any write makes the other connections forget the pages that they have cached.
                connection.execute(f"PRAGMA user_version = {connection.execute('PRAGMA user_version').fetchone()[0]}")
                connection.execute("COMMIT")
                time.sleep(WAIT_SECONDS if first + PAGES_A_LOCK < len(used) else 0)
            pages.flush()
            emptied = _lock(connection, journal)
            connection.close()  # before the map, which holds a handle of its own
            return emptied


def _lock(connection: sqlite3.Connection, journal: Path) -> bool:
    """Take the write lock while the journal is empty, so that nothing else can write to the file."""
    for _ in range(TRIES):
        try:
            if not connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
                connection.execute("BEGIN IMMEDIATE")
                if not journal.stat().st_size:
                    return True
                connection.execute("ROLLBACK")
        except sqlite3.OperationalError:
            pass
        time.sleep(WAIT_SECONDS)
    return False


def _gap(pages: mmap.mmap, start: int) -> slice:
    """Between a page's list of cells and the cells themselves. Empty for any other kind of page."""
    if not (header := HEADER_BYTES.get(pages[start])):
        return slice(0, 0)
    cells, content = (int.from_bytes(pages[start + at : start + at + 2]) for at in (3, 5))
    return slice(start + header + 2 * cells, start + (content or 2**16))


if __name__ == "__main__":
    sys.exit(not clear(Path(sys.argv[1])))
