"""Threads for jobs. Unlike a ThreadPoolExecutor's, they do not hold up the process's exit, say for a download."""

import threading
from collections.abc import Callable
from concurrent.futures import Executor, Future
from functools import partial
from queue import SimpleQueue
from typing import Any

MOST_RESTING = 4

Inbox = SimpleQueue[tuple["Future[Any]", Callable[[], Any]]]


class DaemonThreads(Executor):
    """No call waits for a thread. The one that rested last goes first, since PyTorch keeps buffers for each."""

    def __init__(self) -> None:
        self._resting: list[Inbox] = []

    def submit(self, work: Callable[..., Any], /, *args: Any, **kwargs: Any) -> "Future[Any]":
        future: Future[Any] = Future()
        future.set_running_or_notify_cancel()
        try:
            inbox = self._resting.pop()
        except IndexError:
            inbox = SimpleQueue()
            threading.Thread(target=self._serve, args=[inbox], name="job", daemon=True).start()
        inbox.put((future, partial(work, *args, **kwargs)))
        return future

    def _serve(self, inbox: Inbox) -> None:
        while self._do(inbox, *inbox.get()):
            pass

    def _do(self, inbox: Inbox, future: "Future[Any]", work: Callable[[], Any]) -> bool:
        """Whether the thread stays. It rests before it answers, so that the job that the answer starts can have it."""
        try:
            settle = partial(future.set_result, work())
        except BaseException as error:
            settle = partial(future.set_exception, error)
        if stays := len(self._resting) < MOST_RESTING:
            self._resting.append(inbox)
        settle()
        return stays
