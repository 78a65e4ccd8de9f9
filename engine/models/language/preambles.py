"""What llama.cpp computed for each prompt's instruction and examples, kept on disk so that it reads them only once.

A slot is restored from such a file in milliseconds, where reading the words again takes seconds. Only a prompt's
`preamble` is ever saved, and that holds nothing of a member's.
"""

import hashlib
import json
import os
import threading
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from engine.models.language.exchange import Peer
from engine.models.language.interface import ChatMessage, Usage

Json = dict[str, Any]
REQUEST = "REQUEST-GOES-HERE"
MOST_BYTES = 1_000_000_000
LONGEST_READ = 300  # seconds
CHECK_SECONDS = 0.1


class Preambles:
    def __init__(self, address: str, peer: Peer, folder: Path, model: str, usage: Usage) -> None:
        self._address, self._peer, self._folder, self._model, self._usage = address, peer, folder, model, usage
        self._held: dict[int, str] = {}  # by slot
        self._reading: defaultdict[str, threading.Lock] = defaultdict(threading.Lock)

    def can_be_kept(self) -> bool:
        return self._post("slots/0?action=erase", {}, lambda: None) is not None

    def put(self, preamble: tuple[ChatMessage, ...], slot: int, check: Callable[[], None]) -> None:
        """If this fails, the request that follows is merely slower."""
        held, text = self._held.pop(slot, None), self._text(preamble, check) if preamble else ""
        if not text:
            return
        name = f"{hashlib.sha256((self._model + text).encode()).hexdigest()[:24]}.bin"
        if held != name:
            while not self._reading[name].acquire(timeout=CHECK_SECONDS):  # another slot may be about to save it
                check()
            try:
                if not self._restore(name, slot, check):
                    self._read_and_save(text, name, slot, check)
            finally:
                self._reading[name].release()
        self._held[slot] = name

    def _text(self, preamble: tuple[ChatMessage, ...], check: Callable[[], None]) -> str:
        """Asked each time, since some chat templates hold the date."""
        messages = [*preamble, {"role": "user", "content": REQUEST}]
        body = {"messages": messages, "chat_template_kwargs": {"enable_thinking": False}}
        text: str = (self._post("apply-template", body, check) or {}).get("prompt", "")
        return text.rpartition(REQUEST)[0]

    def _restore(self, name: str, slot: int, check: Callable[[], None]) -> bool:
        try:
            os.utime(self._folder / name)  # those used least lately are removed first
        except OSError:
            return False
        return self._post(f"slots/{slot}?action=restore", {"filename": name}, check) is not None

    def _read_and_save(self, text: str, name: str, slot: int, check: Callable[[], None]) -> None:
        answer = self._post("completion", {"prompt": text, "n_predict": 0, "id_slot": slot}, check)
        if answer is None:  # the slot may still hold the last member's words
            return
        timings = answer["timings"]
        self._usage.add(tokens_read=timings["prompt_n"], seconds_reading=timings["prompt_ms"] / 1000)
        partial = f"{name}.{os.getpid()}"
        with suppress(OSError):
            if self._post(f"slots/{slot}?action=save", {"filename": partial}, lambda: None):
                (self._folder / partial).replace(self._folder / name)
            (self._folder / partial).unlink(missing_ok=True)
            self._prune()

    def _prune(self) -> None:
        room = MOST_BYTES
        for file in sorted(self._folder.iterdir(), key=lambda file: -file.stat().st_mtime):
            if (room := room - file.stat().st_size) < 0:
                file.unlink()

    def _post(self, path: str, body: Json, check: Callable[[], None]) -> Json | None:
        status, text = self._peer.post(f"{self._address}/{path}", body, time.perf_counter() + LONGEST_READ, check)
        return json.loads(text) if status == 200 else None
