from datetime import timedelta

import pytest
from sqlalchemy import func, select

from engine.flow.values import Point
from storage import debates, flows, motion_lists, retention, rounds, schema
from storage.database import Database

GUILD, ANN, BOB, CAT = (2**62 + number for number in range(4))
TABLES = ("debates", "points", "claims", "links", "debaters", "ballots", "clocks", "listed_motions")


@pytest.fixture
def connection(database_url):
    """Ann's point, which Bob added for her; Bob's answer to it, which was added first; and Cat's ballot."""
    with Database(database_url).write() as connection:
        debate = debates.start(connection, guild_id=GUILD, channel_id=5, topic="t", motion="m", frameset="general")
        for user_id, said, added_by in ((BOB, 20, None), (ANN, 10, BOB)):
            speech = {"user_id": user_id, "author": "name", "text": "Words", "said": said, "added_by": added_by}
            debates.add_speech(connection, debate, **speech, frames=[], side="pro")
            rounds.put_debater(connection, debate, rounds.Debater(user_id, "pro", 1, said))
        flows.save(connection, 2, [point("2.1", "Words")], [[]])
        flows.save(connection, 1, [point("1.1", "Words", "2.1", "9.9")], [[]])
        rounds.set_clock(connection, debate, rounds.Clock(0, schema.now()))
        assert rounds.cast(connection, debate, CAT, [1]) and not rounds.cast(connection, debate, CAT, [2])
        motion_lists.add(connection, GUILD, [("THW ban zoos", "")], 0)
        yield connection


def point(key, quote, *answers):
    return Point(key, int(key[0]), "name", "pro", "A claim", quote, answers)


def left(connection):
    counts = {name: connection.scalar(select(func.count()).select_from(getattr(schema, name))) for name in TABLES}
    return {name: count for name, count in counts.items() if count}


def test_a_link_lasts_while_the_words_that_it_answers_do(connection):
    assert [speech.user_id for speech in debates.speeches(connection, debate_id=1)] == [ANN, BOB]
    assert [debate.id for debate in debates.unflowed(connection)] == list(rounds.running_clocks(connection)) == [1]
    for quote, answers in (("Words", ("2.1",)), ("Other words", ())):
        flows.save(connection, 2, [point("2.1", quote)], [[]])
        assert flows.of_debate(connection, 1)[1][0].answers == answers


def test_erasure_reaches_claims_links_seats_and_ballots(connection):
    assert [row["team"] for row in retention.about_member(connection, CAT)["ballots"]] == [1]
    for user_id in (BOB, CAT):
        retention.erase_member(connection, user_id)
        assert not any(retention.about_member(connection, user_id).values())
    assert left(connection) == {name: 1 for name in TABLES if name not in ("links", "ballots")}


def test_a_debate_expires_whole_and_the_list_of_motions_goes_with_its_server(connection):
    retention.expire(connection, schema.now() + timedelta(days=1))
    assert left(connection) == {"listed_motions": 1}
    retention.delete_server(connection, GUILD)
    assert not left(connection)
