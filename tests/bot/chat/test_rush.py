import asyncio
from contextlib import ExitStack

import pytest

from bot.chat import rush


@pytest.mark.parametrize("discord_answers", [True, False])
async def test_other_work_waits_while_acknowledgements_pile_up_but_not_for_ever(monkeypatch, discord_answers):
    monkeypatch.setattr(rush, "LONGEST", 60 if discord_answers else 0.01)
    paused = []
    crowd = rush.Rush(paused.append)
    with ExitStack() as under_way:
        for _ in range(rush.BEGINS_AT):
            await crowd.over()
            under_way.enter_context(crowd.acknowledging())
        waiting = asyncio.gather(crowd.over(), crowd.over())
        await asyncio.sleep(0)
        assert paused == [True] and not waiting.done()
        if discord_answers:
            under_way.close()
        await asyncio.wait_for(waiting, 30)
    assert paused == [True, False]
