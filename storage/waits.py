"""When the bot last posted for a member in a channel that has slow mode."""

from datetime import datetime, timedelta

from sqlalchemy import Connection, delete, select

from storage.database import upsert
from storage.schema import waits

LONGEST = timedelta(hours=6)  # that Discord's slow mode can be


def begin(connection: Connection, key: str, now: datetime, period: timedelta) -> datetime | None:
    """None if a new wait has begun, and otherwise the start of the one that is still running."""
    row = upsert(connection, waits).values(key=key, began_at=now)
    over = waits.c.began_at <= now - period
    renewed = row.on_conflict_do_update(index_elements=["key"], set_={"began_at": now}, where=over)
    if connection.execute(renewed.returning(waits.c.key)).first():
        return None
    return connection.scalar(select(waits.c.began_at).filter_by(key=key))


def end(connection: Connection, key: str) -> None:
    connection.execute(delete(waits).filter_by(key=key))


def expire(connection: Connection, now: datetime) -> None:
    connection.execute(delete(waits).where(waits.c.began_at < now - LONGEST))
