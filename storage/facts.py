"""What the database records about itself."""

from typing import Literal

from sqlalchemy import Connection, delete, select

from storage.database import upsert
from storage.schema import facts

# The Discord application that it belongs to, and whether an erasure still waits for the file to be scrubbed.
Name = Literal["application", "unscrubbed"]


def get(connection: Connection, name: Name) -> str | None:
    return connection.scalar(select(facts.c.value).filter_by(name=name))


def put(connection: Connection, name: Name, value: str) -> None:
    row = upsert(connection, facts).values(name=name, value=value)
    connection.execute(row.on_conflict_do_update(index_elements=["name"], set_={"value": value}))


def drop(connection: Connection, name: Name, value: str) -> None:
    """Unless it has changed meanwhile."""
    connection.execute(delete(facts).filter_by(name=name, value=value))
