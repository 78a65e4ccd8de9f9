import random
import threading

from sqlalchemy import delete, func, select

from storage import sessions
from storage.database import Database
from storage.schema import sessions as table
from storage.scrub import scrub
from storage.writers import Writers

MEMBERS = 40


def files_of(database):
    return b"".join(file.read_bytes() for file in database.path.parent.glob(f"{database.path.name}*"))


def test_scrubbing_clears_the_copies_that_deletion_leaves_while_others_write(sqlite_url):
    database, chance = Database(sqlite_url), random.Random(1)
    with database.write() as connection:
        for number in range(1500):
            request = {"text": f"secret-of-{number % MEMBERS}. " * chance.randint(1, 40)}
            sessions.add(connection, user_id=number % MEMBERS, command="frames", request=request, state={})
        for _ in range(1500):  # rows that grow push their neighbours to other pages
            sessions.set_state(connection, chance.randint(1, 1500), {"edited": "x" * chance.randint(0, 900)})
        connection.execute(delete(table).where(table.c.user_id < MEMBERS // 2))
        kept = connection.execute(select(table)).all()
    erased = [f"secret-of-{member}.".encode() for member in range(MEMBERS // 2)]
    database.close()
    assert any(secret in files_of(database) for secret in erased), "secure deletion alone should miss some"

    def write():
        for _ in range(50):
            with database.write() as connection:
                sessions.add(connection, command="frames", request={}, state={})

    writer = threading.Thread(target=write)
    writer.start()
    scrub(database)
    writer.join()
    assert scrub(database)
    with database.read() as connection:
        assert connection.exec_driver_sql("PRAGMA integrity_check").scalar() == "ok"
        assert connection.execute(select(table).limit(len(kept))).all() == kept
        assert connection.scalar(select(func.count()).select_from(table)) == len(kept) + 50
    assert not any(secret in files_of(database) for secret in erased)


def test_scrubbing_gives_way_to_a_writer_unless_it_must_insist(sqlite_url, monkeypatch):
    database = Database(sqlite_url)
    monkeypatch.setattr("storage.scrub.PAUSE", 0)
    monkeypatch.setattr("storage.scrub.STEPS", 1)
    monkeypatch.setattr(Writers, "waiting", 1)
    assert not scrub(database)
    assert scrub(database, insist=True)


def test_a_long_reader_puts_the_scrubbing_off_and_holds_up_no_writer(sqlite_url, monkeypatch):
    database = Database(sqlite_url)
    monkeypatch.setattr("storage.scrub.PAUSE", 0)
    with database.read() as reading:
        reading.execute(select(table)).all()
        assert not scrub(database)
        with database.write() as connection:
            sessions.add(connection, command="frames", request={}, state={})
    assert scrub(database)
