"""One writer at a time in this process, as SQLite allows anyway.

A commit may run a checkpoint, and SQLite up to 3.51.2 can corrupt its file when a checkpoint races with a writer.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from engine.errors import Refusal


class Writers:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._in_line: set[int] = set()

    @property
    def waiting(self) -> int:
        return len(self._in_line)

    @contextmanager
    def turn(self, patience: float) -> Iterator[None]:
        self._in_line.add(threading.get_ident())
        try:
            if not self._lock.acquire(timeout=patience):
                raise Refusal("The database is not available (it is locked), so nothing was changed. Try again.")
        finally:
            self._in_line.remove(threading.get_ident())
        try:
            yield
        finally:
            self._lock.release()
