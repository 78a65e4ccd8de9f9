"""What a member sees while a job runs, and an exit that does not wait for one."""

import asyncio

from scripts.loopback.bot import bot_process
from scripts.loopback.payloads import Member

ANN, BOB = Member(100, 1000), Member(100, 1001)
# The first /argue is real. Every later one reports its progress, and then never ends.
STUCK = """
import itertools, threading
from bot.services.assist.use_cases import USE_CASES, UseCase
from engine import progress, ticket

real, calls = USE_CASES["argue"], itertools.count()
def run(*arguments):
    if next(calls):
        ticket.step_aside()
        progress.report("Drafting: 1 of 4 points.")
        threading.Event().wait()
    return real.run(*arguments)
USE_CASES["argue"] = UseCase(real.request, run)
"""


async def test_progress_is_shown_its_member_can_cancel_and_sigterm_does_not_wait(fake, ready_home, ask, answer):
    settings = {"queue__warm": "false", "models__profile": "small", "queue__drain": "0"}
    async with bot_process(fake, ready_home, STUCK, **settings) as bot, asyncio.timeout(120):
        case = await ask(ANN)
        await answer(case)
        again = await fake.press(case, "Another")
        await again.queued.wait()
        assert again.notices == ["Drafting: 1 of 4 points."]
        assert "nothing to cancel" in await answer(await fake.cancel(again, BOB))
        await fake.cancel(again, ANN)
        assert "Cancelled." in await answer(again)
        while len(again.answers) < 2:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        assert case.buttons["Another"] in str(again.answers[1]["components"]) and not again.answers[1]["content"]
        bot.process.terminate()
        assert await bot.process.wait() == 0
