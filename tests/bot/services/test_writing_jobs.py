"""The queue with real jobs, on a language model that answers when the test lets it."""

import asyncio
import re
import threading

import pytest
from sqlalchemy import select

from bot.config import QueueSettings, load_settings
from bot.context import Context, open_context
from bot.services.messages import Caller
from bot.worker import dispatcher, jobs, writing_line
from bot.worker.dispatcher import Worker
from bot.worker.job import Job, Lane
from bot.worker.running import LocalRunner
from engine import progress, ticket
from engine.errors import Refusal
from engine.models.language.interface import LanguageModel, Prompt
from engine.models.language.slots import Slots
from engine.models.language.writer import Writer
from storage import sessions
from storage.schema import sessions as table


class Held(LanguageModel):
    def __init__(self):
        super().__init__()
        self.slots, self.release, self.begun = Slots(2), threading.Event(), []

    def stream(self, prompt):
        held = ticket.current()
        with self.slots.taken(held, prompt, held.check):
            if prompt.opening:
                self.begun.append(prompt.opening)
                self.release.wait(60)
        yield "written"


def write(context: Context, caller: Caller, tag: str) -> str:
    progress.report("Drafting.")
    [text] = context.models.writer.stream(Prompt((), tag))
    with context.database.write() as connection:
        sessions.add(connection, user_id=caller.user_id, command=tag, request={}, state={})
    return text


def echo(context: Context, caller: Caller, value: Caller) -> Caller:
    return value


WRITE, IDLE, ECHO = Job("write", write), Job("idle", write, Lane.IDLE), Job("echo", echo)


@pytest.fixture
def model():
    held = Held()
    yield held
    held.release.set()


@pytest.fixture
def worker(model, monkeypatch):
    for job in (WRITE, IDLE, ECHO):
        monkeypatch.setitem(jobs.JOBS, job.name, job)
    monkeypatch.setattr(dispatcher, "NOTICE_SECONDS", 0.01)
    monkeypatch.setattr(dispatcher, "LAST_COMMIT_SECONDS", 0.01)
    context = open_context(load_settings())
    context.models.writer = Writer(model, None)
    return Worker(LocalRunner(context), QueueSettings(writer_wait=3.5 * writing_line.FIRST_GUESS))


def ask(worker, member, job=WRITE, server=1, **options):
    return asyncio.create_task(
        worker.submit(job, Caller(user_id=member, guild_id=server), job.pack(f"{member}"), **options)
    )


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():  # noqa: ASYNC110 (it is made true by another thread)
            await asyncio.sleep(0.005)


def stored(worker):
    with worker.runner.context.database.read() as connection:
        return sorted(connection.scalars(select(table.c.command)))


def test_every_job_in_the_table_can_be_carried_as_json():
    assert len(jobs.JOBS) == len(jobs.TABLE)
    assert all("return" in job._types for job in jobs.TABLE)


async def test_members_share_the_model_and_other_work_does_not_wait_for_it(worker, model):
    heard = []

    async def notify(status):
        heard.append(status)

    tasks = [ask(worker, 1), ask(worker, 2)]
    await until(lambda: len(model.begun) == 2)
    tasks.append(ask(worker, 3, notify=notify))
    await until(lambda: any("number 1 in the queue, about" in status for status in heard))
    assert await worker.submit(ECHO, Caller(), ECHO.pack(Caller(user_id=7))) == Caller(user_id=7)
    assert not any(task.done() for task in tasks)
    model.release.set()
    assert await asyncio.gather(*tasks) == ["written"] * 3


async def test_a_saturated_model_says_how_long_but_still_takes_another_servers_first(worker, model):
    tasks = [ask(worker, member) for member in range(4)]
    with pytest.raises(Refusal, match="language model is busy") as busy:
        await ask(worker, 4)
    waiting = 4 * writing_line.FIRST_GUESS
    assert waiting / 2 <= int(re.search(r"about (\d+) s", str(busy.value))[1]) <= waiting
    tasks.append(ask(worker, 5, server=2))
    await until(lambda: worker.waiting == 3)
    model.release.set()
    assert await asyncio.gather(*tasks, ask(worker, 6, server=3)) == ["written"] * 6
    assert await ask(worker, 4) == "written"


@pytest.mark.parametrize("ending", ["cancelled", "erased", "late and then erased"])
async def test_a_job_that_was_given_up_stores_nothing(worker, model, ending):
    task = ask(worker, 1, key=99, patience=0.6 if "late" in ending else 600)
    await until(lambda: model.begun or task.done())
    if ending == "cancelled":
        assert not worker.cancel(2, 99) and worker.cancel(1, 99)
    else:
        if "late" in ending:
            await asyncio.wait([task])
        await worker.forget(1)
    with pytest.raises(Refusal):
        await task
    model.release.set()
    await worker.rest()
    assert stored(worker) == []


async def test_background_jobs_count_against_nobody_and_wait_for_members(worker, model, monkeypatch):
    monkeypatch.setattr("engine.models.language.slots.BETWEEN_CALLS", 0)
    first = ask(worker, 1)
    await until(lambda: model.begun)
    for tag in "abcdee":
        worker.later(IDLE, Caller(user_id=1, guild_id=1), IDLE.pack(tag))
    await until(lambda: len(worker._running) == 6)
    second = ask(worker, 1)
    await until(lambda: len(model.begun) == 2)
    assert model.begun == ["1", "1"]
    model.release.set()
    await asyncio.gather(first, second, worker.rest())
    assert stored(worker) == list("11abcde")


@pytest.mark.parametrize("max_tokens", [4, 4000])
async def test_neither_a_question_nor_a_long_job_changes_the_lines_estimate(worker, model, monkeypatch, max_tokens):
    def question(context: Context, caller: Caller, tag: str) -> str:
        list(context.models.writer.stream(Prompt((), max_tokens=max_tokens)))
        ticket.current().writer_seconds = 1.0
        return tag

    monkeypatch.setitem(jobs.JOBS, "write", Job("write", question))
    for member in range(10, 15):
        await ask(worker, member)
    monkeypatch.setitem(jobs.JOBS, "write", WRITE)
    tasks = [ask(worker, member) for member in range(4)]
    with pytest.raises(Refusal, match="language model is busy"):
        await ask(worker, 4, patience=30)
    model.release.set()
    assert await asyncio.gather(*tasks) == ["written"] * 4


async def test_a_quick_model_is_learnt_and_takes_more_jobs(worker, model):
    model.release.set()
    for member in range(10, 15):
        await ask(worker, member)
    model.release.clear()
    tasks = [ask(worker, member) for member in range(10)]
    await until(lambda: len(worker._running) == 10)
    model.release.set()
    assert await asyncio.gather(*tasks) == ["written"] * 10
