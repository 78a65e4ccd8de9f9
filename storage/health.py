"""Looking at a database without creating or upgrading it."""

import os
from pathlib import Path

from engine.errors import Refusal
from storage.database import Database
from storage.migrate import known_revision, revisions


def examine(database: Database) -> str:
    """Its state in a few words, or a refusal."""
    with database.opening():
        if database.path:
            _require_writable(database.path)
            if not database.path.exists():
                return "will be created on first use"
        with database.engine.connect() as connection:
            revision = known_revision(connection)
            if database.path and connection.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok":
                raise Refusal(f"{database.name} is damaged, so restore it from a backup.")
    if revision == revisions()[-1]:
        return f"is up to date (schema {revision})"
    return f"will be upgraded from schema {revision} on first use" if revision else "will get its tables on first use"


def _require_writable(file: Path) -> None:
    folder = next(parent for parent in file.resolve().parents if parent.exists())
    if not (folder.is_dir() and os.access(folder, os.W_OK)) or (file.exists() and not os.access(file, os.W_OK)):
        raise Refusal(f"{file} cannot be written, so check its folder and permissions, or set ROSTRUM_HOME.")
