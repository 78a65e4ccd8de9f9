"""The pool's services together, on a real database with the real models."""

import csv
import io
import json
from dataclasses import replace
from datetime import timedelta

import numpy as np
import pytest

from bot.config import Settings
from bot.context import open_context
from bot.services.messages import Caller
from bot.services.pool import editing, erasure, exports, imports, model_work, pools, reviewing, staging, topic_list
from engine import library
from engine.errors import Refusal
from scripts.corpora import DATA
from storage import choices, units
from storage.schema import now

OPERATOR = Caller()
MODERATOR, MEMBER, STRANGER = (Caller(user_id=user, guild_id=2**62 + guild) for user, guild in ((1, 1), (2, 1), (3, 2)))
SERVER = MODERATOR.guild_id
LANES = "We should build cycle lanes"
SAFER = "Protected lanes keep children safe on the way to school."
SHOPS = "Shops lose trade when their customers cannot park outside."
CHEAP = "Reactors that are already built make very cheap electricity."
FILE = f"""topic,stance,text,source,link,key,answers,question,frame,appeal,quality
{LANES},for,{SAFER},Club notes,https://example.org/lanes,a,b,Is parking worth a life?,community,pathos,0.9
{LANES},against,{SHOPS},,,b,,,,,
{LANES},pro,=Cycling costs a city far less than driving does.,@club,,c,gone,,,,
nuclear-energy,pro,{CHEAP},,,d,con-costs-1,,,,
""".encode()


@pytest.fixture
def opened(tmp_path, models):
    """Opens a database by name. Opening one name twice stands for two processes."""
    contexts = []

    def open_one(name="first", models=models):
        contexts.append(open_context(Settings(database={"url": f"sqlite:///{tmp_path / name}.db"}), models))
        return contexts[-1]

    yield open_one
    for context in contexts:
        context.database.close()


@pytest.fixture
def context(opened):
    return opened()


def pool_of(context, caller, name):
    topic = next(topic for topic in pools.topics(context, caller.guild_id) if name in (topic.id, topic.motion))
    return pools.pool(context, caller.guild_id, topic)


def texts(context, caller, name):
    return [unit.text for unit in pool_of(context, caller, name).units]


def own(context, caller):
    return editing.search(context, caller, "", limit=10_000)


def reasons(report):
    return {skipped.reason: skipped.lines for skipped in report.skipped}


def test_the_library_is_embedded_a_topic_at_a_time_and_once(opened, context, models):
    first = pool_of(context, OPERATOR, "marijuana")
    assert {*first.units, *first.development} == set(library.units("marijuana"))
    assert first.vectors[0] @ models.encoder.embed([first.units[0].text])[0] == pytest.approx(1, abs=1e-3)
    with context.database.read() as connection:
        assert units.with_vectors(connection, None, "abortion") == []
    restarted = opened(models=None)
    assert np.array_equal(pool_of(restarted, OPERATOR, "marijuana").vectors, first.vectors)
    assert not restarted.models._loaded


def test_the_stored_library_follows_the_shipped_files(opened, context, monkeypatch):
    editing.add(context, MODERATOR, "abortion", "pro", "Doctors should not fear prison for treating patients.")
    pool_of(context, OPERATOR, "marijuana"), pool_of(context, MODERATOR, "abortion")
    revised = (replace(library.units("marijuana")[0], text="Cannabis belongs in licensed shops."),)
    kept = {"marijuana": library.topics()["marijuana"]}
    monkeypatch.setattr(library, "topics", lambda: kept)
    monkeypatch.setattr(library, "units", lambda topic_id: revised if topic_id in kept else ())
    upgraded = opened()
    assert pool_of(upgraded, OPERATOR, "marijuana").units == revised
    assert texts(upgraded, MODERATOR, "abortion") == ["Doctors should not fear prison for treating patients."]
    assert [topic.id for topic in topic_list.run(upgraded, MODERATOR)] == ["marijuana", "abortion"]


def test_a_cached_pool_is_shared_until_another_process_changes_it(opened, context):
    before = pool_of(context, MODERATOR, "nuclear-energy")
    assert pool_of(context, STRANGER, "nuclear-energy") is before
    editing.add(opened(), MODERATOR, "nuclear-energy", "pro", CHEAP)
    assert texts(context, MODERATOR, "nuclear-energy")[0] == CHEAP
    assert pool_of(context, STRANGER, "nuclear-energy") is before
    editing.remove(opened(), MODERATOR, "already built")
    assert CHEAP not in texts(context, MODERATOR, "nuclear-energy")


