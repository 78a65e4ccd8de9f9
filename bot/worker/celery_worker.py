"""`rostrum worker`: the models in a process of their own, taking the jobs that celery_runner.py hands out."""

import json
import logging
import os
import socket
import threading
import time
from contextlib import suppress
from functools import partial

from celery import signals
from redis import Redis, RedisError

from bot.context import Context
from bot.services.messages import Caller
from bot.worker import allocators, celery_runner, jobs, running, warm_up
from bot.worker.dispatcher import Observer
from bot.worker.job import Json, Link

BEATS_A_LEASE = 5
THREADS = 128  # most of them only wait for the language model; the bot decides how many jobs compute at once
ANSWER_SECONDS = 60  # how long an answer waits for a bot that may be gone

log = logging.getLogger(__name__)


class RemoteWorker:
    def __init__(self, context: Context, redis: Redis, observe: Observer) -> None:
        self.context = context
        self._redis = redis
        self._observe = observe
        self._lease_ms = round(context.settings.celery.lease * 1000)
        self._held: set[str] = set()

    def perform(self, name: str, job_id: str) -> None:
        keys = celery_runner.Keys.of(job_id)
        at_once = self._redis.pipeline()
        at_once.getdel(keys.request)
        at_once.set(keys.lease, 1, px=self._lease_ms)
        request, _ = at_once.execute()
        if request is None:  # another worker has it, or the bot gave up
            return
        started = time.perf_counter()
        self._held.add(keys.lease)
        try:
            tell, is_stopped = partial(self._tell, keys), partial(self._is_stopped, keys)
            answer = running.perform(self.context, name, json.loads(request), tell, is_stopped)
            tell(answer)
        finally:
            self._held.discard(keys.lease)
        self._observe(name, "ok" if answer["ok"] else "refused", time.perf_counter() - started)

    def _tell(self, keys: celery_runner.Keys, news: Json) -> None:
        with suppress(RedisError):  # the bot sees the outage too, and tells the member
            together = self._redis.pipeline()
            together.rpush(keys.answer, json.dumps(news))
            together.expire(keys.answer, ANSWER_SECONDS)
            together.execute()

    def _is_stopped(self, keys: celery_runner.Keys) -> bool:
        try:
            return not self._redis.exists(keys.wanted)
        except RedisError:
            return True

    def beat(self) -> None:
        """Show that this process lives, for as long as it does."""
        while True:
            with suppress(RedisError):  # Celery logs the outage, and reconnects
                for key in (celery_runner.ANY_WORKER, *self._held):
                    self._redis.set(key, 1, px=self._lease_ms)
            time.sleep(self._lease_ms / 1000 / BEATS_A_LEASE)


def work(context: Context, observe: Observer) -> None:
    """Take jobs until SIGTERM or Ctrl-C, which let the current ones finish."""
    allocators.share_between_threads()
    worker = RemoteWorker(context, celery_runner.reached(context.settings), observe)
    if context.database.path:
        log.warning("The database is the file %s, so the bot must use that very file", context.database.path)
    for name in warm_up.steps() if context.settings.queue.warm else ():
        message = {"caller": Caller().model_dump(), "arguments": jobs.WARM.pack(name)}
        answer = running.LocalRunner(context).run(jobs.WARM.name, message, Link())
        if not answer["ok"]:
            log.warning("Warming up %s: %s", name, answer["error"])

    app = celery_runner.celery_app(context.settings)

    @app.task(name=celery_runner.TASK, shared=False)
    def perform(name: str, job_id: str) -> None:
        worker.perform(name, job_id)

    signals.setup_logging.connect(lambda **_: None, weak=False)  # with a listener, Celery leaves our logging alone
    threading.Thread(target=worker.beat, name="heartbeat", daemon=True).start()
    log.info("Ready for jobs")
    app.Worker(
        hostname=f"rostrum-{os.getpid()}@{socket.gethostname()}",
        pool="threads",  # the models are loaded already, and CUDA does not survive a fork
        concurrency=THREADS,
        quiet=True,
        redirect_stdouts=False,
        without_gossip=True,
        without_mingle=True,
        without_heartbeat=True,
    ).start()
