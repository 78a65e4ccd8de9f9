"""Putting off slow imports, and counting the time that loading takes, which a result's `seconds` leaves out."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from types import ModuleType
from typing import Any

_thread = threading.local()
_importing = threading.RLock()  # transformers breaks if two threads import it at once


def seconds() -> float:
    """How long this thread has spent loading."""
    return getattr(_thread, "seconds", 0.0)


@contextmanager
def timed() -> Iterator[None]:
    """Count the block as loading. Blocks may nest."""
    started, before = time.perf_counter(), seconds()
    try:
        yield
    finally:
        _thread.seconds = before + time.perf_counter() - started


class _Deferred:
    def __init__(self, name: str) -> None:
        self._name = name
        self._module: ModuleType | None = None

    def __getattr__(self, attribute: str) -> Any:
        if self._module is None:
            with timed(), _importing:
                self._module = import_module(self._name)
        return getattr(self._module, attribute)


def deferred(name: str) -> Any:
    """A module that is imported when first used. For those that import torch, transformers or scikit-learn:

    if TYPE_CHECKING:
        from engine.frames import trained
    else:
        trained = deferred("engine.frames.trained")
    """
    return _Deferred(name)
