"""What a club stored with either release opens whole, and the buttons under its old results still work."""

import csv
import gzip
import io
import json
import os
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import get_type_hints

import discord
import numpy as np
import pytest

from bot.chat import controls
from bot.chat.render import unescape
from bot.config import load_settings
from bot.services.assist import use_cases
from engine.pool.vectors import unpack
from storage.database import Database

RELEASES = Path(os.environ.get("ROSTRUM_TEST_RELEASES", Path(__file__).parents[4] / "shared" / "releases"))
FIRST, SECOND = "8494b0a", "e077697"  # schemas 0002 and 0007
GUILD, CHANNEL, ANN, BOB, MOD = (1456074443980800000 + last for last in (17, 20, 22, 23, 24))
REFRAME, CASE, REBUTTAL = 1, 2, 3  # the first release's sessions

pytestmark = pytest.mark.skipif(not RELEASES.exists(), reason=f"The releases' databases are not in {RELEASES}")


def unpacked(folder, release=FIRST):
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / "release.db"
    path.write_bytes(gzip.decompress((RELEASES / f"{release}.db.gz").read_bytes()))
    return path


def rows(path, query):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute(query).fetchall()


def adopt(path, ids):
    """Give the stored rows the simulated server's ids, and today's date so that none has expired."""
    with closing(sqlite3.connect(path)) as connection, connection:
        for (table,) in connection.execute("select name from sqlite_master where type = 'table'").fetchall():
            for _, column, *_ in connection.execute(f"pragma table_info({table})").fetchall():
                if column.endswith("_at"):
                    connection.execute(f"update {table} set {column} = datetime('now') where {column} is not null")
                elif column.endswith(("_id", "_by")) or column == "owner":
                    cases = " ".join(f"when {old} then {new}" for old, new in ids.items())
                    connection.execute(f"update {table} set {column} = case {column} {cases} else {column} end")
        if rows(path, "select 1 from sqlite_master where name = 'briefs'"):
            for old, new in ids.items():
                connection.execute(f"update briefs set place = 'server {new}' where place = 'server {old}'")


@pytest.fixture
async def upgraded(club, home, tmp_path, monkeypatch):
    path = unpacked(tmp_path / "old")
    adopt(path, {GUILD: club.guild.id, CHANNEL: club.channel.id, ANN: club.ann.id, BOB: club.bob.id, MOD: club.mod.id})
    return await started_on(club, path, FIRST, home, monkeypatch)


@pytest.fixture
async def second(club, home, tmp_path, monkeypatch):
    """The second release's club. `club.members` are by their stored ids, and `club.rooms` hold its two debates."""
    path = unpacked(tmp_path / "old", SECOND)
    others = [club.guild.add_member(club.env.create_user(name)) for name in ("cat", "dan", "eve", "fay")]
    club.rooms = [club.guild.create_text_channel(name) for name in ("first", "second")]
    [(guild, channel, first)] = rows(path, "select guild_id, channel_id, user_id from sessions where id = 1")
    ids = {first + place: member.id for place, member in enumerate([club.mod, club.ann, club.bob, *others])}
    ids |= {
        old: room.id
        for (old,), room in zip(rows(path, "select channel_id from debates order by id"), club.rooms, strict=True)
    }
    adopt(path, ids | {guild: club.guild.id, channel: club.channel.id})
    club.members = {member.id: member for member in (club.mod, club.ann, club.bob, *others)}
    return await started_on(club, path, SECOND, home, monkeypatch)


async def started_on(club, path, release, home, monkeypatch):
    """The club, just after its operator has started today's bot on a release's files."""
    club.texts = {key: json.loads(result)["text"] for key, result in rows(path, "select id, result from sessions")}
    (home / "config.toml").write_bytes((RELEASES / f"{release}.config.toml").read_bytes())
    monkeypatch.setenv("ROSTRUM_DATABASE__URL", f"sqlite:///{path}")
    monkeypatch.setenv("ROSTRUM_QUEUE__WARM", "false")
    await club.restart()
    return club


