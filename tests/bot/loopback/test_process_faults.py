"""Crowds, signals and a full disk, with the bot in a process of its own."""

import asyncio
import signal
import sqlite3
from contextlib import closing

import psutil
import pytest

from scripts.loopback.bot import bot_process
from scripts.loopback.payloads import Member

ANN = Member(100, 1000)
CASE = "Logos case"
# Dies inside the transaction of the second session, after part of it has spilled from SQLite's cache into the journal.
DIES_WRITING = """
import os, signal
from storage import sessions

add = sessions.add
def add_and_die(connection, **values):
    number = add(connection, **values)
    if number == 2:
        sessions.set_state(connection, number, {"spill": "x" * 5_000_000})
        os.kill(os.getpid(), signal.SIGKILL)
    return number
sessions.add = add_and_die
"""
# Holds up every /argue job until SIGUSR1, or until the worker begins to drain.
HELD = """
import signal, threading
from bot.services.assist.use_cases import USE_CASES, UseCase
from bot.worker import dispatcher as worker

released, real, drain = threading.Event(), USE_CASES["argue"], worker.Worker.drain
USE_CASES["argue"] = UseCase(real.request, lambda *arguments: released.wait() and real.run(*arguments))
worker.Worker.drain = lambda self: released.set() or drain(self)
signal.signal(signal.SIGUSR1, lambda *_: released.set())
"""


@pytest.fixture
def start(fake, ready_home):
    return lambda prelude="", **settings: bot_process(
        fake, ready_home, prelude, queue__warm="false", models__profile="small", **settings
    )


def stored(home):
    with closing(sqlite3.connect(home / "rostrum.db")) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return database.execute("SELECT count(*) FROM sessions").fetchone()[0]


async def test_everyone_in_a_crowd_is_answered_and_a_flood_starves_nobody(start, fake, ask, answer, home):
    members = [Member(101 + number % 9, 2000 + number) for number in range(49)]
    async with start(HELD) as bot, asyncio.timeout(120):
        flood = [await ask(ANN) for _ in range(102)]
        await asyncio.wait([asyncio.create_task(one.answer()) for one in flood], return_when=asyncio.FIRST_COMPLETED)
        others = [await ask(member) for member in members]
        cheap = [await fake.slash(member, "help") for member in members]
        await asyncio.gather(*map(answer, cheap), *(one.queued.wait() for one in others))
        bot.process.send_signal(signal.SIGUSR1)
        await asyncio.gather(*map(answer, [*flood, *others]))
    assert {one.outcome for one in flood} == {"result", "busy"}
    assert {one.outcome for one in [*others, *cheap]} == {"result"}
    assert stored(home) == sum(one.outcome == "result" for one in [*flood, *others])


async def test_sigkill_during_a_write_loses_only_that_request(start, fake, ask, answer, home):
    async with start(DIES_WRITING) as bot:
        case = await ask(ANN)
        await answer(case)
        await ask(ANN)
        assert await bot.process.wait() == -signal.SIGKILL
    async with start():
        assert CASE in await answer(await fake.press(case, "Another"))
        history = await answer(await fake.slash(ANN, "history"))
    assert "2. /argue" in history and stored(home) == 2


@pytest.mark.parametrize(("drain", "outcome"), [("60", "result"), ("0", "restarting")])
async def test_sigterm_finishes_or_answers_what_waits(start, ask, drain, outcome):
    async with start(HELD, queue__drain=drain) as bot:
        exchanges = [await ask(Member(100, user)) for user in range(1000, 1010)]
        async with asyncio.timeout(60):
            while sum(bool(one.notices) for one in exchanges) < 9:  # noqa: ASYNC110 (any nine of ten events)
                await asyncio.sleep(0.01)
            bot.process.terminate()
            assert await bot.process.wait() == 0
    outcomes = [one.outcome for one in exchanges]
    assert set(outcomes) <= {"result", "restarting"} and outcomes.count(outcome) >= 5


@pytest.mark.skipif(not hasattr(psutil, "RLIMIT_FSIZE"), reason="This system cannot limit another process's files")
async def test_a_disk_that_takes_no_more_is_explained_and_outlived(start, fake, ask, answer, home):
    async with start() as bot:
        await answer(await ask(ANN))
        process = psutil.Process(bot.process.pid)
        limits = process.rlimit(psutil.RLIMIT_FSIZE)
        process.rlimit(psutil.RLIMIT_FSIZE, (0, limits[1]))
        assert "nothing was changed" in await answer(await ask(ANN))
        assert "1. /argue" in await answer(await fake.slash(ANN, "history"))
        process.rlimit(psutil.RLIMIT_FSIZE, limits)
        assert CASE in await answer(await ask(ANN))
    assert stored(home) == 2
