"""Clearing deleted text out of SQLite's file and journal, while members go on writing.

Secure deletion zeroes a row where it lies, but a row that once moved between pages may have left a copy behind. Only
VACUUM clears those. It holds the write lock, so it breaks off for any writer of this process, and tries again.
"""

import sqlite3
import time
from contextlib import closing

from storage.database import BUSY_SECONDS, Database, configure_sqlite

TRIES = 10
PAUSE = 0.2  # seconds between tries, and the longest that a writer is kept behind somebody's long read
STEPS = 1000  # of SQLite's, between two looks at who is waiting


def scrub(database: Database, *, insist: bool = False) -> bool:
    """False if it must be done again later. If it is to `insist`, its last try makes the writers wait."""
    if not database.path:
        return True
    with closing(sqlite3.connect(database.path, PAUSE)) as connection:
        configure_sqlite(connection)
        rebuilt = any(_rebuilt(database, connection, insist and turn == TRIES - 1) for turn in range(TRIES))
        emptied = any(_emptied(database, connection) for _ in range(TRIES))
    return rebuilt and emptied


def empty_journal(database: Database) -> None:
    """The cheap part alone, which is enough for all but the stray copies."""
    if database.path:
        with closing(sqlite3.connect(database.path, PAUSE)) as connection:
            _emptied(database, connection)


def _rebuilt(database: Database, connection: sqlite3.Connection, insist: bool) -> bool:
    connection.set_progress_handler(lambda: not insist and database.writers.waiting > 0, STEPS)
    try:
        return _ran(database, connection, "VACUUM")
    finally:
        connection.set_progress_handler(None, 0)


def _emptied(database: Database, connection: sqlite3.Connection) -> bool:
    return _ran(database, connection, "PRAGMA wal_checkpoint(TRUNCATE)")


def _ran(database: Database, connection: sqlite3.Connection, statement: str) -> bool:
    with database.writers.turn(BUSY_SECONDS):
        try:
            if not any(is_busy for is_busy, *_ in connection.execute(statement)):
                return True
        except sqlite3.OperationalError:  # broken off, locked by another process, or short of room
            pass
    time.sleep(PAUSE)
    return False
