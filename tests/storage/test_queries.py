"""The queries whose SQL differs between SQLite and PostgreSQL, on both."""

from datetime import timedelta

import pytest
from sqlalchemy.exc import IntegrityError

from engine import library
from storage import authors, briefs, choices, debates, reports, retention, sessions, units, waits
from storage.database import Database
from storage.schema import now

GUILD, ANN, BOB = 2**62, 2**62 + 1, 2**62 + 2
TEXT = 'It\'s 100% "naïve" \\ 🙂'
DEBATE = {"guild_id": GUILD, "channel_id": 5, "user_id": ANN, "topic": "t", "motion": "m", "frameset": "general"}


@pytest.fixture
def connection(database_url):
    with Database(database_url).write() as connection:
        yield connection


def test_a_members_words_are_found_and_erased_wherever_they_are(connection):
    row = {"command": "rebut", "state": {}, "user_id": BOB}
    sessions.add(connection, **row, request={"text": TEXT}, author_id=ANN)
    authors.record(connection, sessions.add(connection, **row, request={}, result={"sources": [{"text": TEXT}]}), [ANN])
    kept = sessions.add(connection, **row, request={}, result={"text": "other"})
    debates.add_speech(connection, debates.start(connection, **DEBATE), user_id=ANN, author="ann", text=TEXT, frames=[])
    held = retention.about_member(connection, ANN)
    assert held["quoted_by_others"][0]["text"] == held["debate_points"][0]["text"] == TEXT
    retention.erase_member(connection, ANN)
    assert not any(retention.about_member(connection, ANN).values())
    assert [each.id for each in sessions.latest(connection, now() - timedelta(days=1), 9, user_id=BOB)] == [kept]


def test_a_brief_with_a_slide_serves_only_those_who_gave_it(connection):
    private = briefs.StoredBrief("id", "server", "key", "THW fly", "My neighbour is ill.", "Fly", "Walk")
    briefs.use(connection, private, ANN)

    def found(user_id):
        return briefs.find(connection, now() - timedelta(days=1), user_id, place="server", motion_key="key")

    assert (found(ANN), found(BOB)) == (private, None)
    briefs.use(connection, private, BOB)
    briefs.erase_member(connection, ANN)
    assert (found(ANN), found(BOB)) == (None, private)


def test_a_wait_begins_only_when_the_last_is_over(connection):
    start, minute = now(), timedelta(minutes=1)
    begun = [waits.begin(connection, "key", start + passed * minute, 2 * minute) for passed in (0, 1, 2, 3)]
    assert begun == [None, start, None, start + 2 * minute]


def test_a_channel_has_one_open_debate(connection):
    debates.start(connection, **DEBATE)
    debates.end(connection, 5)
    debates.start(connection, **DEBATE)
    with pytest.raises(IntegrityError):
        debates.start(connection, **DEBATE)


def test_choices_are_undone_and_a_report_is_claimed_once(connection):
    for value in ({"text": TEXT}, [1]):
        choices.lock(connection, GUILD)
        choices.change(connection, GUILD, ANN, "Changed", {("setting", "key"): value})
    choices.undo(connection, GUILD, ANN, *choices.last_undoable(connection, GUILD))
    assert choices.get(connection, GUILD, "setting", "key") == {"text": TEXT}
    assert [reports.claim(connection, GUILD, BOB) for _ in range(2)] == [True, False]


def test_a_servers_units_are_stored_once_and_are_its_own(connection):
    unit, topic = library.units("ban-zoos")[0], units.StoredTopic("ban-zoos", "zoos", "We should ban zoos")
    for _ in range(2):
        units.add(connection, GUILD, topic, [(unit, b"\x00\xff")])
    [(stored, vector)] = units.with_vectors(connection, GUILD, "ban-zoos")
    assert (stored.text, stored.quality, vector) == (unit.text, unit.quality, b"\x00\xff")
    assert units.owned(connection, GUILD, unit.text[:12].upper()) == [stored]
    assert units.counts(connection, GUILD)["ban-zoos"]["own"] == 1
    assert units.imported(connection, GUILD + 1, "ban-zoos") == []
