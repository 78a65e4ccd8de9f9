"""Copying everything from one database into an empty one, from SQLite to PostgreSQL or back."""

from sqlalchemy import Connection, Table, column, delete, func, insert, literal, select, table, text
from sqlalchemy.exc import DBAPIError

from engine.errors import Refusal
from storage.database import Database, reason
from storage.pool_schema import LIBRARY, metadata

BATCH = 1000
sqlite_sequence = table("sqlite_sequence", column("name"), column("seq"))


def move(source: Database, target: Database) -> int:
    """How many rows were copied, all in one transaction. The source is left as it is."""
    if source.name == target.name:
        raise Refusal(f"{target.name} is the database in use, so name the one to move to.")
    try:
        with source.read() as old, target.write() as new:
            _claim_empty(new, target.name)
            return sum(_copy(old, new, each) for each in metadata.sorted_tables)
    except DBAPIError as error:
        raise Refusal(f"The move failed ({reason(error)}), so nothing was copied. Mend that and try again.") from error


def _claim_empty(connection: Connection, name: str) -> None:
    for each in metadata.sorted_tables:
        if connection.dialect.name == "postgresql":
            connection.execute(text(f'LOCK TABLE "{each.name}" IN EXCLUSIVE MODE'))
        if "owner" in each.c:  # the starter library, which any process stores by itself, is nobody's data
            connection.execute(delete(each).filter_by(owner=LIBRARY))
        if connection.scalar(select(literal(1)).select_from(each).limit(1)):
            raise Refusal(f"{name} already holds data (in {each.name}), so nothing was copied. Name an empty database.")


def _copy(old: Connection, new: Connection, copied: Table) -> int:
    count = 0
    for rows in old.execute(select(copied).execution_options(yield_per=BATCH)).partitions():
        new.execute(insert(copied), [row._asdict() for row in rows])
        count += len(rows)
    # The last id given out, not the highest left: a button on Discord may still carry a deleted row's id.
    if copied.autoincrement_column is not None and (last := _last_id(old, copied)):
        _set_last_id(new, copied, last)
    return count


def _last_id(connection: Connection, counted: Table) -> int | None:
    if connection.dialect.name == "sqlite":
        return connection.scalar(select(sqlite_sequence.c.seq).filter_by(name=counted.name))
    sequence = connection.scalar(select(func.pg_get_serial_sequence(counted.name, "id")))
    return connection.scalar(text(f"SELECT last_value FROM {sequence} WHERE is_called"))


def _set_last_id(connection: Connection, counted: Table, last: int) -> None:
    if connection.dialect.name == "sqlite":
        connection.execute(delete(sqlite_sequence).filter_by(name=counted.name))
        connection.execute(insert(sqlite_sequence).values(name=counted.name, seq=last))
    else:
        connection.execute(select(func.setval(func.pg_get_serial_sequence(counted.name, "id"), last)))
