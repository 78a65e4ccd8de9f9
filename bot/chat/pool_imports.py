"""Importing on Discord: the steps, the questions that a file leaves open, and the moderator's review."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

import discord

from bot.chat import import_review, render
from bot.chat.controls import DANGER, PRIMARY, Button, action, text_input
from bot.chat.render import Reply, escape
from bot.chat.turn import Turn
from bot.services.debate import motion_lists
from bot.services.pool import imports, waiting
from bot.services.pool.drafts import Draft, MotionMissing, SideMissing
from bot.services.pool.steps import Steps
from bot.services.pool.waiting import WaitingImport
from bot.worker import jobs
from bot.worker.dispatcher import NOTICE_SECONDS
from engine.errors import Refusal
from engine.importers import motion_list
from engine.importers.entries import LIMITS
from engine.importers.prep_sheet import SIDE_NAMES

MOST_IMPORTS = 3  # at once, since each holds its file in memory
PASTED = "pasted text"


async def upload(turn: Turn, file: discord.Attachment, topic: str, side: str) -> None:
    imports.check_size(turn.caller, file.size)
    with _one_at_a_time(turn):
        await _read(turn, await turn.call(waiting.begin, await file.read(), file.filename, topic, side))


def paste_form() -> discord.ui.Modal:
    inputs = [
        text_input("text", "A case, notes, an article, a map or a table", render.INPUT),
        text_input("topic", "The motion, unless the text states it", LIMITS["topic"], required=False, lines=False),
        text_input("side", "Its side, pro or con, if it has only one", 20, required=False, lines=False),
    ]
    return pasted.modal("Import pasted text", inputs)


@action("import-paste", "new", "moderator")
async def pasted(turn: Turn, text: str, topic: str = "", side: str = "") -> None:
    with _one_at_a_time(turn):
        await _read(turn, await turn.call(waiting.begin, text.encode(errors="replace"), PASTED, topic, side))


@action("import-ask", "modal", "moderator")
async def ask_motion(turn: Turn, import_id: str) -> None:
    inputs = [text_input("topic", "The motion", LIMITS["topic"], lines=False)]
    await turn.ask(answer.modal("Which motion is it about?", inputs, import_id, ""))


@action("import-answer", "update", "moderator")
async def answer(turn: Turn, import_id: str, side: str, topic: str = "") -> None:
    """Read the stored file again, with what the moderator has now said of it."""
    with _one_at_a_time(turn):
        asked = await turn.call(waiting.get, import_id)
        if asked.state in ("review", "ended"):
            await show(turn, asked)
            return
        answered = replace(asked, topic=topic or asked.topic, side=side or asked.side)
        await _read(turn, await turn.call(waiting.move_on, answered, "reading"), asked)


@action("import-page", "update", "moderator")
async def turn_page(turn: Turn, import_id: str, page: str) -> None:
    await show(turn, await turn.call(waiting.get, import_id), int(page))


@action("import-fix", "modal", "moderator")
async def ask_corrections(turn: Turn, import_id: str, page: str) -> None:
    draft = waiting.draft_of(await turn.call(waiting.get, import_id))
    asked = {"dropped": "Leave out these (such as 2, 5-7)", "restored": "Put these back"}
    asked |= {"moved": "Move these to the other side"} if draft.counted != "motions" else {}
    inputs = [text_input(name, label, render.INPUT, required=False, lines=False) for name, label in asked.items()]
    await turn.ask(correct.modal("Correct the import", inputs, import_id, page))


@action("import-correct", "update", "moderator")
async def correct(
    turn: Turn, import_id: str, page: str, dropped: str = "", moved: str = "", restored: str = ""
) -> None:
    await show(turn, await turn.call(waiting.correct, import_id, dropped, moved, restored), int(page))


@action("import-file", "new", "moderator")
async def download(turn: Turn, import_id: str) -> None:
    name, data = await asyncio.to_thread(waiting.as_file, await turn.call(waiting.get, import_id))
    advice = "To reword any of these, edit this file, import it, and discard the import that is waiting."
    await turn.send_files(advice, render.Upload(name, data))


@action("import-accept", "update", "moderator")
async def accept(turn: Turn, import_id: str) -> None:
    with _one_at_a_time(turn):
        reviewed = await turn.call(waiting.get, import_id)
        await show(turn, await _add(turn, reviewed, await asyncio.to_thread(waiting.draft_of, reviewed)))


@action("import-discard", "update", "moderator")
async def discard(turn: Turn, import_id: str) -> None:
    await turn.call(waiting.get, import_id)
    await turn.call(waiting.discard, import_id)
    await turn.show(render.notice("Discarded. Nothing was imported."))


def buttons_for(pending: list[WaitingImport]) -> list[list[Button]]:
    """Rows of buttons, each of which opens one waiting import."""
    buttons = [turn_page.button(f"Import: {each.filename}", each.id, 0) for each in pending]
    return [buttons[:5], buttons[5:]]


async def show(turn: Turn, shown: WaitingImport, page: int = 0) -> None:
    await turn.show(await asyncio.to_thread(_card, shown, page, turn.caller.guild_id in turn.bot.importing))
    if shown.state == "ended":  # only now, so that an outcome which Discord no longer took waits in /pool review
        await turn.call(waiting.discard, shown.id)


@contextmanager
def _one_at_a_time(turn: Turn) -> Iterator[None]:
    server, importing = turn.caller.guild_id, turn.bot.importing
    if server in importing or len(importing) >= MOST_IMPORTS:
        raise Refusal("I am busy with another import. Try again in a few minutes.")
    importing.add(server)
    try:
        yield
    finally:
        importing.remove(server)


async def _read(turn: Turn, started: WaitingImport, asked: WaitingImport | None = None) -> None:
    """`asked` is the question that led here, which stands again if the answer is refused."""
    try:
        reading = await turn.call(waiting.read, started)
        await _work_through(turn, started, reading)
        if reading.draft.needs_review:
            outcome = await turn.call(waiting.move_on, started, "review", reading.draft)
        else:
            outcome = await _add(turn, started, reading.draft)
    except MotionMissing as missing:
        outcome = await turn.call(waiting.move_on, started, "motion", missing.why)
    except SideMissing as missing:
        outcome = await turn.call(waiting.move_on, started, "side", missing.why)
    except Refusal as refusal:
        message = f"{refusal} Nothing was imported."
        if asked:
            await turn.call(waiting.move_on, asked, asked.state, asked.content)
        elif turn.interaction.is_expired():
            await turn.call(waiting.move_on, started, "ended", message)
        else:
            await turn.call(waiting.discard, started.id)
        raise Refusal(message) from refusal
    await show(turn, outcome)


async def _add(turn: Turn, started: WaitingImport, draft: Draft) -> WaitingImport:
    if draft.counted == "motions":
        if draft.replaces and (listed := await turn.call(motion_lists.own)):
            # The file first: if Discord does not take it, the list stays.
            old = render.Upload("motions.jsonl", motion_list.write((each.text, each.slide) for each in listed))
            await turn.whisper(render.notice("This is the list that is being replaced.").with_uploads(old))
        return await turn.call(waiting.end, started, partial(motion_lists.add_reviewed, turn.caller, draft))
    staged = await turn.call(imports.stage, draft)
    await _work_through(turn, started, staged)
    return await turn.call(waiting.end, started, lambda connection: staged.write(connection).summary())


async def _work_through(turn: Turn, started: WaitingImport, steps: Steps) -> None:
    """One short job at a time, so that everyone else's requests run in between."""
    told = time.monotonic()
    while steps.work:
        await asyncio.to_thread(steps.accept, await turn.job(jobs.POOL_IMPORT_STEP, steps.work))
        if time.monotonic() - told > NOTICE_SECONDS:
            told = time.monotonic()
            await turn.call(waiting.get, started.id)  # which ends the work if it has been discarded
            if not turn.interaction.is_expired():
                progress = f"{steps.stage}: {steps.done:,} of {steps.total:,}."
                await turn.notify(f"{progress} You need not wait: /pool review will have the outcome.")