def test_the_cache_is_bounded(context, monkeypatch):
    monkeypatch.setattr(pools, "CACHED_UNITS", 150)
    first = pool_of(context, OPERATOR, "marijuana")
    pool_of(context, OPERATOR, "nuclear-energy")
    assert pool_of(context, OPERATOR, "marijuana") is not first


def test_a_servers_units_stay_its_own_and_the_operators_are_everyones(context):
    imports.run(context, MODERATOR, FILE, "club.csv")
    for outsider in (STRANGER, OPERATOR):
        assert LANES not in [topic.motion for topic in pools.topics(context, outsider.guild_id)]
        assert CHEAP.encode() not in exports.run(context, outsider, everything=True).data
        with pytest.raises(Refusal, match="None of"):
            editing.remove(context, outsider, CHEAP)
    imports.run(context, OPERATOR, FILE, "club.csv")
    assert SAFER in texts(context, STRANGER, LANES)
    assert [unit.guild_id for unit in pool_of(context, MODERATOR, LANES).units] == [SERVER] * 5


def test_an_import_keeps_what_the_file_says_and_fills_in_the_rest(context):
    report = imports.run(context, OPERATOR, FILE, "club.csv")
    assert (report.rows, report.taken, report.derived_theses) == (4, 4, 2)
    pro, con, safer, shops, costs = pool_of(context, OPERATOR, LANES).units
    assert [(unit.text, unit.role) for unit in (pro, con)] == [
        ("We should build cycle lanes.", "thesis"),
        ("We should not build cycle lanes.", "thesis"),
    ]
    assert (safer.credit, safer.frame, safer.appeal) == ("https://example.org/lanes", "community", "pathos")
    assert (safer.answers, costs.answers) == ((shops.key,), ())
    assert (shops.side, shops.credit, shops.frame) == ("con", "unverified (club.csv)", "economy")
    assert pool_of(context, OPERATOR, "nuclear-energy").units[-1].answers == ("con-costs-1",)


def test_a_second_import_adds_nothing(context):
    imports.run(context, MODERATOR, FILE, "club.csv")
    before = own(context, MODERATOR)
    report = imports.run(context, MODERATOR, FILE.replace(b"Shops lose", b"shops  lose"), "again.csv")
    assert (report.taken, reasons(report)) == (0, {"a duplicate": [2, 3, 4, 5]})
    assert own(context, MODERATOR) == before


def test_the_report_accounts_for_every_row(context):
    rows = ["pro,too dear", f"perhaps,{SHOPS}", f"pro,{SAFER}", "pro,Los carriles son muy caros para la ciudad."]
    data = "\n".join(["topic,stance,text,link", *(f"{LANES},{row},see page 4" for row in rows)]).encode()
    report = imports.run(context, OPERATOR, data, "club.csv")
    assert (report.rows, report.taken) == (4, 1)
    assert reasons(report) == {
        "a fragment": [2],
        "the stance is not pro/con, for/against or 1/-1": [3],
        "not English": [5],
    }
    assert "Links left out" in "\n".join(report.summary())


@pytest.mark.parametrize(
    ("motion", "topic", "side"),
    [
        ("We should use nuclear energy", "nuclear-energy", "pro"),
        ("Phase out nuclear power", "nuclear-energy", "con"),
        ("zoos", "ban-zoos", "con"),
        ("ban-zoos", "ban-zoos", "pro"),
        ("We should build nuclear submarines", "we-should-build-nuclear-submarines", "pro"),
        ("We should legalise marijuana for children", "we-should-legalise-marijuana-for-children", "pro"),
    ],
)
def test_an_equal_motion_joins_in_its_direction_and_a_similar_one_does_not(context, motion, topic, side):
    unit = editing.add(context, MODERATOR, motion, "for", CHEAP).unit
    assert (unit.topic, unit.side) == (topic, side)


def test_a_motion_and_its_denial_in_one_file_are_one_topic(context):
    data = f"topic,stance,text\n{LANES},pro,{SAFER}\nWe should not build cycle lanes,pro,{SHOPS}".encode()
    imports.run(context, OPERATOR, data, "club.csv")
    assert {unit.text: unit.side for unit in pool_of(context, OPERATOR, LANES).units}[SHOPS] == "con"