async def press_old(club, session, button, member=None):
    """Press a button with the id that the release gave it. Gives the answer and the words that it led to."""
    name, *rest = button.split(":")
    view = discord.ui.View()
    view.add_item(discord.ui.Button(label="Old", custom_id=":".join(["r", name, str(session), *rest])))
    view.stop()
    sent = await club.env.bot.get_channel(club.channel.id).send("An old result", view=view)
    answer = await (member or (club.bob if session == REBUTTAL else club.ann)).click(sent, label="Old")
    [message] = [message for message in club.channel.history() if message.id == sent.id]
    return answer, message


def shown(club, answer, message):
    return unescape(f"{club.read(answer)}\n{club.read(message)}".replace("**", ""))


@pytest.mark.parametrize("release", [FIRST, SECOND])
def test_the_config_opens_with_its_values(home, monkeypatch, release):
    monkeypatch.delenv("ROSTRUM_MODELS__PROFILE")
    home.mkdir()
    (home / "config.toml").write_bytes((RELEASES / f"{release}.config.toml").read_bytes())
    settings = load_settings()
    assert (settings.models.profile, settings.paper.beams, settings.queue.per_member) == ("default", 20, 3)


def test_stored_vectors_are_what_the_encoder_gives_today(models, tmp_path):
    texts, stored = zip(
        *rows(unpacked(tmp_path), "select text, vector from pool_units where vector not null"), strict=True
    )
    assert len(texts) > 100
    np.testing.assert_allclose(models.encoder.embed(texts), unpack(stored), atol=1e-3)


async def test_everything_is_found(upgraded):
    club = upgraded
    history = await club.slash(club.ann, "history")
    opened = [club.read(await club.press(club.ann, history, f"Open {number}")) for number in (1, 2)]
    assert all(club.texts[key][:80] in unescape("\n".join(opened).replace("**", "")) for key in (REFRAME, CASE))

    assert "Where boats can tie up" in await club.says(club.mod, "frameset show", frameset="harbour")
    assert 'no frame "law"' in await club.says(
        club.ann, "argue", topic="ban-zoos", stance="pro", strategy="logos", frame="law"
    )
    assert "bold" in await club.says(club.mod, "settings")
    assert "Dredging stirs up old pollution" in await club.says(club.mod, "pool review")

    export = (await club.slash(club.mod, "pool export")).response.attachments[0]
    units = list(csv.DictReader(io.StringIO((await export.read()).decode("utf-8-sig"))))
    assert any(unit["text"].startswith("Deeper water would let the fishing fleet") for unit in units)
    case = await club.says(club.ann, "argue", topic="We should keep bees on rooftops", stance="pro", strategy="logos")
    assert "ooftop hives pollinate" in case

    record = (await club.slash(club.ann, "debate export")).response.attachments
    said = b"".join([await file.read() for file in record])
    assert b"cages make animals ill" in said and b"they fund conservation" in said

    assert "boldness" in await club.says(club.mod, "frameset undo")


@pytest.mark.parametrize(
    ("session", "readings", "requests"),
    [
        (REFRAME, {"why": "on frame"}, ["another", "opposite", "onward:reframe", "onward:rebut"]),
        (CASE, {"sources": "model-written"}, ["another", "opposite", "onward:rebut"]),
        (REBUTTAL, {}, ["another", "opposite", "onward:reframe"]),
    ],
)
async def test_an_old_results_buttons_work(upgraded, session, readings, requests):
    club, path = upgraded, upgraded.env.bot.context.database.path
    member, text = club.bob if session == REBUTTAL else club.ann, club.texts[session][:80]
    for button, expected in {"open": text, **readings}.items():
        assert expected in shown(club, *await press_old(club, session, button)), button

    for button in requests:
        before = rows(path, "select count(*) from sessions where result is not null")
        words = shown(club, *await press_old(club, session, button))
        assert rows(path, "select count(*) from sessions where result is not null") > before, (button, words)

    await press_old(club, session, "post")
    assert any(text in unescape(club.read(post)) and "Assisted by" in club.read(post) for post in club.public())

    form, _ = await press_old(club, session, "edit")
    assert text in json.dumps(form.modal, ensure_ascii=False)
    assert "In my own words" in club.read(await member.submit_modal(form, {"text": "In my own words, no."}))
    assert text in shown(club, *await press_old(club, session, "back"))


