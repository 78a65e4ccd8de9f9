"""Handing jobs to Celery workers through Redis.

A Celery message can outlive its job: in a queue that no worker reads, or unacknowledged after a kill. So it holds only
the job's name and id. The request waits under a key that expires, and the one worker that deletes that key runs the
job. No member's text is left behind, and no job runs twice, however often its message is delivered.
"""

import json
import logging
import math
import time
import uuid
from dataclasses import dataclass

from celery import Celery
from kombu.exceptions import OperationalError
from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

from bot.config import Settings
from bot.worker.dispatcher import OUT_OF_TIME
from bot.worker.job import Json, Link
from engine.errors import Refusal
from engine.ticket import Urgency

TASK = "rostrum.perform"
QUEUE = "rostrum"
ANY_WORKER = "rostrum:any-worker"  # every worker keeps this key from expiring
POLL_SECONDS = 0.5
IDLE_DEADLINE = 6 * 3600
SOCKET_SECONDS = 10
NO_WORKER = "My models are not running just now. Try again in a minute, and tell the bot's operator if it lasts."
CUT_OFF = "My models stopped in the middle of this. If it is not in /history or already done, try again."

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Keys:
    request: str
    lease: str  # lives for as long as the worker that took the request does
    answer: str  # a list: news of the job's progress, and last its answer
    wanted: str  # the job stops, and stores nothing, once this is gone

    @classmethod
    def of(cls, job_id: str) -> "Keys":
        return cls(*(f"rostrum:{part}:{job_id}" for part in ("request", "lease", "answer", "wanted")))


def celery_app(settings: Settings) -> Celery:
    app = Celery("rostrum", set_as_current=False)
    url = settings.celery.url.get_secret_value()
    app.conf.update(
        broker_read_url=url,  # unlike broker_url, these two do not yield to another program's CELERY_BROKER_URL
        broker_write_url=url,
        broker_use_ssl={"ssl_cert_reqs": "required"} if url.startswith("rediss:") else None,
        broker_transport_options={"socket_timeout": SOCKET_SECONDS, "socket_connect_timeout": SOCKET_SECONDS},
        broker_connection_retry_on_startup=True,
        broker_connection_max_retries=None,
        task_serializer="json",
        accept_content=["json"],
        task_default_queue=QUEUE,
        task_ignore_result=True,
        worker_prefetch_multiplier=1,
        worker_enable_remote_control=False,
        worker_cancel_long_running_tasks_on_connection_loss=True,  # the coming default; it warns otherwise
    )
    return app


def redis_client(settings: Settings) -> Redis:
    """Not yet connected. It repeats no command, since storing a request again could run its job twice."""
    try:
        return Redis.from_url(
            settings.celery.url.get_secret_value(),
            socket_timeout=SOCKET_SECONDS,
            socket_connect_timeout=SOCKET_SECONDS,
            retry=Retry(NoBackoff(), 0),
        )
    except ValueError:
        raise Refusal("The setting celery.url is wrong, so write it as redis://:PASSWORD@HOST:6379/0.") from None


def reached(settings: Settings) -> Redis:
    client = redis_client(settings)
    try:
        client.ping()
    except RedisError as error:
        cause = str(error).rstrip(".")
        raise Refusal(f"Redis cannot be used ({cause}), so check that it is running, and celery.url.") from error
    return client


class CeleryRunner:
    """Runs jobs on whichever worker is free."""

    def __init__(self, settings: Settings) -> None:
        self.slots = settings.celery.slots
        self._lease = settings.celery.lease
        self._deadline = settings.queue.deadline
        self._app = celery_app(settings)
        self._redis = redis_client(settings)

    def run(self, name: str, message: Json, link: Link) -> Json:
        job_id = uuid.uuid4().hex
        deadline = self._deadline if message.get("urgency", Urgency.MEMBER) == Urgency.MEMBER else IDLE_DEADLINE
        keys = Keys.of(job_id)
        try:
            if not self._redis.exists(ANY_WORKER):
                return _failed(name, "no worker is running", NO_WORKER)
            self._redis.set(keys.wanted, 1, ex=math.ceil(deadline))
            self._redis.set(keys.request, json.dumps(message), ex=math.ceil(self._deadline))
        except RedisError as error:
            return _failed(name, f"Redis cannot be used ({type(error).__name__})", NO_WORKER)
        try:
            try:
                return self._answer(name, job_id, deadline, link)
            finally:
                self._redis.delete(keys.request, keys.wanted)
        except (RedisError, OperationalError) as error:
            return _failed(name, f"Redis was lost ({type(error).__name__})", CUT_OFF)

    def _answer(self, name: str, job_id: str, deadline: float, link: Link) -> Json:
        keys = Keys.of(job_id)
        give_up, send_again = time.monotonic() + deadline, 0.0
        waiting = True
        while (now := time.monotonic()) < give_up:
            if link.stop.is_set():
                return {"ok": False, "error": CUT_OFF}
            if waiting and now >= send_again:  # a worker may have died holding the message but not yet the request
                self._app.send_task(TASK, args=[name, job_id])
                send_again = now + self._lease
            if popped := self._redis.blpop([keys.answer], POLL_SECONDS):
                news: Json = json.loads(popped[1])
                if "ok" in news:
                    return news
                link.tell(news)
                continue
            at_once = self._redis.pipeline()
            for key in (keys.request, keys.lease, keys.answer, ANY_WORKER):
                at_once.exists(key)
            waiting, leased, answered, any_worker = at_once.execute()
            if waiting and not any_worker and self._redis.delete(keys.request):
                return _failed(name, "no worker is running", NO_WORKER)
            if not (waiting or leased or answered):
                # Not retried: the worker may have stored its result just before it died.
                return _failed(name, "its worker stopped", CUT_OFF)
        return _failed(name, "it ran past queue.deadline", OUT_OF_TIME)


def _failed(name: str, cause: str, reply: str) -> Json:
    log.error("The job %s failed: %s", name, cause)
    return {"ok": False, "error": reply}
