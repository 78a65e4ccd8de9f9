"""Real `rostrum worker` processes, on real Redis and PostgreSQL."""

import asyncio
import json
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import simcord
from sqlalchemy import insert, select, text

from bot.app import create_bot
from bot.config import load_settings
from bot.context import Context, open_context
from bot.services.messages import Caller
from bot.worker import celery_runner, jobs
from bot.worker.celery_worker import RemoteWorker
from bot.worker.job import Job, Link
from engine import progress, ticket
from engine.errors import Refusal
from storage.database import Database
from storage.schema import debates, now, sessions

CALLER = Caller(user_id=1, guild_id=2, channel_id=3)
# Starting a debate on a topic of the pool stores a row, and needs no model.
START = {"caller": CALLER.model_dump(), "arguments": {"motion": "ban-zoos"}}


def until(condition):
    for _ in range(2400):
        if condition():
            return
        time.sleep(0.05)
    pytest.fail("It never happened")


def everything_in(redis):
    readers = {b"string": redis.get, b"list": lambda key: redis.lrange(key, 0, -1), b"hash": redis.hgetall}
    return repr([readers.get(redis.type(key), str)(key) for key in redis.scan_iter()])


def rows(database, table):
    with database.read() as connection:
        return connection.execute(select(table)).all()


@pytest.fixture
def database(postgres_url, monkeypatch):
    monkeypatch.setenv("ROSTRUM_DATABASE__URL", postgres_url)
    return Database(postgres_url)


@pytest.fixture
def start_worker(database, redis, monkeypatch):
    monkeypatch.setenv("ROSTRUM_QUEUE__WARM", "false")
    monkeypatch.setenv("ROSTRUM_QUEUE__DEADLINE", "120")
    monkeypatch.setenv("ROSTRUM_LOG__FORMAT", "json")
    monkeypatch.setenv("ROSTRUM_LOG__LEVEL", "debug")
    started = []

    def start():
        command = [sys.executable, "-m", "bot", "worker"]
        started.append(subprocess.Popen(command, cwd=Path(__file__).parents[3], stderr=subprocess.PIPE, text=True))
        until(lambda: redis.exists(celery_runner.ANY_WORKER) or started[-1].poll() is not None)
        assert started[-1].poll() is None, started[-1].stderr.read()
        return started[-1]

    yield start
    for process in started:
        with process:
            process.kill()


def blocked_on_a_lock(database):
    with database.read() as connection:
        waiting = (
            "SELECT count(*) FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND datname = current_database()"
        )
        return connection.scalar(text(waiting))


async def test_a_member_is_answered_by_a_worker_and_their_words_stay_out_of_redis_and_the_log(
    start_worker, database, redis
):
    worker, bot = await asyncio.to_thread(start_worker), create_bot()
    async with simcord.run(bot, settle_timeout=120) as env:
        guild = env.create_guild()
        ann, channel = guild.add_member(env.create_user("ann")), guild.create_text_channel("lobby")
        argument = "Nuclear power is far too expensive for Zanzibar to build."
        result = await ann.slash(channel, "frames", argument=argument, topic="nuclear-energy")
        assert "Zanzibar" in result.response.embeds[0].description
    assert len(rows(database, sessions)) == 1
    assert not bot.context.models._loaded
    assert "Zanzibar" not in everything_in(redis)
    worker.terminate()
    log = worker.communicate()[1]
    assert worker.returncode == 0 and "Zanzibar" not in log
    entries = [json.loads(line) for line in log.splitlines()]
    assert [(entry["job"], entry["outcome"]) for entry in entries if "job" in entry] == [("frames", "ok")]