async def test_an_old_rebuttal_can_be_practised_on(upgraded):
    form, _ = await press_old(upgraded, REBUTTAL, "spar")
    answer = await upgraded.bob.submit_modal(form, {"text": "Zoos teach children to care about wild animals."})
    assert "Sum up" in upgraded.buttons(answer)


async def test_a_released_debate_gets_a_flow_and_its_buttons_work(upgraded):
    club = upgraded
    await club.env.bot.worker.rest()
    for command in ("debate map", "debate flow"):
        await club.slash(club.bob, command)
        assert club.public()[-1].attachments
    assert "Against: 1 point" in club.read(club.public()[-1])
    assert "Zoos should close" in shown(club, *await press_old(club, 1, "recast"))
    assert "Against (con)" in shown(club, *await press_old(club, 1, "point:con"))
    assert "Only the member" in shown(club, *await press_old(club, 2, "withdraw"))
    assert "taken that speech out" in shown(club, *await press_old(club, 1, "withdraw"))


@pytest.mark.parametrize("release", [FIRST, SECOND])
def test_no_row_is_lost_and_every_session_has_todays_shape(tmp_path, release):
    path = unpacked(tmp_path, release)
    tables = [name for (name,) in rows(path, "select name from sqlite_master where type = 'table'")]
    before = {table: rows(path, f"select count(*) from {table}") for table in tables}
    Database(f"sqlite:///{path}").close()
    assert {table: rows(path, f"select count(*) from {table}") for table in tables} == before
    for command, request, result in rows(path, "select command, request, result from sessions"):
        use_case = use_cases.USE_CASES[command]
        use_case.request.model_validate_json(request)
        get_type_hints(use_case.run)["return"].model_validate_json(result)


def test_every_released_button_still_has_its_action():
    released = """answer-point approve another back ballot brief-edit brief-export brief-keep brief-remove brief-review
    brief-skip cancel deliver draw edit edited end erase erase? export feedback flow frame+ frame= import-accept
    import-answer import-ask import-correct import-discard import-file import-fix import-page import-paste join keep
    leave link link-from links links-page motion-format motion-given motion-post motion-start next onward open opposite
    pause pick point post recast reframe-point reject report resume side skip sources spar sparred speak speech spoken
    sum vote why withdraw"""
    assert set(released.split()) <= controls.ACTIONS.keys()


@pytest.mark.parametrize("kept_as", ["earlier", "summary"])
async def test_a_match_that_was_kept_in_a_rebuttal_goes_on(club, home, tmp_path, monkeypatch, kept_as):
    path = unpacked(tmp_path / "old")
    adopt(path, {GUILD: club.guild.id, BOB: club.bob.id})
    state = json.dumps({kept_as: [{"text": "Cages are small.", "answered": True}]})
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("update sessions set state = ? where id = ?", (state, REBUTTAL))
    await started_on(club, path, FIRST, home, monkeypatch)
    assert club.texts[REBUTTAL] in shown(club, *await press_old(club, REBUTTAL, "open"))
    assert "Cages are small." in shown(club, *await press_old(club, REBUTTAL, "sum"))
    await press_old(club, REBUTTAL, "another")
    form, _ = await press_old(club, REBUTTAL, "spar")
    await club.bob.submit_modal(form, {"text": "Zoos teach children to care about wild animals."})
    # Each of the three buttons makes a move of the match.
    assert rows(path, "select command from sessions where parent_id = 3") == [("practice",)] * 3


async def test_an_old_suggestion_is_erased_from_the_old_sessions_that_quote_it(club, home, tmp_path, monkeypatch):
    path = unpacked(tmp_path / "old")
    adopt(path, {GUILD: club.guild.id, ANN: club.ann.id, BOB: club.bob.id})
    [(result,)] = rows(path, f"select result from sessions where id = {CASE}")
    quoted = json.loads(result)["units"][1]["text"]
    with closing(sqlite3.connect(path)) as connection, connection:
        its_row = (quoted, club.mod.id, "Deeper water%")
        connection.execute("update pool_units set text = ?, author_id = ? where text like ?", its_row)
        connection.execute(f"update sessions set parent_id = {CASE} where id = {REBUTTAL}")
    await started_on(club, path, FIRST, home, monkeypatch)
    asked = await club.press(club.mod, await club.slash(club.mod, "privacy"), "Erase")
    await club.press(club.mod, asked, "Erase everything")
    assert rows(path, "select id from sessions") == [(REFRAME,)]


