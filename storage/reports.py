"""Which posted messages have been reported. Who reported them is not kept."""

from sqlalchemy import Connection, delete

from storage.database import upsert
from storage.schema import now, reports


def claim(connection: Connection, guild_id: int, message_id: int) -> bool:
    row = upsert(connection, reports).values(message_id=message_id, guild_id=guild_id, created_at=now())
    return connection.execute(row.on_conflict_do_nothing().returning(reports.c.message_id)).first() is not None


def release(connection: Connection, guild_id: int, message_id: int) -> None:
    connection.execute(delete(reports).filter_by(message_id=message_id, guild_id=guild_id))
