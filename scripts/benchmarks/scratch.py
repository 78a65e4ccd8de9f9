"""A context on a throwaway database, so that a benchmark leaves the operator's alone."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

from pydantic import SecretStr

from bot.services.context import Context, open_context
from bot.services.settings import DatabaseSettings, Settings


@contextmanager
def scratch_context() -> Iterator[Context]:
    with tempfile.TemporaryDirectory() as folder:
        yield open_context(Settings(database=DatabaseSettings(url=SecretStr(f"sqlite:///{folder}/rostrum.db"))))
