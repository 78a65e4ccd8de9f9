"""Prometheus metrics, on loopback only. No label names a member or a server."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector, start_http_server

from bot.worker.dispatcher import Worker
from engine.errors import Refusal

LOOPBACK = "127.0.0.1"
BUCKETS = (0.1, 0.25, 0.5, 1, 2, 4, 8, 15, 30, 60, 120, 300, 600)


class ErrorCounter(logging.Handler):
    def __init__(self, counter: Counter) -> None:
        super().__init__(logging.ERROR)
        self.counter = counter

    def emit(self, record: logging.LogRecord) -> None:
        self.counter.inc()


@contextmanager
def served(port: int, worker: Worker, servers: Callable[[], float], latency: Callable[[], float]) -> Iterator[None]:
    registry = CollectorRegistry()
    ProcessCollector(registry=registry)
    jobs = Histogram(
        "rostrum_job_seconds", "From asking to the answer", ["job", "outcome"], buckets=BUCKETS, registry=registry
    )
    for name, meaning, read in (
        ("rostrum_jobs_waiting", "Jobs in the queue", lambda: worker.waiting),
        ("rostrum_servers", "Servers on this process's shards", servers),
        ("rostrum_gateway_latency_seconds", "The last heartbeat's round trip", latency),
    ):
        Gauge(name, meaning, registry=registry).set_function(read)
    errors = ErrorCounter(Counter("rostrum_errors", "Errors in this process's log", registry=registry))
    try:
        server, _ = start_http_server(port, LOOPBACK, registry)
    except OSError as error:
        raise Refusal(f"Port {port} cannot serve the metrics ({error.strerror}), so change metrics.port.") from error
    worker.observers.append(lambda job, outcome, seconds: jobs.labels(job, outcome).observe(seconds))
    logging.getLogger().addHandler(errors)
    try:
        yield
    finally:
        logging.getLogger().removeHandler(errors)
        server.shutdown()
        server.server_close()
