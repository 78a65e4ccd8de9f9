"""The operator's work on the database as a whole."""

from contextlib import closing
from pathlib import Path

from bot.config import Settings
from engine.errors import Refusal
from storage import backup, move
from storage.database import Database


def back_up(settings: Settings, file: Path) -> None:
    # As it is, so that a backup taken before an upgrade still suits the old version.
    with closing(Database(settings.database_url, as_is=True)) as database:
        backup.back_up(database, file)


def move_to(settings: Settings, url: str) -> str:
    """What was done, for the operator."""
    if (path := Database(settings.database_url, as_is=True).path) and not path.exists():
        raise Refusal(f"There is no database at {path} to move, so check ROSTRUM_HOME and database.url.")
    with closing(Database(settings.database_url)) as source, closing(Database(url)) as target:
        return f"Copied {move.move(source, target):,} rows from {source.name} to {target.name}."
