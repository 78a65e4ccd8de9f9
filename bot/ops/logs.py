"""The log of `serve` and `worker`, as text or as JSON lines. Neither holds a member's text."""

import json
import logging
import os
import sys
import traceback
from datetime import UTC, datetime

from bot.config import LogSettings

FIELDS = ("job", "outcome", "seconds")

log = logging.getLogger(__name__)


def configure(settings: LogSettings) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(JsonFormatter() if settings.format == "json" else TextFormatter())
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.captureWarnings(True)
    if settings.format == "json" or not sys.stderr.isatty():  # a progress bar would break into the lines
        os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "1")
    # Only our own loggers: at debug level, discord.py would log every member's text.
    for name in ("bot", "engine", "storage"):
        logging.getLogger(name).setLevel(settings.level.upper())


def job_ended(job: str, outcome: str, seconds: float) -> None:
    fields = {"job": job, "outcome": outcome, "seconds": round(seconds, 3)}
    log.info("Job %s: %s after %.2f s", job, outcome, seconds, extra=fields)


class TextFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return f"{self.formatTime(record)} {record.levelname} {record.name}: {_message(record)}"


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        entry = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": _message(record),
        }
        return json.dumps(entry | {name: getattr(record, name) for name in FIELDS if hasattr(record, name)})


def _message(record: logging.LogRecord) -> str:
    """With an exception's type and place but not its words, which may quote a member."""
    message = record.getMessage()
    if not (record.exc_info and (error := record.exc_info[1])):
        return message
    headline = message.partition("\n")[0]  # asyncio repeats the exception on the lines after it
    place = "".join(traceback.format_tb(error.__traceback__))
    return f"{headline}\n{type(error).__module__}.{type(error).__name__}\n{place}".rstrip()
