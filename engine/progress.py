"""What long work tells whoever waits for it. It follows the current thread, so no function has to pass it on."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_listener: ContextVar[Callable[[str], None] | None] = ContextVar("listener", default=None)
_watcher: ContextVar[Callable[[str], None] | None] = ContextVar("watcher", default=None)
_notes: ContextVar[list[str] | None] = ContextVar("notes", default=None)


def report(status: str) -> None:
    """Say how far the work has come. The status must hold none of a member's words."""
    if listener := _listener.get():
        listener(status)


@contextmanager
def reported_to(listener: Callable[[str], None]) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def show(text: str) -> None:
    """Let the member see the text so far. All of it must have passed the guards."""
    if watcher := _watcher.get():
        watcher(text)


@contextmanager
def shown_to(watcher: Callable[[str], None]) -> Iterator[None]:
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


def note(text: str) -> None:
    """Add a remark to the result, such as that a back end was down."""
    if (notes := _notes.get()) is not None and text not in notes:
        notes.append(text)


@contextmanager
def collected_notes() -> Iterator[list[str]]:
    notes: list[str] = []
    token = _notes.set(notes)
    try:
        yield notes
    finally:
        _notes.reset(token)