def test_a_topic_that_cannot_be_understood_costs_only_its_own_rows(context):
    topics = ["cycle-lanes", "cycle-races", "Hay que prohibir los coches"]
    data = "\n".join(["topic,stance,text", *(f"{topic},pro,{SAFER}" for topic in topics)]).encode()
    report = imports.run(context, OPERATOR, data, "club.csv")
    assert [place.topic for place in report.placements] == topics[:2]
    assert list(reasons(report).values()) == [[4]]
    with pytest.raises(Refusal, match="English"):
        editing.add(context, MODERATOR, topics[2], "pro", SAFER)


def test_an_import_can_run_on_a_remote_worker(opened, context):
    gateway = opened(models=None)
    job = imports.prepare(gateway, MODERATOR, FILE, "club.csv")
    while not job.ready:
        assert own(gateway, MODERATOR) == []
        job.accept(json.loads(json.dumps(model_work.perform(context, MODERATOR, **json.loads(json.dumps(job.work))))))
    assert (job.done, job.commit().taken) == (job.total, 4)
    assert not gateway.models._loaded


def test_limits_are_refused_before_any_model_loads(opened):
    context = opened(models=None)
    with pytest.raises(Refusal, match="8 MB"):
        imports.run(context, MODERATOR, FILE + b"\n" * imports.MAX_DISCORD_BYTES, "club.csv")
    with pytest.raises(Refusal, match="50 MB"):
        imports.check_size(OPERATOR, 50 * 2**20 + 1)
    with pytest.raises(Refusal, match="No row.*a fragment"):
        imports.run(context, OPERATOR, b"topic,stance,text\nzoos,pro,no", "club.csv")
    with pytest.raises(Refusal, match="500"):
        editing.add(context, MODERATOR, "zoos", "pro", "long " * 101)
    assert not context.models._loaded
    assert own(context, OPERATOR) == []


def test_a_full_server_takes_none_of_a_file(context, monkeypatch):
    monkeypatch.setattr(staging, "MAX_SERVER_UNITS", 5)
    with pytest.raises(Refusal, match="can hold 5"):
        imports.run(context, MODERATOR, FILE, "club.csv")
    assert own(context, MODERATOR) == []


@pytest.mark.parametrize("name", ["pool.csv", "pool.tsv", "pool.jsonl"])
def test_export_then_import_loses_nothing(opened, context, name):
    imports.run(context, MODERATOR, FILE, "club.csv")
    named = f"topic,motion,stance,text\nhigh-street,Parking should be free,pro,{SHOPS}"
    imports.run(context, MODERATOR, named.encode(), "named.csv")
    data = exports.run(context, MODERATOR, name).data
    fresh = opened("fresh")
    assert imports.run(fresh, MODERATOR, data, name).skipped == []
    assert own(fresh, MODERATOR) == own(context, MODERATOR)
    assert pools.topics(fresh, SERVER) == pools.topics(context, SERVER)
    assert exports.run(fresh, MODERATOR, name).data == data
    assert imports.run(context, MODERATOR, data, name).taken == 0


def test_an_export_with_the_library_brings_only_the_imports_to_a_fresh_home(opened, context):
    imports.run(context, OPERATOR, FILE, "club.csv")
    data = exports.run(context, OPERATOR, everything=True).data
    assert {row["stance"] for row in csv.DictReader(io.StringIO(data.decode()))} == {"pro", "con"}
    fresh = opened("fresh")
    report = imports.run(fresh, OPERATOR, data, "pool.csv")
    assert (report.taken, list(reasons(report))) == (6, ["a duplicate"])
    assert exports.run(fresh, OPERATOR, everything=True).data == data


@pytest.mark.skipif(not DATA.exists(), reason="the public corpora are not on this machine")
@pytest.mark.parametrize(
    ("path", "source"),
    [("argkp/arguments_dev.csv", "ArgKP"), ("ibm-rank-30k/arg_quality_rank_30k.csv", "IBM-Rank-30k")],
)
def test_the_corpora_are_read_as_they_are(context, path, source):
    with (DATA / path).open(encoding="utf-8", newline="") as file:
        header, *rows = csv.reader(file)
    topic = header.index("topic")
    sample = io.StringIO()
    csv.writer(sample).writerows([header, *[row for row in rows if row[topic] == rows[0][topic]][:60]])
    report = imports.run(context, OPERATOR, sample.getvalue().encode(), "download.csv")
    assert 20 < report.taken < report.rows == 60
    assert {unit.source for unit in own(context, OPERATOR) if unit.role == "point"} == {source}


