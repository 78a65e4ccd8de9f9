"""Answering the terminal's requests, singly or in a batch."""

import json
import logging
import sys
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from bot.config import load_settings
from bot.context import Context, open_context
from bot.services.assist import brief_exports, use_cases
from bot.services.messages import BriefResult, Caller, Request, Result
from bot.terminal import new_files
from bot.terminal.show import growing, show
from engine import loading, progress
from engine.errors import Refusal
from engine.names import choose, quoted

log = logging.getLogger(__name__)


def answer_one(command: str, arguments: Mapping[str, Any], as_json: bool, export: Path | None = None) -> bool:
    """Whether the request was met. Without JSON a refusal is raised, for the caller to print."""
    try:
        suffix = export and choose(export.suffix.lstrip(".") or export.name, brief_exports.FORMATS, "kind of file")
        request = _request(command, arguments)
        if export:
            new_files.require_new(export)
        with progress.shown_to(growing()):
            result: Result = use_cases.run_and_store(open_context(load_settings()), Caller(), command, request)[1]
        if export and suffix and isinstance(result, BriefResult):
            new_files.write(export, brief_exports.exported(result, suffix))
    except Refusal as refusal:
        if not as_json:
            raise
        _emit({"ok": False, "error": str(refusal)})
        return False
    if as_json:
        _emit(result.model_dump(mode="json"))
    else:
        show(result)
    return True


def answer_batch(file: Path) -> None:
    try:
        lines = sys.stdin.buffer if str(file) == "-" else file.open("rb")
    except OSError as error:
        raise Refusal(f"{file} cannot be read: {error.strerror}.") from error
    context = open_context(load_settings())
    with lines:
        for number, line in enumerate(lines, 1):
            if line.strip():
                _emit(_answer_line(context, number, line))


def _answer_line(context: Context, number: int, line: bytes) -> dict[str, Any]:
    started, loading_before = time.perf_counter(), loading.seconds()
    try:
        command, request = _parse(number, line)
        return dict(use_cases.run_and_store(context, Caller(), command, request)[1].model_dump(mode="json"))
    except Refusal as refusal:
        error = str(refusal)
    except Exception as fault:  # one request's fault must not cost the rest of the batch
        log.exception("Line %d failed", number)
        error = f"Line {number} met a fault in Rostrum ({type(fault).__name__}). Standard error has the details."
    seconds = time.perf_counter() - started - (loading.seconds() - loading_before)
    return {"ok": False, "error": error, "seconds": round(max(seconds, 0.0), 5)}


def _parse(number: int, line: bytes) -> tuple[str, Request]:
    advice = 'Write one object a line, such as {"command": "frames", "text": "..."}.'
    try:
        fields = json.loads(line.decode("utf-8-sig"))
    except (ValueError, RecursionError) as error:
        raise Refusal(f"Line {number} is not JSON in UTF-8 ({error}). {advice}") from None
    if not isinstance(fields, dict):
        raise Refusal(f"Line {number} is not a JSON object. {advice}")
    fields = {key.strip().lower(): value for key, value in fields.items()}
    if not isinstance(fields.get("command"), str):
        raise Refusal(f'Line {number} has no "command". {advice}')
    if "motion" in fields:
        fields.setdefault("topic", fields.pop("motion"))
    command = choose(fields.pop("command"), use_cases.REQUESTS, "command")
    return command, _request(command, fields)


def _request(command: str, arguments: Mapping[str, Any]) -> Request:
    """A key that only another command takes is ignored, so one line can be replayed under several. A typo is not."""
    kind = use_cases.REQUESTS[command]
    known = {key for other in use_cases.REQUESTS.values() for key in other.model_fields} | {"id"}
    for key in arguments:
        choose(key, sorted(known), "key")
    try:
        return kind(
            **{key: value for key, value in arguments.items() if key in kind.model_fields and value is not None}
        )
    except ValidationError as error:
        fault = error.errors()[0]
        key = quoted(str(fault["loc"][0])) if fault["loc"] else "request"
        if fault["type"] == "missing":
            raise Refusal(f"The {command} request lacks {key}. Add it.") from None
        raise Refusal(f"The value of {key} is wrong: {fault['msg'][0].lower()}{fault['msg'][1:]}.") from None


def _emit(result: Mapping[str, Any]) -> None:
    print(json.dumps(result), flush=True)
