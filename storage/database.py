"""Connections and transactions, on SQLite or PostgreSQL."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any

from filelock import FileLock
from sqlalchemy import Connection, Engine, Table, create_engine, event, make_url
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError, DataError, DBAPIError, OperationalError

from engine import ticket
from engine.errors import Refusal
from storage.migrate import migrate
from storage.writers import Writers

BUSY_SECONDS = 60
OLDEST_SQLITE = (3, 35)  # for RETURNING
# Without these, libpq waits minutes for a server that has vanished. The URL may override them.
POSTGRES_OPTIONS = {"connect_timeout": "10", "tcp_user_timeout": "30000", "client_encoding": "utf8"}


class Database:
    """Opening one brings its schema up to date, unless `as_is`. Any thread may use it."""

    def __init__(self, url: str, *, as_is: bool = False) -> None:
        self.engine = _engine(url)
        self.path = Path(self.engine.url.database or "") if self.engine.dialect.name == "sqlite" else None
        # Fit to print: the password is masked, and the query, which may hold one too, is left out.
        self.name = str(self.path or self.engine.url.set(drivername="postgresql", query={}))
        self.writers = Writers()
        if as_is:
            return
        with self.opening():
            if self.path:
                self._open_file(self.path)
            else:
                with self.engine.begin() as connection:
                    migrate(connection)

    @contextmanager
    def opening(self) -> Iterator[None]:
        """Turn a failure into a sentence for the operator. Members get a shorter one, without the address."""
        try:
            yield
        except (DBAPIError, OSError) as error:
            advice = (
                "it, or the settings ROSTRUM_HOME and database.url"
                if self.path
                else "that its server is running, and the address in database.url"
            )
            raise Refusal(f"The database {self.name} cannot be opened ({reason(error)}), so check {advice}.") from error

    @contextmanager
    def read(self) -> Iterator[Connection]:
        """Every query in the block sees the same moment."""
        with self._transaction("BEGIN", "REPEATABLE READ") as connection:
            yield connection

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """One transaction. It takes SQLite's write lock at once: a reader that turns writer cannot wait for it."""
        turn = self.writers.turn(BUSY_SECONDS) if self.path else nullcontext()
        with turn, self._transaction("BEGIN IMMEDIATE", "READ COMMITTED") as connection:
            yield connection
            ticket.current().check()  # a job that was stopped, as by its member's erasure, stores nothing

    def close(self) -> None:
        self.engine.dispose()

    @contextmanager
    def _transaction(self, sqlite_begin: str, postgres_isolation: str) -> Iterator[Connection]:
        try:
            with self.engine.begin() as connection:
                connection.exec_driver_sql(
                    sqlite_begin if self.path else f"SET TRANSACTION ISOLATION LEVEL {postgres_isolation}"
                )
                yield connection
        except OperationalError as error:
            cause = reason(error) if self.path else "its server did not answer"
            raise Refusal(
                f"The database is not available ({cause}), so nothing was changed. "
                "Try again, and tell the bot's operator if it lasts."
            ) from error
        except DataError as error:
            raise Refusal(
                "The database cannot hold one of these values, so nothing was changed. "
                "Look for a NUL character or a very long name."
            ) from error

    def _open_file(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        # SQLite does not wait for another process when it switches a new file to WAL.
        with FileLock(f"{path}-lock"):
            if not path.exists():
                os.close(os.open(path, os.O_CREAT, 0o600))
            with self.engine.begin() as connection:
                connection.exec_driver_sql("PRAGMA journal_mode=WAL")
                connection.exec_driver_sql("BEGIN")
                migrate(connection)


def upsert(connection: Connection, table: Table) -> postgresql.Insert | sqlite.Insert:
    """An INSERT that offers `on_conflict_do_update` and `on_conflict_do_nothing`."""
    return sqlite.insert(table) if connection.dialect.name == "sqlite" else postgresql.insert(table)


def _engine(address: str) -> Engine:
    advice = "so write it as sqlite:///FILE or postgresql://USER:PASSWORD@HOST/NAME."
    try:
        url = make_url(address)
        if url.get_backend_name() in ("postgresql", "postgres"):
            url = url.set(drivername="postgresql+psycopg", query={**POSTGRES_OPTIONS, **url.query})
            # Parameters hold members' text, which must stay out of error messages.
            return create_engine(url, hide_parameters=True, pool_pre_ping=True)
    except (ArgumentError, ValueError):
        raise Refusal(f"The setting database.url is not a database address, {advice}") from None
    except ImportError as error:
        raise Refusal('PostgreSQL needs its driver, so run: pip install "rostrum[postgres]"') from error
    if url.drivername != "sqlite" or url.database in (None, "", ":memory:"):
        raise Refusal(f"The setting database.url names no SQLite file or PostgreSQL server, {advice}")
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise Refusal(
            f"This Python has SQLite {sqlite3.sqlite_version} and Rostrum needs 3.35 or later, "
            "so install a newer Python or set database.url to a PostgreSQL server."
        )
    engine = create_engine(url, hide_parameters=True, connect_args={"timeout": BUSY_SECONDS}, max_overflow=-1)
    event.listen(engine, "connect", configure_sqlite)
    return engine


def configure_sqlite(connection: Any, _: Any = None) -> None:
    connection.isolation_level = None  # the driver's own BEGIN leaves reads and schema changes outside the transaction
    for pragma in ("foreign_keys=ON", "secure_delete=ON", "temp_store=MEMORY"):  # no text in temporary files
        connection.execute(f"PRAGMA {pragma}")


def reason(error: Exception) -> str:
    """The driver's or the system's own words, in one line."""
    return str(getattr(error, "orig", None) or getattr(error, "strerror", None) or error).splitlines()[0]