def test_removing_a_topics_last_unit_removes_the_topic_and_is_logged(context):
    added = editing.add(context, MODERATOR, LANES, "pro", SAFER, link="https://example.org/lanes")
    with pytest.raises(Refusal, match="already has"):
        editing.add(context, MODERATOR, LANES, "pro", SAFER.upper())
    with pytest.raises(Refusal, match="2 units match"):
        editing.remove(context, MODERATOR, "lanes")
    with pytest.raises(Refusal, match="None of"):
        editing.remove(context, MODERATOR, "%")
    assert editing.remove(context, MODERATOR, editing.reference(added.unit)).text == SAFER
    assert pools.topics(context, SERVER) == list(library.topics().values())
    with context.database.read() as connection:
        assert [change.user_id for change in choices.log(connection, SERVER, 5)] == [MODERATOR.user_id] * 2


def test_a_suggestion_enters_the_pool_only_when_its_own_server_approves(context):
    good = reviewing.suggest(context, MEMBER, LANES, "for", SAFER)
    bad = reviewing.suggest(context, MEMBER, LANES, "against", SHOPS)
    assert (reviewing.pending(context, MODERATOR), own(context, MODERATOR)) == ([good, bad], [])
    assert reviewing.pending(context, STRANGER) == []
    with pytest.raises(Refusal, match="reviewed or withdrawn"):
        reviewing.approve(context, STRANGER, good.id)
    reviewing.approve(context, MODERATOR, good.id)
    rejected = reviewing.reject(context, MODERATOR, bad.id)
    assert (rejected.status, rejected.reviewed_by) == ("rejected", MODERATOR.user_id)
    assert rejected.reviewed_at >= bad.suggested_at
    with pytest.raises(Refusal, match="reviewed or withdrawn"):
        reviewing.approve(context, MODERATOR, bad.id)
    assert texts(context, MODERATOR, LANES) == [f"{LANES}.", SAFER]


def test_suggestions_are_checked_and_limited(context):
    with pytest.raises(Refusal, match="attacks"):
        reviewing.suggest(context, MEMBER, LANES, "pro", "If you drive to work, kill yourself.")
    with pytest.raises(Refusal, match="web address"):
        reviewing.suggest(context, MEMBER, LANES, "pro", SAFER, link="page 4")
    with pytest.raises(Refusal, match="belong to a server"):
        reviewing.suggest(context, Caller(user_id=2), LANES, "pro", SAFER)
    for number in range(reviewing.MAX_PENDING_A_MEMBER):
        reviewing.suggest(context, MEMBER, LANES, "pro", f"Route {number} needs a lane.")
    with pytest.raises(Refusal, match="suggested already"):
        reviewing.suggest(context, MODERATOR, LANES, "pro", "route 1 needs a lane")
    with pytest.raises(Refusal, match="suggestions waiting"):
        reviewing.suggest(context, MEMBER, LANES, "pro", SAFER)


def test_erasure_reaches_an_approved_suggestion_even_after_it_expires(context):
    reviewing.approve(context, MODERATOR, reviewing.suggest(context, MEMBER, LANES, "pro", SAFER).id)
    reviewing.suggest(context, MEMBER, LANES, "con", SHOPS)
    editing.add(context, MODERATOR, "nuclear-energy", "pro", CHEAP)
    with context.database.write() as connection:
        assert len(json.loads(json.dumps(erasure.export_member(connection, MODERATOR.user_id)))["reviews"]) == 1
        erasure.expire(connection, now() + timedelta(days=1))
        held = erasure.export_member(connection, MEMBER.user_id)
        assert [row["text"] for row in held["suggestions"] + held["units"]] == [SHOPS, SAFER]
        for caller in (MEMBER, MODERATOR):
            erasure.erase_member(connection, caller.user_id)
            assert not any(erasure.export_member(connection, caller.user_id).values())
    assert [unit.text for unit in own(context, MODERATOR)] == [CHEAP]


def test_deleting_a_server_leaves_the_others(context):
    for caller in (MODERATOR, STRANGER):
        imports.run(context, caller, FILE, "club.csv")
        reviewing.suggest(context, caller, LANES, "pro", "Quiet streets are better places to live.")
    with context.database.write() as connection:
        erasure.delete_server(connection, SERVER)
    assert (own(context, MODERATOR), reviewing.pending(context, MODERATOR)) == ([], [])
    assert (len(own(context, STRANGER)), len(reviewing.pending(context, STRANGER))) == (6, 1)
