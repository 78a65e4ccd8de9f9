"""What Discord and the network can do to the real client."""

import asyncio
import logging
import threading
from dataclasses import replace

import pytest

from bot.services.assist import argue
from bot.services.assist.use_cases import USE_CASES
from scripts.loopback.fake import CALLBACK, COMMANDS, EDIT, FOLLOW_UP, HANG_UP
from scripts.loopback.payloads import Member

ANN, BOB = Member(100, 1000), Member(100, 1001)
CASE = "Logos case"


@pytest.fixture(autouse=True)
def no_fault_is_logged(caplog):
    yield
    assert [record.getMessage() for record in caplog.get_records("call") if record.levelno >= logging.ERROR] == []


@pytest.fixture
async def held(bot, monkeypatch):
    """Holds up every /argue job. Gives the event that says one has begun, and the one that lets it go."""
    begun, release, real, loop = asyncio.Event(), threading.Event(), argue.run, asyncio.get_running_loop()

    def run(*arguments):
        loop.call_soon_threadsafe(begun.set)
        release.wait(60)
        return real(*arguments)

    monkeypatch.setitem(USE_CASES, "argue", replace(USE_CASES["argue"], run=run))
    yield begun, release
    release.set()


@pytest.mark.parametrize(("status", "times"), [(429, 3), (503, 1)])
async def test_an_answer_outlasts_refusals_at_every_step(bot, fake, ask, answer, status, times):
    failures = [fake.fail(route, status, times=times) for route in (CALLBACK, EDIT, FOLLOW_UP)]
    case = await ask(ANN)
    assert CASE in await answer(case)
    assert "user1000" in await answer(await fake.press(case, "Post"))
    assert all(failure.spent.is_set() for failure in failures)


@pytest.mark.parametrize("status", [502, HANG_UP])
async def test_an_acknowledgement_whose_receipt_is_lost_still_counts(bot, fake, ask, answer, status):
    fake.fail(CALLBACK, status, applied=True)
    assert CASE in await answer(await ask(ANN))


@pytest.mark.parametrize("route", [CALLBACK, EDIT])
async def test_a_dropped_connection_is_tried_again(bot, fake, ask, answer, route):
    fake.fail(route, HANG_UP)
    assert CASE in await answer(await ask(ANN))


async def test_an_answer_that_discord_never_takes_is_in_history(bot, fake, ask, answer):
    fake.fail(EDIT, 429, times=5)  # as often as discord.py tries
    assert "look in /history" in await answer(await ask(ANN))
    assert "1. /argue" in await answer(await fake.slash(ANN, "history"))


async def test_a_lost_queue_notice_does_not_cost_the_job(bot, fake, ask, answer, held):
    begun, release = held
    await ask(ANN)
    await begun.wait()
    failure = fake.fail(EDIT, HANG_UP)
    waiting = await ask(BOB)
    await failure.spent.wait()
    release.set()
    assert CASE in await answer(waiting)


@pytest.mark.parametrize(("status", "code"), [(401, 50027), (404, 10015)])
async def test_an_expired_token_is_tried_once_and_the_result_kept(bot, fake, ask, answer, status, code):
    failure = fake.fail(EDIT, status, code)
    expired = await ask(ANN)
    await failure.spent.wait()
    assert "1. /argue" in await answer(await fake.slash(ANN, "history"))
    assert expired.outcome == "unanswered"


async def test_an_interaction_that_died_unacknowledged_costs_no_work(bot, fake, ask, answer):
    failure = fake.fail(CALLBACK, 404, 10062)
    await ask(ANN)
    await failure.spent.wait()
    assert "no results" in await answer(await fake.slash(ANN, "history"))


async def test_a_resumed_gateway_loses_neither_running_work_nor_what_came_meanwhile(bot, fake, ask, answer, held):
    begun, release = held
    running = await ask(ANN)
    await begun.wait()
    await fake.gateway.interrupt()
    missed = await ask(BOB)
    await asyncio.wait_for(missed.queued.wait(), 60)
    release.set()
    assert CASE in await answer(running) and CASE in await answer(missed)
    assert (fake.gateway.logins, fake.gateway.resumes) == (1, 1)


async def test_a_fresh_login_keeps_the_buttons_and_does_not_sync_again(bot, fake, ask, answer):
    case = await ask(ANN)
    await answer(case)
    await fake.gateway.interrupt(resumable=False)
    await asyncio.wait_for(fake.gateway.connected.wait(), 60)
    assert CASE in await answer(await fake.press(case, "Another"))
    assert fake.gateway.logins == 2 and [route for _, route, _ in fake.bodies].count(COMMANDS) == 1
