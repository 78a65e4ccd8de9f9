import json
import logging
from datetime import timedelta

from sqlalchemy import func, select, update

from storage import schema

SECRET = "We should not use nuclear power because my marmalade factory cannot afford the costs."


def age(club, column, days):
    with club.env.bot.context.database.write() as connection:
        aged = update(column.table).where(column.is_not(None))
        connection.execute(aged.values({column: schema.now() - timedelta(days=days)}))


def rows(club, table):
    with club.env.bot.context.database.read() as connection:
        return connection.scalar(select(func.count()).select_from(table))


async def test_erasure_reaches_debates_other_members_sessions_and_the_file(club, caplog):
    caplog.set_level(logging.DEBUG, "bot")
    await club.slash(club.bob, "debate start", motion="nuclear-energy")
    await club.slash(club.ann, "debate add", argument=SECRET, side="con")
    own = await club.slash(club.ann, "frames", argument=SECRET)
    borrowed = await club.bob.context_menu(club.channel, "Show frames", await club.ann.send(club.channel, SECRET))
    await club.press(club.bob, borrowed, "Rebut")
    kept = await club.slash(club.bob, "argue", topic="marijuana", stance="pro", strategy="logos")

    overview = await club.slash(club.ann, "privacy")
    exported = await (await club.press(club.ann, overview, "Export")).response.attachments[0].read()
    data = json.loads(exported)
    assert data["sessions"][0]["request"]["text"] == data["debate_points"][0]["text"] == SECRET
    assert [row["text"] for row in data["quoted_by_others"]] == [SECRET] and str(club.bob.id).encode() not in exported
    await club.press(club.ann, overview, "Erase")
    assert b"marmalade" in club.stored_bytes()
    await club.press(club.ann, overview, "Erase everything")

    assert b"marmalade" not in club.stored_bytes() and "marmalade" not in caplog.text
    assert "Nothing." in await club.says(club.ann, "privacy")
    assert "expired or was erased" in club.read(await club.press(club.ann, own, "Rebut"))
    assert "expired or was erased" in club.read(await club.press(club.bob, borrowed, "Rebut"))
    assert "model-written" in club.read(await club.press(club.bob, kept, "Sources"))


async def test_sessions_and_debates_expire(club):
    await club.slash(club.bob, "debate start", motion="nuclear-energy")
    await club.slash(club.ann, "debate add", argument=SECRET, side="con")
    marked = await club.slash(club.ann, "frames", argument=SECRET)
    age(club, schema.sessions.c.created_at, 29)
    assert "marmalade" in await club.says(club.ann, "history")
    age(club, schema.sessions.c.created_at, 31)
    age(club, schema.debates.c.active_at, 31)
    assert "expired" in club.read(await club.press(club.ann, marked, "Rebut"))
    await club.env.advance_time(3601)
    assert b"marmalade" not in club.stored_bytes()


async def test_a_servers_data_goes_a_week_after_the_bot_is_removed(club):
    other = club.env.create_guild("Other")
    await club.moderator_of(other).slash(other.create_text_channel("lobby"), "settings", boldness="bold")
    await club.slash(club.mod, "frameset create", name="marmalade", copy="general")
    await club.slash(club.ann, "pool suggest", topic="nuclear-energy", stance="con", text=SECRET)
    await club.slash(club.ann, "frames", argument=SECRET)
    club.env.backend.remove_guild(club.guild.id)
    await club.env.settle()
    age(club, schema.servers.c.removed_at, 6)
    await club.restart()
    assert rows(club, schema.sessions) == 1
    age(club, schema.servers.c.removed_at, 8)
    await club.restart()
    assert b"marmalade" not in club.stored_bytes()
    assert rows(club, schema.choices) == rows(club, schema.servers) == 1
