"""Putting off slow imports, and counting the time that loading takes, which a result's `seconds` leaves out."""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from importlib.util import find_spec, module_from_spec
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


def import_alone(name: str) -> ModuleType:
    """One module of a library, without running its packages' `__init__`. Call it only at the top of a file."""
    library, *inner = name.split(".")
    if library in sys.modules:
        return import_module(name)
    try:
        for depth in range(len(inner)):
            spec = find_spec(".".join([library, *inner[:depth]]))
            if spec:
                sys.modules[spec.name] = module_from_spec(spec)
        return import_module(name)
    finally:  # so that an ordinary import still gets the whole library
        for loaded in [module for module in sys.modules if module.partition(".")[0] == library]:
            del sys.modules[loaded]
