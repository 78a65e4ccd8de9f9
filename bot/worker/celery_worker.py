"""`rostrum worker`: the models in a process of their own, taking the jobs that celery_runner.py hands out."""

import json
import logging
import os
import socket
import threading
import time
from contextlib import suppress

from celery import signals
from redis import Redis, RedisError

from bot.context import Context
from bot.services.messages import Caller
from bot.worker import celery_runner, jobs
from bot.worker.dispatcher import Observer

BEATS_A_LEASE = 5
ANSWER_SECONDS = 60  # how long an answer waits for a bot that may be gone

log = logging.getLogger(__name__)


class RemoteWorker:
    def __init__(self, context: Context, redis: Redis, observe: Observer) -> None:
        self.context = context
        self._redis = redis
        self._observe = observe
        self._lease_ms = round(context.settings.celery.lease * 1000)
        self._held: str | None = None

    def perform(self, name: str, job_id: str) -> None:
        keys = celery_runner.Keys.of(job_id)
        at_once = self._redis.pipeline()
        at_once.getdel(keys.request)
        at_once.set(keys.lease, 1, px=self._lease_ms)
        request, _ = at_once.execute()
        if request is None:  # another worker has it, or the bot gave up
            return
        self._held, started = keys.lease, time.perf_counter()
        try:
            answer = jobs.perform(self.context, name, json.loads(request))
            at_once.rpush(keys.answer, json.dumps(answer))
            at_once.expire(keys.answer, ANSWER_SECONDS)
            at_once.execute()
        finally:
            self._held = None
        self._observe(name, "ok" if answer["ok"] else "refused", time.perf_counter() - started)

    def beat(self) -> None:
        """Show that this process lives, for as long as it does."""
        while True:
            with suppress(RedisError):  # Celery logs the outage, and reconnects
                for key in filter(None, (celery_runner.ANY_WORKER, self._held)):
                    self._redis.set(key, 1, px=self._lease_ms)
            time.sleep(self._lease_ms / 1000 / BEATS_A_LEASE)


def work(context: Context, observe: Observer) -> None:
    """Take one job at a time until SIGTERM or Ctrl-C, which let the current one finish."""
    worker = RemoteWorker(context, celery_runner.reached(context.settings), observe)
    if context.database.path:
        log.warning("The database is the file %s, so the bot must use that very file", context.database.path)
    for name in jobs.WARM_UP if context.settings.queue.warm else ():
        answer = jobs.perform(context, "warm", {"caller": Caller().model_dump(), "arguments": {"name": name}})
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
        pool="solo",  # the models are loaded already, and CUDA does not survive a fork
        concurrency=1,
        quiet=True,
        redirect_stdouts=False,
        without_gossip=True,
        without_mingle=True,
        without_heartbeat=True,
    ).start()
