"""Logging a bug without the words of the member who met it."""

import logging
import secrets
import traceback

log = logging.getLogger(__name__)


def report(error: BaseException, doing: str) -> str:
    """Log where it happened, without the exception's message, and return what to tell the member."""
    reference = secrets.token_hex(3)
    lines, cause = [], error
    while True:
        lines += [f"{type(cause).__module__}.{type(cause).__name__}\n", *traceback.format_tb(cause.__traceback__)]
        if cause.__cause__ is None:
            break
        cause = cause.__cause__
    log.error("Fault %s in %s: %s", reference, doing, "".join(lines).rstrip())
    return f"Something went wrong on my side. Try again, and if it lasts, give the bot's operator the code {reference}."
