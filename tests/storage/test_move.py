from datetime import timedelta

import pytest
from sqlalchemy import delete, select

from engine import library
from engine.errors import Refusal
from engine.flow.values import Point
from storage import (
    authors,
    briefs,
    choices,
    debates,
    erasures,
    facts,
    flows,
    motion_lists,
    reports,
    rounds,
    sessions,
    suggestions,
    units,
    waiting_imports,
    waits,
)
from storage.database import Database
from storage.move import move
from storage.pool_schema import LIBRARY, metadata
from storage.schema import now

ROW = {"command": "frames", "request": {"text": "naïve 🙂"}, "state": {}, "user_id": 2**63 - 1}
DEBATE = {"guild_id": 1, "user_id": 2, "topic": "t", "motion": "m", "frameset": "general"}
ZOOS = units.StoredTopic("ban-zoos", "zoos", "We should ban zoos")


@pytest.fixture
def source(tmp_path):
    """Has a row in every table. Session 2, the newest, has been deleted."""
    database = Database(f"sqlite:///{tmp_path / 'source.db'}")
    with database.write() as connection:
        sessions.add(connection, **ROW)
        connection.execute(delete(metadata.tables["sessions"]).filter_by(id=sessions.add(connection, **ROW)))
        choices.lock(connection, 1)
        choices.change(connection, 1, 2, "Changed", {("setting", "key"): [False]})
        debate = debates.start(connection, channel_id=3, **DEBATE)
        debates.add_speech(connection, debate, user_id=2, author="ann", text="A point", frames=["law"])
        made = [Point("1.1", 1, "ann", "pro", "A", "A"), Point("1.2", 1, "ann", "pro", "B", "B", answers=("1.1",))]
        flows.save(connection, 1, made, [["law"], []])
        rounds.put_debater(connection, debate, rounds.Debater(2, "pro", 1, 1))
        rounds.set_clock(connection, debate, rounds.Clock(0, now()))
        rounds.cast(connection, debate, 5, [1])
        motion_lists.add(connection, 1, [("THW ban zoos", "A slide")], 0)
        reports.claim(connection, 1, 4)
        for owner in (1, LIBRARY):
            units.add(connection, owner, ZOOS, [(library.units("ban-zoos")[0], b"\x00\xff")])
        suggestions.add(connection, suggestions.Suggestion("id", 1, 2, "zoos", "pro", "point", "A unit", "", now()))
        waiting_imports.add(connection, waiting_imports.WaitingImport("id", 1, 2, "case.md", "", "", now()), b"\x00")
        briefs.use(connection, briefs.StoredBrief("id", "server 1", "key", "THW fly", "", "Fly", "Walk"), 2)
        briefs.add_draft(connection, "id", briefs.StoredDraft("pro 1", library.units("ban-zoos")[0], b"\x00\xff"))
        authors.record(connection, 1, [2])
        rounds.recuse(connection, 2)
        erasures.add(connection, erasures.Erasure("mark", now()))
        waits.begin(connection, "mark", now(), timedelta(seconds=5))
        facts.put(connection, "application", "1")
    assert all(contents(database).values())
    return database


def contents(database):
    with database.read() as connection:
        return {
            name: connection.execute(select(table).order_by(*table.primary_key)).all()
            for name, table in metadata.tables.items()
        }


def test_everything_moves_there_and_back_and_no_id_is_given_again(source, database_url, tmp_path):
    before, there, back = contents(source), Database(database_url), Database(f"sqlite:///{tmp_path / 'back.db'}")
    with there.write() as connection:  # as a worker that was started early leaves it
        units.add(connection, LIBRARY, ZOOS, [(unit, None) for unit in library.units("ban-zoos")])
    assert move(source, there) == move(there, back) == sum(map(len, before.values()))
    assert contents(source) == contents(there) == contents(back) == before
    for database in (there, back):
        with database.write() as connection:
            assert sessions.add(connection, **ROW) == 3
            assert debates.start(connection, channel_id=9, **DEBATE) == 2


def test_a_target_with_data_is_refused_untouched(source, database_url):
    target = Database(database_url)
    with target.write() as connection:
        units.add(connection, LIBRARY, ZOOS, [(library.units("ban-zoos")[1], None)])
        sessions.add(connection, **ROW)
    before = contents(target)
    with pytest.raises(Refusal, match="already holds data"):
        move(source, target)
    assert contents(target) == before
    with pytest.raises(Refusal, match="in use"):
        move(source, source)


def test_one_row_that_does_not_fit_leaves_the_target_empty(source, postgres_url):
    with source.write() as connection:
        debates.add_speech(connection, 1, user_id=2, author="ann", text="SQLite takes a \x00", frames=[])
    target = Database(postgres_url)
    with pytest.raises(Refusal, match="nothing was changed"):
        move(source, target)
    assert not any(contents(target).values())
