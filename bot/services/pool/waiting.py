"""A server's import from upload to acceptance. It is stored, so it outlives its interaction and a restart."""

import re
import uuid
from collections.abc import Callable
from dataclasses import replace

from pydantic import TypeAdapter
from sqlalchemy import Connection

from bot.context import Context
from bot.services.messages import Caller
from bot.services.pool import imports
from bot.services.pool.drafts import Draft
from bot.services.pool.reading import FileReading
from engine.errors import Refusal
from engine.importers import motion_list
from engine.importers.entries import Entry
from engine.names import quoted
from engine.text.normalise import tidy
from engine.values import other_side
from storage import choices, waiting_imports
from storage.schema import now
from storage.waiting_imports import State
from storage.waiting_imports import WaitingImport as WaitingImport

MAX_WAITING = 10
GONE = "That import has been accepted or discarded. Run /pool review for the ones that are waiting."
NUMBERS = re.compile(r"(\d{1,6})(?:[-–](\d{1,6}))?")
_DRAFT = TypeAdapter(Draft)


def begin(context: Context, caller: Caller, data: bytes, filename: str, topic: str, side: str) -> WaitingImport:
    server, member = _member(caller)
    waiting = WaitingImport(uuid.uuid4().hex, server, member, tidy(filename), tidy(topic), tidy(side), now())
    with context.database.write() as connection:
        choices.lock(connection, server)
        if len(waiting_imports.of_server(connection, server)) >= MAX_WAITING:
            raise Refusal(f"{MAX_WAITING} imports are waiting here. Accept or discard some with /pool review.")
        waiting_imports.add(connection, waiting, data)
    return waiting


def begin_review(context: Context, caller: Caller, filename: str, draft: Draft) -> WaitingImport:
    """For a file that has been read already."""
    return move_on(context, caller, begin(context, caller, b"", filename, "", ""), "review", draft)


def pending(context: Context, caller: Caller) -> list[WaitingImport]:
    """Oldest first."""
    with context.database.read() as connection:
        return waiting_imports.of_server(connection, _member(caller)[0])


def get(context: Context, caller: Caller, import_id: str) -> WaitingImport:
    with context.database.read() as connection:
        return _found(connection, caller, import_id)


def read(context: Context, caller: Caller, waiting: WaitingImport) -> FileReading:
    with context.database.read() as connection:
        data = waiting_imports.file_of(connection, waiting.id)
    if data is None:
        raise Refusal(GONE)
    return imports.read(context, caller, data, waiting.filename, waiting.topic, waiting.side)


def move_on(
    context: Context, caller: Caller, waiting: WaitingImport, state: State, content: Draft | str = ""
) -> WaitingImport:
    waiting = replace(waiting, state=state, content=content if isinstance(content, str) else _packed(content))
    with context.database.write() as connection:
        if not waiting_imports.save(connection, waiting):
            raise Refusal(GONE)
    return waiting


def draft_of(waiting: WaitingImport) -> Draft:
    if waiting.state != "review":
        raise Refusal(GONE)
    return _DRAFT.validate_json(waiting.content)


def correct(
    context: Context, caller: Caller, import_id: str, dropped: str, moved: str, restored: str = ""
) -> WaitingImport:
    """Each is a list of numbers, such as "2, 5-7": those to leave out, to move to the other side, and to put back."""
    with context.database.write() as connection:
        choices.lock(connection, _member(caller)[0])
        waiting = _found(connection, caller, import_id)
        draft = draft_of(waiting)
        out, across, back = (_numbers(typed, len(draft.entries)) for typed in (dropped, moved, restored))
        owners = {draft.entries[number - 1].develops for number in back} - {""}
        back |= {number for number, entry in enumerate(draft.entries, 1) if entry.key in owners}
        draft.dropped = sorted((set(draft.dropped) - back) | out)
        keys = {draft.entries[number - 1].key for number in across}
        keys |= {entry.key for entry in draft.entries if entry.develops in keys}
        draft.entries = [_moved(entry, keys) for entry in draft.entries]
        for number in back:
            draft.entries[number - 1] = replace(draft.entries[number - 1], left_out="", is_marked=True)
        waiting = replace(waiting, content=_packed(draft))
        waiting_imports.save(connection, waiting)
    return waiting


def as_file(waiting: WaitingImport) -> tuple[str, bytes]:
    """A name and a file of what would be imported, which imports again."""
    draft = draft_of(waiting)
    if draft.counted == "motions":
        return "motions.jsonl", motion_list.write((entry.text, entry.quote) for entry in draft.accepted())
    return "import.csv", imports.as_table(draft.accepted())


def end(
    context: Context, caller: Caller, waiting: WaitingImport, write: Callable[[Connection], list[str]]
) -> WaitingImport:
    """Write what was imported, unless the import was discarded or corrected meanwhile. `write` gives the report."""
    with context.database.write() as connection:
        choices.lock(connection, waiting.guild_id)
        if _found(connection, caller, waiting.id) != waiting:
            raise Refusal("That import was changed while I added it. Look at it again with /pool review.")
        ended = replace(waiting, state="ended", content="\n".join(write(connection)))
        waiting_imports.save(connection, ended)
    return ended


def discard(context: Context, caller: Caller, import_id: str) -> None:
    with context.database.write() as connection:
        waiting_imports.remove(connection, _member(caller)[0], import_id)


def _moved(entry: Entry, keys: set[str]) -> Entry:
    """Of two units that end up on one side, neither answers the other. A part that moves alone becomes a point."""
    moves = entry.key in keys
    if moves and entry.develops and entry.develops not in keys:
        entry = replace(entry, develops="", part="reading" if entry.part == "reading" else "")
    answers = tuple(key for key in entry.answers if (key in keys) == moves)
    return replace(entry, side=other_side(entry.side) if moves else entry.side, answers=answers)


def _packed(draft: Draft) -> str:
    return _DRAFT.dump_json(draft).decode()


def _member(caller: Caller) -> tuple[int, int]:
    if caller.guild_id is None or caller.user_id is None:
        raise Refusal("An import belongs to a server. Use this command in one.")
    return caller.guild_id, caller.user_id


def _found(connection: Connection, caller: Caller, import_id: str) -> WaitingImport:
    if not (waiting := waiting_imports.get(connection, _member(caller)[0], import_id)):
        raise Refusal(GONE)
    return waiting


def _numbers(typed: str, highest: int) -> set[int]:
    numbers: set[int] = set()
    for part in typed.replace(",", " ").replace(" - ", "-").split():
        found = NUMBERS.fullmatch(part)
        first, last = (int(found[1]), int(found[2] or found[1])) if found else (0, 0)
        if not 1 <= first <= last <= highest:
            raise Refusal(f'{quoted(part)} is not on the list. Give numbers from 1 to {highest}, such as "2, 5-7".')
        numbers.update(range(first, last + 1))
    return numbers
