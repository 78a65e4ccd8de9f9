"""A copy of the SQLite file, taken while others read and write."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy.exc import DBAPIError

from engine.errors import Refusal
from storage.database import Database, reason


def back_up(database: Database, target: Path) -> None:
    """One moment's data, in one file that appears only when it is whole."""
    if not database.path:
        raise Refusal("The database is PostgreSQL, so back it up with: pg_dump --format=custom --file=FILE URL")
    try:
        if not database.path.exists():
            raise Refusal(f"There is no database at {database.path} yet, so check ROSTRUM_HOME and database.url.")
        if target.exists():
            raise Refusal(f"{target} exists already, so name a new file.")
        with TemporaryDirectory(prefix=".rostrum-backup-", dir=target.parent) as folder:
            partial = Path(folder, "partial")
            partial.touch(0o600)
            with database.engine.connect() as connection:
                connection.exec_driver_sql("VACUUM INTO ?", (str(partial.resolve()),))
            with partial.open("rb+") as written:
                os.fsync(written.fileno())
            partial.rename(target)
    except (DBAPIError, OSError) as error:
        raise Refusal(
            f"{database.path} cannot be copied to {target} ({reason(error)}), so check both, and the free disk space."
        ) from error
