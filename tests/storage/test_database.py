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


def count(database):
    with database.read() as connection:
        return connection.scalar(select(func.count()).select_from(table))


def test_the_migrations_build_the_declared_schema(database_url):
    with Database(database_url).read() as connection:
        assert compare_metadata(MigrationContext.configure(connection), pool_schema.metadata) == []


def test_sqlite_is_in_wal_mode(sqlite_url):
    with Database(sqlite_url).read() as connection:
        assert connection.scalar(text("PRAGMA journal_mode")) == "wal"


def test_a_deleted_sessions_id_is_not_given_again(database_url):
    with Database(database_url).write() as connection:
        first = sessions.add(connection, **ROW)
        connection.execute(delete(table))
        assert sessions.add(connection, **ROW) > first


def test_processes_may_create_and_write_one_database_at_once(database_url):
    command = [sys.executable, "-c", WRITER, database_url]
    writers = [subprocess.Popen(command, cwd=Path(__file__).parents[2]) for _ in range(3)]
    assert [writer.wait() for writer in writers] == [0, 0, 0]
    assert count(Database(database_url)) == 60


def test_a_reader_sees_one_moment(database_url):
    database = Database(database_url)
    with database.read() as reader:
        assert reader.execute(select(table)).all() == []
        with database.write() as writer:
            sessions.add(writer, **ROW)
        assert reader.execute(select(table)).all() == []
    assert count(database) == 1


def test_postgres_drops_a_cut_transaction_and_reconnects(postgres_url):
    database = Database(postgres_url)
    with pytest.raises(Refusal, match="nothing was changed"), database.write() as connection:
        sessions.add(connection, **ROW)
        connection.execute(select(func.pg_terminate_backend(func.pg_backend_pid())))
    assert count(database) == 0


def test_an_unreachable_server_is_one_line_without_the_password(closed_port):
    with pytest.raises(Refusal, match="server is running") as refused:
        Database(f"postgres://ann:hunter2@127.0.0.1:{closed_port}/club?password=hunter2")
    assert "hunter2" not in str(refused.value) and "\n" not in str(refused.value)


def test_a_missing_driver_names_the_extra(monkeypatch, closed_port):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    with pytest.raises(Refusal, match=r"rostrum\[postgres\]"):
        Database(f"postgresql://127.0.0.1:{closed_port}/club")


def test_a_full_disk_is_a_refusal_and_writes_nothing(sqlite_url):
    database = Database(sqlite_url)
    with pytest.raises(Refusal, match="disk is full"), database.write() as connection:
        connection.exec_driver_sql("PRAGMA max_page_count=1")
        sessions.add(connection, **ROW)
        sessions.add(connection, **ROW | {"request": {"text": "x" * 100_000}})
    assert count(database) == 0


def test_a_newer_or_broken_database_is_refused_untouched(database_url, tmp_path):
    with Database(database_url).write() as connection:
        connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(Refusal, match="newer Rostrum"):
        Database(database_url)
    (broken := tmp_path / "notes.db").write_text("my notes\n" * 100)
    with pytest.raises(Refusal, match="cannot be opened"):
        Database(f"sqlite:///{broken}")
    assert broken.read_text() == "my notes\n" * 100


@pytest.mark.parametrize("address", ["nonsense", "mysql://host/name", "sqlite://"])
def test_a_bad_address_names_the_setting(address):
    with pytest.raises(Refusal, match="database.url"):
        Database(address)
