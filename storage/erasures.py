"""Which members have erased their data, and when. A member is known here only by a mark.

The record is kept twice: in the database, and in a file that restoring a backup does not put back.
"""

import os
from collections.abc import Collection, Iterable
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import Connection, select

from engine.errors import Refusal
from storage.database import upsert
from storage.marks import mark
from storage.pool_schema import metadata
from storage.schema import erasures

MEMBER_COLUMNS = ("user_id", "author_id", "motion_author_id", "added_by", "reviewed_by")


class Erasure(NamedTuple):
    member: str
    erased_at: datetime


def add(connection: Connection, erasure: Erasure) -> None:
    connection.execute(upsert(connection, erasures).values(erasure._asdict()).on_conflict_do_nothing())


def applied(connection: Connection) -> set[Erasure]:
    return {Erasure(*row) for row in connection.execute(select(erasures))}


def any_since(connection: Connection, user_ids: Collection[int], since: datetime) -> bool:
    theirs = select(erasures).where(erasures.c.member.in_([mark(one) for one in user_ids]))
    return bool(user_ids) and connection.execute(theirs.where(erasures.c.erased_at >= since)).first() is not None


def members(connection: Connection) -> dict[str, int]:
    """Everyone whom the database names, by their marks."""
    columns = [column for table in metadata.sorted_tables for column in table.c if column.name in MEMBER_COLUMNS]
    return {mark(one): one for column in columns for one in connection.scalars(select(column).distinct()) if one}


def read(file: Path) -> set[Erasure]:
    found = set()
    for number, line in enumerate(file.read_text("ascii", "replace").splitlines() if file.exists() else (), 1):
        member, _, time = line.partition(" ")
        try:
            found.add(Erasure(member, datetime.fromisoformat(time)))
        except ValueError:
            raise Refusal(f"Line {number} of {file} is damaged, so delete that line.") from None
    return found


def append(file: Path, new: Iterable[Erasure]) -> None:
    if lines := "".join(f"{one.member} {one.erased_at.isoformat()}\n" for one in new):
        file.parent.mkdir(parents=True, exist_ok=True)
        with open(file, "a", encoding="ascii", opener=lambda path, flags: os.open(path, flags, 0o600)) as record:
            record.write(lines)
            record.flush()
            os.fsync(record.fileno())