def _card(shown: WaitingImport, page: int, is_running: bool) -> Reply:
    if shown.state == "review":
        return _review(shown, page)
    name, said = [("File", escape(shown.filename))], escape(shown.content)
    if shown.state == "ended":
        return render.card("Import finished", said, name)
    buttons = []
    if shown.state == "motion":
        card = render.card("Which motion is it about?", said, name)
        buttons = [ask_motion.button("Name the motion", shown.id, style=PRIMARY)]
    elif shown.state == "side":
        card = render.card("Which side is it on?", said, [*name, ("Motion", escape(shown.topic))])
        buttons = [answer.button(label, shown.id, side, style=PRIMARY) for side, label in SIDE_NAMES.items()]
    elif is_running:
        card = render.card("Import under way", "Look here again in a few minutes.", name)
    else:
        card = render.card("Import interrupted", "I was stopped before I had read it all.", name)
        buttons = [answer.button("Read it again", shown.id, "", style=PRIMARY)]
    return card.with_buttons([*buttons, discard.button("Discard", shown.id, style=DANGER)])


def _review(shown: WaitingImport, page: int) -> Reply:
    draft = waiting.draft_of(shown)
    kept, left = import_review.pages(draft)
    pages = [*kept, *left]
    page %= len(pages)
    footer = f"Page {page + 1} of {len(pages)}. None of these counts until you accept."
    card = render.card("Review this import", import_review.summary(draft, shown.filename), pages[page], footer=footer)
    paging = [turn_page.button("Previous", shown.id, page - 1), turn_page.button("Next", shown.id, page + 1)]
    # Two buttons cannot share an id, and a page's number counts round.
    to_left = [turn_page.button("Left out", shown.id, len(kept) + 2 * len(pages))] if left and page < len(kept) else []
    return card.with_buttons(
        [
            accept.button("Accept all", shown.id, style=PRIMARY, disabled=not kept),
            ask_corrections.button("Correct", shown.id, page),
            download.button("Download", shown.id),
            discard.button("Discard", shown.id, style=DANGER),
        ],
        [*paging, *to_left] if len(pages) > 1 else [],
    )
