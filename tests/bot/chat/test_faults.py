import asyncio
import threading

import pytest

from bot.services.assist import use_cases

TEXT = "Nuclear power is far too expensive to build."
CASE = {"topic": "marijuana", "stance": "pro", "strategy": "logos"}


def replace_frames(monkeypatch, run):
    monkeypatch.setitem(use_cases.USE_CASES, "frames", use_cases.UseCase(use_cases.REQUESTS["frames"], run))


@pytest.fixture
def held(monkeypatch):
    """Holds up every /frames job until it is set."""
    release, real = threading.Event(), use_cases.USE_CASES["frames"].run
    replace_frames(monkeypatch, lambda *arguments: release.wait(60) and real(*arguments))
    yield release
    release.set()


async def until(club, result, words):
    async with asyncio.timeout(60):
        while words not in club.read(result):  # noqa: ASYNC110 (simcord has no event for an edit)
            await asyncio.sleep(0.01)


async def test_two_members_at_once_and_cheap_commands_meanwhile(club, held):
    first = club.send_now(club.ann, "frames", argument=TEXT)
    await until(club, club.send_now(club.mod, "help"), "Make your point")
    second = club.send_now(club.bob, "frames", argument="Weed should be legal because it brings in tax revenue.")
    await until(club, second, "number 1 in the queue")
    await until(club, club.send_now(club.mod, "settings"), "Boldness")
    assert first.acknowledged and not club.read(first)
    held.set()
    await club.env.settle()
    assert "nuclear-energy" in club.read(first) and "marijuana" in club.read(second)
    assert "queue" not in club.read(second)


async def test_a_member_who_floods_is_told_to_wait(club, held):
    results = [club.send_now(club.ann, "frames", argument=TEXT) for _ in range(5)]
    async with asyncio.timeout(60):
        while not any("busy, try again in about" in club.read(result) for result in results):  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    held.set()
    await club.env.settle()
    assert sum("Frames used" in club.read(result) for result in results) == 4


@pytest.mark.parametrize(
    ("error", "words"),
    [(KeyError(TEXT), "Something went wrong"), (RuntimeError("CUDA out of memory"), "out of memory")],
)
async def test_a_failing_model_is_survived_and_logs_no_text(club, monkeypatch, caplog, expect_faults, error, words):
    def fail(*_):
        raise error

    with monkeypatch.context() as patch:
        replace_frames(patch, fail)
        assert words in await club.says(club.ann, "frames", argument=TEXT)
    assert caplog.text and "expensive" not in caplog.text
    assert "Frames used" in await club.says(club.ann, "frames", argument=TEXT)


@pytest.mark.parametrize(("status", "code"), [(401, 50027), (404, 10015)])
async def test_a_result_whose_token_expired_is_in_history(club, status, code):
    club.env.inject_error("PATCH", "/webhooks/*", status=status, code=code)
    await club.slash(club.ann, "argue", **CASE)
    assert "1. /argue" in await club.says(club.ann, "history")


async def test_a_post_that_discord_drops_can_be_made_again(club):
    case = await club.slash(club.ann, "argue", **CASE)
    club.env.inject_error("POST", "/webhooks/*", status=503)
    assert "Try again" in club.read(await club.press(club.ann, case, "Post"))
    await club.press(club.ann, case, "Post")
    reopened = await club.press(club.ann, await club.slash(club.ann, "history"), "Open 1")
    assert len(club.public()) == 1 and "Posted" in club.buttons(reopened)
