"""What llama.cpp computed for each prompt's instruction and examples, kept on disk so that it reads them only once.

A slot is restored from such a file in milliseconds, where reading the words again takes seconds. Only a prompt's
`preamble` is ever saved, and that holds nothing of a member's.
"""

import asyncio
import hashlib
import os
import threading
from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path

from engine.models.language.exchange import CHECK_SECONDS, Json
from engine.models.language.interface import ChatMessage, Usage
from engine.models.language.slots import Slot, Slots

Post = Callable[[str, Json], Awaitable[Json | None]]
REQUEST = "REQUEST-GOES-HERE"
MOST_BYTES = 1_000_000_000


class Preambles:
    def __init__(self, post: Post, slots: Slots, folder: Path, model: str, usage: Usage) -> None:
        self._post, self._slots, self._folder, self._model, self._usage = post, slots, folder, model, usage
        self._reading: defaultdict[str, threading.Lock] = defaultdict(threading.Lock)

    async def put(self, preamble: tuple[ChatMessage, ...], slot: Slot) -> None:
        """If this fails, the request that follows is merely slower."""
        if not (text := await self._text(preamble)):
            return
        name = f"{hashlib.sha256((self._model + text).encode()).hexdigest()[:24]}.bin"
        # Another slot may be about to save it. Each call has its own event loop, so they can share no asyncio lock.
        while not self._reading[name].acquire(blocking=False):  # noqa: ASYNC110
            await asyncio.sleep(CHECK_SECONDS)
        read, slot.text = slot.text, ""  # if this is broken off, the call must not take the slot to be ready
        try:
            if not await self._restore(name, slot):
                await self._read_and_save(text, name, slot)
            slot.text = read
        finally:
            self._reading[name].release()

    async def _text(self, preamble: tuple[ChatMessage, ...]) -> str:
        """Asked each time, since some chat templates hold the date."""
        messages = [*preamble, {"role": "user", "content": REQUEST}]
        body = {"messages": messages, "chat_template_kwargs": {"enable_thinking": False}}
        text: str = (await self._post("apply-template", body) or {}).get("prompt", "")
        return text.rpartition(REQUEST)[0]

    async def _restore(self, name: str, slot: Slot) -> bool:
        try:
            os.utime(self._folder / name)  # those used least lately are removed first
        except OSError:
            return False
        while await self._post(f"slots/{slot.number}?action=restore", {"filename": name}) is None:
            # What other slots last read may fill the context, and llama.cpp makes no room for a restore.
            if not (stale := next((other for other in self._slots.unused() if other.text), None)):
                return False
            stale.text = ""
            await self._post(f"slots/{stale.number}?action=erase", {})
        return True

    async def _read_and_save(self, text: str, name: str, slot: Slot) -> None:
        answer = await self._post("completion", {"prompt": text, "n_predict": 0, "id_slot": slot.number})
        if answer is None:  # the slot may still hold the last member's words
            return
        timings = answer["timings"]
        self._usage.add(tokens_read=timings["prompt_n"], seconds_reading=timings["prompt_ms"] / 1000)
        partial = self._folder / f"{name}.{os.getpid()}"
        with suppress(OSError):
            saving = asyncio.ensure_future(self._post(f"slots/{slot.number}?action=save", {"filename": partial.name}))
            try:
                await asyncio.shield(saving)
            finally:  # even if the call is given up: a late save would catch the next member's words in the slot
                if await saving:
                    partial.replace(self._folder / name)
                partial.unlink(missing_ok=True)
            self._prune()

    def _prune(self) -> None:
        room = MOST_BYTES
        for file in sorted(self._folder.iterdir(), key=lambda file: -file.stat().st_mtime):
            if (room := room - file.stat().st_size) < 0:
                file.unlink()
