"""The operator's work on the database as a whole."""

from contextlib import closing, suppress
from pathlib import Path

from sqlalchemy.exc import DBAPIError

from bot.config import Settings
from bot.services import privacy
from engine.errors import Refusal
from storage import backup, erasures, facts, move, restore
from storage.database import Database


def back_up(settings: Settings, file: Path) -> None:
    # As it is, so that a backup taken before an upgrade still suits the old version.
    with closing(Database(settings.database_url, as_is=True)) as database:
        backup.back_up(database, file)


def restore_from(settings: Settings, file: Path) -> str:
    """What was done, for the operator."""
    with closing(Database(settings.database_url, as_is=True)) as database, restore.restoring(database, file) as copy:
        _complete_record(database)
        has_record, count = privacy.record_file().exists(), privacy.erase_again(copy)
    done = f"Restored {database.name} from {file}. Erasures made since, and applied again: {count:,}."
    advice = (
        f"There is no {privacy.record_file()}: if the bot has run elsewhere, copy that file here before you start it."
    )
    return done if has_record else f"{done}\n{advice}"


def _complete_record(database: Database) -> None:
    """From the database that is about to be replaced, unless that is missing, damaged or too old to have one."""
    if database.path and database.path.exists():
        recorded = erasures.read(privacy.record_file())
        with suppress(DBAPIError), closing(database), database.engine.connect() as connection:
            erasures.append(privacy.record_file(), erasures.applied(connection) - recorded)


def adopt(settings: Settings, application_id: int) -> str:
    """What was done, for the operator."""
    with closing(Database(settings.database_url)) as database, database.write() as connection:
        facts.put(connection, "application", str(application_id))
    return (
        f"{database.name} now belongs to the application {application_id}. The data of a server that this "
        f"application is not in will be deleted {settings.privacy.removed_server_days:g} days after it next starts."
    )


def move_to(settings: Settings, url: str) -> str:
    """What was done, for the operator."""
    if (path := Database(settings.database_url, as_is=True).path) and not path.exists():
        raise Refusal(f"There is no database at {path} to move, so check ROSTRUM_HOME and database.url.")
    with closing(Database(settings.database_url)) as source, closing(Database(url)) as target:
        return f"Copied {move.move(source, target):,} rows from {source.name} to {target.name}."
