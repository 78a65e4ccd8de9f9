"""Putting a backup in the place of the SQLite database."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from engine.errors import Refusal
from storage.database import BUSY_SECONDS, Database, reason

DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


@contextmanager
def restoring(database: Database, backup: Path) -> Iterator[Database]:
    """Gives an upgraded copy of the backup, which replaces the database only if the block ends well."""
    if not database.path:
        raise Refusal(
            "The database is PostgreSQL, so restore it with: pg_restore --clean --dbname=URL FILE. "
            "The bot then applies the later erasures when it starts."
        )
    if not backup.is_file():
        raise Refusal(f"There is no file at {backup}, so name one that rostrum backup wrote.")
    try:
        database.path.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".rostrum-restore-", dir=database.path.parent) as folder:
            path = Path(folder, "copy")
            _copy_checked(backup, path)
            with closing(Database(f"sqlite:///{path}")) as copy:
                yield copy
            _replace(database.path, path)
    except (sqlite3.Error, OSError) as error:
        raise Refusal(
            f"{backup} cannot be restored ({reason(error)}), so nothing was changed. Check it, and the free disk space."
        ) from error


def _copy_checked(backup: Path, path: Path) -> None:
    path.touch(0o600)
    with (
        closing(sqlite3.connect(f"{backup.resolve().as_uri()}?mode=ro", uri=True)) as source,
        closing(sqlite3.connect(path)) as copy,
    ):
        source.backup(copy)
        if copy.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise Refusal(f"{backup} is damaged, so nothing was changed. Try an earlier backup.")
        if not copy.execute("SELECT 1 FROM sqlite_master WHERE name = 'sessions'").fetchone():
            raise Refusal(f"{backup} is not a backup of Rostrum's, so nothing was changed.")


def _replace(live: Path, path: Path) -> None:
    live.touch(0o600)
    with closing(sqlite3.connect(path, isolation_level=None)) as copy:
        try:
            with closing(sqlite3.connect(live, BUSY_SECONDS)) as target:
                _keep_counting(target, copy)
                copy.backup(target)
                target.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            return
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode & 0xFF not in DAMAGED:
                raise
    for suffix in ("-wal", "-shm"):
        Path(f"{live}{suffix}").unlink(missing_ok=True)
    path.replace(live)


def _keep_counting(live: sqlite3.Connection, copy: sqlite3.Connection) -> None:
    """Buttons on Discord carry the ids that were given out since the backup, so those must not be given again."""
    with suppress(sqlite3.OperationalError):  # a new database has given out none
        last = dict(copy.execute("SELECT name, seq FROM sqlite_sequence"))
        for name, given in live.execute("SELECT name, seq FROM sqlite_sequence").fetchall():
            copy.execute("DELETE FROM sqlite_sequence WHERE name = ?", (name,))
            copy.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", (name, max(given, last.get(name, 0))))
