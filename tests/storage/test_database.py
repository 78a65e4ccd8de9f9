import subprocess
import sys
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import delete, func, select, text

from engine.errors import Refusal
from storage import pool_schema, sessions
from storage.database import Database
from storage.schema import sessions as table

ROW = {"command": "frames", "request": {}, "state": {}, "user_id": 2**63 - 1}
WRITER = f"""
import sys
from storage import sessions
from storage.database import Database
database = Database(sys.argv[1])
for _ in range(20):
    with database.write() as connection:
        sessions.add(connection, **{ROW})
"""


@pytest.fixture
def url(tmp_path):
    return f"sqlite:///{tmp_path / 'new' / 'test.db'}"


def count(database):
    with database.read() as connection:
        return connection.scalar(select(func.count()).select_from(table))


def test_the_migrations_build_the_declared_schema_in_wal_mode(url):
    with Database(url).read() as connection:
        assert compare_metadata(MigrationContext.configure(connection), pool_schema.metadata) == []
        assert connection.scalar(text("PRAGMA journal_mode")) == "wal"


def test_a_deleted_sessions_id_is_not_given_again(url):
    with Database(url).write() as connection:
        first = sessions.add(connection, **ROW)
        connection.execute(delete(table))
        assert sessions.add(connection, **ROW) > first


def test_processes_may_create_and_write_one_file_at_once(url):
    writers = [subprocess.Popen([sys.executable, "-c", WRITER, url], cwd=Path(__file__).parents[2]) for _ in range(3)]
    assert [writer.wait() for writer in writers] == [0, 0, 0]
    assert count(Database(url)) == 60


def test_a_full_disk_is_a_refusal_and_writes_nothing(url):
    database = Database(url)
    with pytest.raises(Refusal, match="disk is full"), database.write() as connection:
        connection.exec_driver_sql("PRAGMA max_page_count=1")
        sessions.add(connection, **ROW)
        sessions.add(connection, **ROW | {"request": {"text": "x" * 100_000}})
    assert count(database) == 0


def test_a_newer_or_broken_database_is_refused_untouched(url, tmp_path):
    with Database(url).write() as connection:
        connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(Refusal, match="newer Rostrum"):
        Database(url)
    (broken := tmp_path / "notes.db").write_text("my notes\n" * 100)
    with pytest.raises(Refusal, match="cannot be opened"):
        Database(f"sqlite:///{broken}")
    assert broken.read_text() == "my notes\n" * 100


@pytest.mark.parametrize("address", ["nonsense", "mysql://host/name", "sqlite://"])
def test_a_bad_address_names_the_setting(address):
    with pytest.raises(Refusal, match="database.url"):
        Database(address)
