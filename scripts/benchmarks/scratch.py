"""A context on a throwaway database, so that a benchmark leaves the operator's alone."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

from pydantic import SecretStr

from bot.config import DatabaseSettings, Settings
from bot.context import Context, open_context


@contextmanager
def scratch_context() -> Iterator[Context]:
    with tempfile.TemporaryDirectory() as folder:
        yield open_context(Settings(database=DatabaseSettings(url=SecretStr(f"sqlite:///{folder}/rostrum.db"))))