async def test_the_second_releases_sessions_open_and_their_buttons_work(second):
    club, path = second, second.env.bot.context.database.path
    stored = rows(path, "select id, user_id from sessions where user_id is not null")
    owners = {key: club.members[user_id] for key, user_id in stored}
    assert len(owners) == 24

    async def pressed(key, button):
        return " ".join(shown(club, *await press_old(club, key, button, owners[key])).split())

    for key in owners:
        first_words = club.texts[key].removeprefix("For: ").split()[:3]
        assert " ".join(first_words) in await pressed(key, "open"), key
    for key, button, expected in [
        (1, "sources", "model-drafted"),
        (4, "why", "no new n"),
        (6, "pick:1", "Phones should be banned"),
        (16, "sum", "Compulsory voting adds stress"),
        (19, "back", "Well designed rent control"),
        (3, "post", "already posted"),
    ]:
        assert expected in await pressed(key, button), button
    for key, button in [(8, "another"), (8, "opposite"), (4, "onward:rebut"), (12, "another")]:
        words = await pressed(key, button)
        assert rows(
            path, f"select 1 from sessions where parent_id = {key} and id = (select max(id) from sessions) and id > 29"
        ), words
    await pressed(1, "post")
    assert "manufacturing" in club.read(club.public()[-1]) and "Assisted by" in club.read(club.public()[-1])
    for suffix in ("md", "docx", "txt", "argdown"):
        answer, _ = await press_old(club, 2, f"brief-export:{suffix}", owners[2])
        assert answer.response.attachments[0].filename == f"brief.{suffix}"
    form, _ = await press_old(club, 14, "spar", owners[14])
    await owners[14].submit_modal(form, {"text": "Turnout rises among the poor, because everyone has to vote."})
    assert rows(path, "select command from sessions where parent_id = 14 and id > 29") == [("practice",)]


async def test_the_second_releases_briefs_rounds_imports_and_lists_are_found(second):
    club, path = second, second.env.bot.context.database.path
    [(brief,)] = rows(path, "select result ->> 'brief' from sessions where id = 2")
    assert "Drafted point 1 of" in shown(club, *await press_old(club, brief, "brief-review", club.mod))
    assert "Who is worst off" in await club.says(club.mod, "frameset show", frameset="union-lenses")
    assert b"Gustin 15" in await (await club.slash(club.mod, "pool export")).response.attachments[0].read()

    files = (await club.ann.slash(club.rooms[0], "debate export")).response.attachments
    ended = json.loads(await files[1].read())
    assert (len(ended["points"]), len(ended["flow"]), list(ended["votes"].values())) == (4, 23, [0, 1])
    assert sum(len(point["answers"] + point["concedes"]) for point in ended["flow"]) == 12
    for key, button, member, expected in [
        (1, "feedback", club.ann, "Your feedback"),
        (1, "flow:0", club.bob, "The flow"),
        (1, "links", club.bob, "Correct a link"),
        (1, "speech", club.ann, "Thank you chair"),
        (2, "join:1", club.ann, "You have joined"),
        (2, "ballot", club.bob, "Who came 1st?"),
        ("#3", "motion-format", club.bob, "Pope Francis"),
    ]:
        assert expected in shown(club, *await press_old(club, key, button, member)), button
    assert "Leader of the Opposition" in shown(club, *await press_old(club, 2, "next:1", club.mod))
    assert "has ended" in shown(club, *await press_old(club, 2, "end", club.mod))
    assert len((await (await club.slash(club.mod, "motions clear")).response.attachments[0].read()).splitlines()) == 237


def test_what_a_members_slide_put_into_anothers_old_session_is_known_to_be_theirs(tmp_path):
    path = unpacked(tmp_path, SECOND)
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("update briefs set slide = 'My neighbour is ill.'")
        connection.execute("update sessions set user_id = 5 where id = 1")
    Database(f"sqlite:///{path}").close()
    giver = rows(path, "select user_id from sessions where id = 2")
    assert rows(path, "select user_id from session_authors where session_id = 1") == giver
