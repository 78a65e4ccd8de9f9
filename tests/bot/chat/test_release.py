"""What a club stored with the last release opens whole, and the buttons under its old results still work."""

import csv
import gzip
import io
import json
import os
import sqlite3
from contextlib import closing
from pathlib import Path

import discord
import numpy as np
import pytest

from bot.chat.render import unescape
from bot.config import load_settings
from engine.pool.vectors import unpack

RELEASES = Path(os.environ.get("ROSTRUM_TEST_RELEASES", Path(__file__).parents[4] / "shared" / "releases"))
DATABASE, CONFIG = RELEASES / "8494b0a.db.gz", RELEASES / "8494b0a.config.toml"
GUILD, CHANNEL, ANN, BOB, MOD = (1456074443980800000 + last for last in (17, 20, 22, 23, 24))
REFRAME, CASE, REBUTTAL = 1, 2, 3  # the stored sessions

pytestmark = pytest.mark.skipif(not DATABASE.exists(), reason=f"The release's database is not in {RELEASES}")


def unpacked(folder):
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / "release.db"
    path.write_bytes(gzip.decompress(DATABASE.read_bytes()))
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


@pytest.fixture
async def upgraded(club, home, tmp_path, monkeypatch):
    """The club, just after its operator has started today's bot on the release's files."""
    path = unpacked(tmp_path / "old")
    adopt(path, {GUILD: club.guild.id, CHANNEL: club.channel.id, ANN: club.ann.id, BOB: club.bob.id, MOD: club.mod.id})
    club.texts = {key: json.loads(result)["text"] for key, result in rows(path, "select id, result from sessions")}
    (home / "config.toml").write_bytes(CONFIG.read_bytes())
    monkeypatch.setenv("ROSTRUM_DATABASE__URL", f"sqlite:///{path}")
    monkeypatch.setenv("ROSTRUM_QUEUE__WARM", "false")
    await club.restart()
    return club


async def press_old(club, session, button):
    """Press a button with the id that the release gave it. Gives the answer and the words that it led to."""
    name, *rest = button.split(":")
    view = discord.ui.View()
    view.add_item(discord.ui.Button(label="Old", custom_id=":".join(["r", name, str(session), *rest])))
    view.stop()
    sent = await club.env.bot.get_channel(club.channel.id).send("An old result", view=view)
    answer = await (club.bob if session == REBUTTAL else club.ann).click(sent, label="Old")
    [message] = [message for message in club.channel.history() if message.id == sent.id]
    return answer, message


def shown(club, answer, message):
    return unescape(f"{club.read(answer)}\n{club.read(message)}".replace("**", ""))


def test_the_config_opens_with_its_values(home, monkeypatch):
    monkeypatch.delenv("ROSTRUM_MODELS__PROFILE")
    home.mkdir()
    (home / "config.toml").write_bytes(CONFIG.read_bytes())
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
