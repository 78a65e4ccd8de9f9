import asyncio
import json
import threading

import pytest

from bot.config import QueueSettings
from bot.services.messages import Caller
from bot.worker.dispatcher import Busy, Worker
from bot.worker.fair_queue import FairQueue
from bot.worker.jobs import JOBS, for_request
from engine.errors import Refusal


class HeldRunner:
    slots = 1

    def __init__(self):
        self.release, self.ran = threading.Event(), []

    def run(self, name, message, link):
        self.release.wait(60)
        self.ran.append(json.loads(json.dumps(message))["arguments"]["tag"])
        return {"ok": True, "result": 1}


@pytest.fixture
def runner():
    held = HeldRunner()
    yield held
    held.release.set()


async def start(worker, tag, name="reframe", server=1, member=1, **options):
    task = asyncio.create_task(
        worker.submit(JOBS[name], Caller(user_id=member, guild_id=server), {"tag": tag}, **options)
    )
    await asyncio.sleep(0)
    return task


def test_servers_take_turns_and_so_do_their_members():
    queue = FairQueue(QueueSettings())
    for item in ("Aa1", "Aa2", "Aa3", "Ab1", "Bc1", "Bc2"):
        assert queue.add(item[0], item[1], item) is None
    order = queue.in_order()
    assert order == ["Aa1", "Bc1", "Ab1", "Bc2", "Aa2", "Aa3"] == [queue.pop() for _ in order]


def test_a_full_queue_makes_room_for_a_newcomer_at_the_cost_of_the_greediest():
    queue = FairQueue(QueueSettings(size=4, per_server=3, per_member=3))
    turned_away = [
        queue.add(item[0], item[1], item) for item in ("Aa1", "Aa2", "Aa3", "Aa4", "Ab1", "Bc1", "Cd1", "Cd2")
    ]
    assert turned_away == [None, None, None, "Aa4", "Aa3", None, "Aa2", "Cd2"]
    assert len(queue) == 4


async def test_a_quick_job_does_not_wait_for_a_slow_one(runner):
    worker = Worker(runner, QueueSettings())
    names = ["reframe", "rebut", "frames", "argue"]
    tasks = [await start(worker, name, name, member=number) for number, name in enumerate(names)]
    assert worker.waiting == 1
    runner.release.set()
    await asyncio.gather(*tasks)
    assert sorted(runner.ran) == sorted(names) and runner.ran.index("reframe") < runner.ran.index("rebut")


@pytest.mark.parametrize(("first", "waiting"), [("THW abolish the Senate", 0), ("zoos", 1)])
async def test_a_case_on_a_topics_id_does_not_wait_for_a_motion_to_be_read(runner, first, waiting):
    worker = Worker(runner, QueueSettings())
    tasks = [
        asyncio.create_task(worker.submit(for_request("argue", {"topic": topic}), Caller(), {"tag": topic}))
        for topic in (first, "nuclear-energy")
    ]
    await asyncio.sleep(0)
    assert worker.waiting == waiting
    runner.release.set()
    await asyncio.gather(*tasks)


@pytest.mark.parametrize(("longest", "waiting"), [(60, 2), (0, 1)])
async def test_a_slow_job_gives_way_to_a_backlog_of_quick_ones_for_a_time(runner, monkeypatch, longest, waiting):
    monkeypatch.setattr("bot.worker.dispatcher.LONGEST_GIVING_WAY", longest)
    worker = Worker(runner, QueueSettings())
    runner.release.set()
    await worker.submit(JOBS["reframe"], Caller(), {"tag": "earlier"})
    runner.release.clear()
    names = ["frames", "frames", "reframe"]
    tasks = [await start(worker, name, name, member=number) for number, name in enumerate(names)]
    assert worker.waiting == waiting
    runner.release.set()
    await asyncio.gather(*tasks)


async def test_a_job_that_cannot_finish_in_time_is_dropped_unrun(runner):
    worker = Worker(runner, QueueSettings())
    running = await start(worker, "running")
    with pytest.raises(Refusal, match=r"busy, try again in about \d+ s"):
        await worker.submit(JOBS["reframe"], Caller(), {"tag": "late"}, patience=1)
    runner.release.set()
    await running
    assert runner.ran == ["running"] and not worker.waiting


async def test_a_stuck_job_is_answered_at_its_deadline(runner):
    with pytest.raises(Refusal, match="before Discord stops waiting"):
        await Worker(runner, QueueSettings(deadline=0.01)).submit(JOBS["reframe"], Caller(), {"tag": "stuck"})


async def test_a_full_queue_says_busy(runner):
    worker = Worker(runner, QueueSettings(per_member=1))
    tasks = [await start(worker, tag) for tag in ("running", "waiting", "extra")]
    with pytest.raises(Busy):
        await tasks.pop()
    runner.release.set()
    await asyncio.gather(*tasks)


async def test_draining_finishes_what_waits_and_takes_nothing_new(runner):
    worker = Worker(runner, QueueSettings())
    tasks = [await start(worker, tag) for tag in ("running", "waiting")]
    draining = asyncio.create_task(worker.drain())
    with pytest.raises(Refusal, match="restarting"):
        await (await start(worker, "new"))
    runner.release.set()
    await asyncio.gather(draining, *tasks)
    assert runner.ran == ["running", "waiting"]


async def test_draining_answers_what_it_has_no_time_for(runner):
    worker = Worker(runner, QueueSettings(drain=0))
    tasks = [await start(worker, tag) for tag in ("running", "waiting")]
    await worker.drain()
    assert all("restarting" in str(answer) for answer in await asyncio.gather(*tasks, return_exceptions=True))


async def test_an_erasure_drops_the_members_waiting_jobs(runner):
    worker = Worker(runner, QueueSettings())
    other, own = await start(worker, "other", member=2), await start(worker, "own")
    await worker.forget(1)
    runner.release.set()
    await other
    with pytest.raises(Refusal, match="erased"):
        await own
    assert runner.ran == ["other"]