def test_a_job_whose_worker_is_killed_is_refused_and_never_stored_twice(start_worker, database, redis, monkeypatch):
    monkeypatch.setenv("ROSTRUM_CELERY__LEASE", "3")
    runner, worker = celery_runner.CeleryRunner(load_settings()), start_worker()
    with ThreadPoolExecutor() as threads:
        with database.write() as connection:
            connection.execute(text("LOCK TABLE debates IN EXCLUSIVE MODE"))  # holds the job at its INSERT
            job = threads.submit(runner.run, "debate-start", START, Link())
            until(lambda: blocked_on_a_lock(database))
            time.sleep(3 + 2 * celery_runner.POLL_SECONDS)
            assert not job.done(), "a job that is only slow must outlast its lease"
            [lease] = redis.keys("rostrum:lease:*")
            worker.kill()
        assert job.result() == {"ok": False, "error": celery_runner.CUT_OFF}
    assert rows(database, debates) == []
    assert "ban-zoos" not in everything_in(redis)

    until(lambda: not redis.exists(celery_runner.ANY_WORKER))
    # Celery delivers an unacknowledged message again, an hour later.
    celery_runner.celery_app(load_settings()).send_task(
        celery_runner.TASK, args=["debate-start", lease.decode().split(":")[-1]]
    )
    start_worker()
    assert runner.run("debate-start", START, Link())["ok"]
    assert len(rows(database, debates)) == 1


def test_a_lost_message_is_sent_again_and_sigterm_finishes_the_job(start_worker, database, redis, monkeypatch):
    monkeypatch.setenv("ROSTRUM_CELERY__LEASE", "3")
    runner = celery_runner.CeleryRunner(load_settings())
    redis.set(celery_runner.ANY_WORKER, 1)
    with ThreadPoolExecutor() as threads:
        with database.write() as connection:
            connection.execute(text("LOCK TABLE debates IN EXCLUSIVE MODE"))
            job = threads.submit(runner.run, "debate-start", START, Link())
            _, taken = redis.brpop([celery_runner.QUEUE], 5)  # as by a worker that dies at once
            assert json.loads(taken)["content-type"] == "application/json"
            [request] = redis.keys("rostrum:request:*")
            assert redis.ttl(request) > 0
            worker = start_worker()
            until(lambda: blocked_on_a_lock(database))
            worker.terminate()
        assert job.result()["ok"]
    assert worker.wait(60) == 0
    assert len(rows(database, debates)) == 1


def test_a_workers_progress_comes_back_and_a_stopped_job_stores_nothing(database, redis, monkeypatch):
    heard, go_on = [], threading.Event()

    def service(context: Context, caller: Caller) -> None:
        progress.report("Drafting.")
        ticket.step_aside()
        go_on.wait(60)
        with context.database.write() as connection:
            connection.execute(insert(sessions).values(command="late", request={}, state={}, created_at=now()))

    monkeypatch.setitem(jobs.JOBS, "late", Job("late", service))
    worker, link = RemoteWorker(open_context(load_settings()), redis, lambda *_: None), Link(heard.append)
    redis.set(celery_runner.ANY_WORKER, 1)
    with ThreadPoolExecutor() as threads:
        asked = threads.submit(celery_runner.CeleryRunner(load_settings()).run, "late", START | {"arguments": {}}, link)
        until(lambda: redis.keys("rostrum:request:*"))
        working = threads.submit(worker.perform, "late", redis.keys("rostrum:request:*")[0].decode().split(":")[-1])
        until(lambda: len(heard) == 2)
        link.stop.set()
        assert not asked.result()["ok"]
        go_on.set()
        working.result()
    assert heard == [{"status": "Drafting."}, {"stage": 1}] and rows(database, sessions) == []


@pytest.mark.parametrize("last_heard_ms", [1, 500])
def test_without_a_worker_a_job_is_refused_and_taken_back(redis, last_heard_ms):
    runner = celery_runner.CeleryRunner(load_settings())
    redis.set(celery_runner.ANY_WORKER, 1, px=last_heard_ms)
    assert runner.run("debate-start", START, Link()) == {"ok": False, "error": celery_runner.NO_WORKER}
    assert "ban-zoos" not in everything_in(redis)


async def test_without_redis_the_bot_starts_and_refuses_plainly(closed_port, monkeypatch):
    monkeypatch.setenv("ROSTRUM_CELERY__URL", f"redis://127.0.0.1:{closed_port}/0")
    with pytest.raises(Refusal, match="models are not running"):
        await create_bot().worker.submit(jobs.DEBATE_START, CALLER, START["arguments"])


def test_a_missing_extra_is_named(closed_port, monkeypatch):
    monkeypatch.setenv("ROSTRUM_CELERY__URL", f"redis://127.0.0.1:{closed_port}/0")
    monkeypatch.setitem(sys.modules, "celery", None)
    with pytest.raises(Refusal, match=r"rostrum\[celery\]"):
        create_bot()
