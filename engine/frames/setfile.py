"""Frame sets as TOML files, and the limits that every set keeps to."""

import tomllib
from collections.abc import Sequence
from typing import Any

import tomli_w

from engine.errors import Refusal
from engine.names import quoted, slug
from engine.values import Frame, FrameSet

MAX_BYTES = 1024 * 1024
MAX_SETS = 50  # a server
MAX_FRAMES = 25
MAX_EXAMPLES = 50
MAX_NAME = 40
MAX_DESCRIPTION = 300
MAX_EXAMPLE = 500


def parse(data: bytes) -> FrameSet:
    """The set in a file, with its names in lower case and hyphens."""
    if len(data) > MAX_BYTES:
        raise Refusal("That frame set file is too large: the limit is 1 MB. Remove some examples.")
    table = _table(data)
    _only_keys(table, ("name", "frames"), "The file")
    name = _name(table, "name", "The file")
    frames = table.get("frames", [])
    if not isinstance(frames, list) or not all(isinstance(frame, dict) for frame in frames):
        raise Refusal('The key "frames" must be a list of tables. Start each frame with the line [[frames]].')
    if not frames:
        raise Refusal('The file has no "frames". Add a [[frames]] table with an id and a description.')
    read = [_frame(frame, f"Frame {number}") for number, frame in enumerate(frames, 1)]
    disabled = frozenset(frame.id for frame, enabled in read if not enabled)
    frameset = FrameSet(name, tuple(frame for frame, _ in read), disabled)
    validate(frameset)
    return frameset


def dump(frameset: FrameSet) -> str:
    tables: list[dict[str, Any]] = [
        {"id": frame.id, "description": frame.description}
        | ({"enabled": False} if frame.id in frameset.disabled else {})
        | ({"examples": list(frame.examples)} if frame.examples else {})
        for frame in frameset.frames
    ]
    # Table by table, since the library would put short frames inline, where they are awkward to edit.
    return "\n[[frames]]\n".join(tomli_w.dumps(table) for table in [{"name": frameset.name}, *tables])


def validate(frameset: FrameSet) -> None:
    """Refuse a set that breaks a limit. A set may have no frames while a moderator is building it."""
    _check_text(frameset.name, "The set's name", MAX_NAME)
    if len(frameset.frames) > MAX_FRAMES:
        raise Refusal(
            f"The set would have {len(frameset.frames)} frames and the limit is {MAX_FRAMES}. Merge or remove some."
        )
    numbers: dict[str, int] = {}
    for number, frame in enumerate(frameset.frames, 1):
        _check_text(frame.id, f"The id of frame {number}", MAX_NAME)
        # Typed names are matched without their hyphens, so ids must differ by more than those.
        first = numbers.setdefault(slug(frame.id).replace("-", ""), number)
        if first != number:
            raise Refusal(f"Frames {first} and {number} have the same id, {quoted(frame.id)}. Rename one of them.")
        _check_text(frame.description, f"The description of {quoted(frame.id)}", MAX_DESCRIPTION)
        if len(frame.examples) > MAX_EXAMPLES:
            raise Refusal(
                f"The frame {quoted(frame.id)} would have {len(frame.examples)} examples and the limit is "
                f"{MAX_EXAMPLES}. Keep the most varied ones."
            )
        for position, example in enumerate(frame.examples, 1):
            _check_text(example, f"Example {position} of {quoted(frame.id)}", MAX_EXAMPLE)


def _check_text(text: str, what: str, limit: int) -> None:
    if not slug(text):
        raise Refusal(f"{what} has no words. Write it in letters or digits.")
    if len(text) > limit:
        raise Refusal(f"{what} has {len(text):,} characters and the limit is {limit}. Shorten it.")
    if "\0" in text:
        raise Refusal(f"{what} holds a null character. Remove it.")


def _table(data: bytes) -> dict[str, Any]:
    try:
        return tomllib.loads(data.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        line = data[: error.start].count(b"\n") + 1
        raise Refusal(f"Line {line} of the file is not UTF-8 text. Save the file as UTF-8 and try again.") from error
    except ValueError as error:
        last = f"at line {len(data.splitlines())}, the end of the file"
        fault = str(error).replace("at end of document", last)
        raise Refusal(f"The file is not valid TOML: {fault[-200:]}. Correct that line and try again.") from error
    except RecursionError as error:
        raise Refusal("The file nests its lists too deeply. A frame's examples are one list of sentences.") from error


def _frame(table: dict[str, Any], where: str) -> tuple[Frame, bool]:
    _only_keys(table, ("id", "description", "examples", "enabled"), where)
    frame_id = _name(table, "id", where)
    where = f"{where} ({quoted(frame_id)})"
    examples, enabled = table.get("examples", []), table.get("enabled", True)
    if not isinstance(examples, list) or not all(isinstance(example, str) for example in examples):
        raise Refusal(f'{where} needs a list of sentences under "examples", as in examples = ["One.", "Two."].')
    if not isinstance(enabled, bool):
        raise Refusal(f'{where} needs true or false, without quotes, under "enabled".')
    kept = tuple(example.strip() for example in examples if example.strip())
    return Frame(frame_id, _string(table, "description", where), kept), enabled


def _only_keys(table: dict[str, Any], known: Sequence[str], where: str) -> None:
    for key in table:
        if key not in known:
            raise Refusal(f"{where} has the unknown key {quoted(key)}. The keys there are: {', '.join(known)}.")


def _string(table: dict[str, Any], key: str, where: str) -> str:
    value = table.get(key, "")
    if not isinstance(value, str):
        raise Refusal(f'{where} needs text in quotes under "{key}".')
    if not value.strip():
        raise Refusal(f'{where} has no "{key}". Add a line such as {key} = "...".')
    return value.strip()


def _name(table: dict[str, Any], key: str, where: str) -> str:
    name = slug(_string(table, key, where))
    if not name:
        raise Refusal(f'{where} has no letters or digits in its "{key}". Give it a name such as "city-council".')
    return name
