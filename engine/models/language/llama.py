"""llama.cpp, for the CPU and Metal. It runs in a child process, so that its crash is not the bot's."""

import json
import logging
import os
import secrets
import signal
import subprocess
import sys
import threading
import weakref
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from importlib.metadata import version
from os.path import commonprefix
from pathlib import Path

import httpx
from pydantic import SecretStr

from engine.config import EndpointSettings
from engine.models import child
from engine.models.language import conversion
from engine.models.language.chat_server import ChatServer, Check, Json, ServerFault
from engine.models.language.exchange import Overdue, Peer
from engine.models.language.interface import TOO_LONG, Prompt, Usage, WriterDown
from engine.models.language.preambles import Preambles
from engine.models.language.slots import Slots
from engine.ticket import Ticket

SERVER = Path(__file__).with_name("llama_server.py")
SLOTS = 4  # answers that are written at once
CONTEXT_TOKENS = 5120  # shared by the slots
BYTES_A_TOKEN = 3.5  # a little under English's
# Each token reads all the weights, and on a virtual machine small pages slow that down. Only glibc heeds this.
HUGE_PAGES = {"GLIBC_TUNABLES": "glibc.malloc.hugetlb=1"}
LONGEST_START, LONGEST_CALL = 300, 600  # seconds

log = logging.getLogger(__name__)


class Llama(ChatServer):
    def __init__(self, file: Path, threads: int, on_gpu: bool, usage: Usage) -> None:
        key, folder = secrets.token_urlsafe(32), _folder_for_preambles()
        slots = Slots(SLOTS, CONTEXT_TOKENS, keeps_places=True)
        options = {"path": str(file), "key": key, "threads": threads, "on_gpu": on_gpu}
        self.process, self.address = _start(options | {"slots": len(slots), "tokens": CONTEXT_TOKENS, "saves": folder})
        weakref.finalize(self, _stop, self.process)
        url = f"{self.address}/v1"
        super().__init__(EndpointSettings(url=url, key=SecretStr(key), timeout=LONGEST_CALL, continues=True))
        self.usage, self.slots = usage, slots
        self.peer = Peer(key, is_local=True, health_url=f"{self.address}/health")
        identity = f"{file.resolve()} {file.stat().st_mtime_ns} {version('xllamacpp')} {on_gpu}"
        preambles = Preambles(self.address, self.peer, Path(folder), identity, usage)
        self._preambles = None
        with ThreadPoolExecutor(1) as thread, suppress(httpx.HTTPError, Overdue):  # the caller may run an event loop
            self._preambles = preambles if thread.submit(preambles.can_be_kept).result() else None

    @property
    def is_alive(self) -> bool:
        return self.process.poll() is None

    def _runs(self, prompts: Sequence[Prompt]) -> list[list[Prompt]]:
        """A slot does not read again what it has just read, which often saves more than writing side by side does."""
        runs: list[list[Prompt]] = []
        for prompt in prompts:
            if self._preambles and runs and _shared_characters(runs[-1][-1], prompt) > 2 * prompt.max_tokens:
                runs[-1].append(prompt)
            else:
                runs.append([prompt])
        return runs

    def _ask_in_turn(self, prompt: Prompt, extra: Json, held: Ticket, check: Check, tokens: int = 0) -> Json:
        size = sum(len(text.encode()) for text in (prompt.opening, *(one["content"] for one in prompt.messages)))
        tokens = tokens or round(size / BYTES_A_TOKEN) + 6 * len(prompt.messages) + prompt.max_tokens
        try:
            return super()._ask_in_turn(prompt, extra, held, check, tokens)
        except ServerFault as fault:
            if fault.status == 400:
                raise WriterDown(TOO_LONG) from fault
            if fault.status == 500 and tokens < CONTEXT_TOKENS:  # the slots ran out of room together, so go alone
                return self._ask_in_turn(prompt, extra, held, check, CONTEXT_TOKENS)
            raise

    def _prepare(self, prompt: Prompt, slot: int, check: Check) -> Json:
        if self._preambles is None:
            return {}
        self._preambles.put(prompt.preamble, slot, check)
        return {"id_slot": slot}

    def _overdue(self) -> ServerFault:
        self.process.kill()
        self.process.wait()
        return self._fault("llama.cpp hung, and will be started again")


def _shared_characters(first: Prompt, second: Prompt) -> int:
    if first.preamble != second.preamble:
        return 0
    rests = [[message["content"] for message in one.messages[len(one.preamble) :]] for one in (first, second)]
    return len(commonprefix(["\n".join([*rests[0], first.opening]), "\n".join([*rests[1], second.opening])]))


def _folder_for_preambles() -> str:
    """Empty if there can be none."""
    folder = conversion.cache() / "preambles"
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return f"{folder}{os.sep}" if os.access(folder, os.W_OK) else ""


def _start(options: Json) -> tuple["subprocess.Popen[str]", str]:
    """The process and its address. The key goes through a pipe, since other users can read a command line."""
    process = subprocess.Popen(
        [sys.executable, "-P", str(SERVER)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,  # its errors can quote a member's text
        text=True,
        env=HUGE_PAGES | {name: value for name, value in os.environ.items() if not name.startswith("LLAMA_")},
        process_group=0,  # Ctrl-C must not end it while the last requests are being finished
    )
    child.first_to_go(process.pid)
    watchdog = threading.Timer(LONGEST_START, process.kill)
    watchdog.daemon = True
    watchdog.start()
    with suppress(BrokenPipeError):
        print(json.dumps(options), file=process.stdin, flush=True)
    address = next((line.strip() for line in process.stdout or () if line.startswith("http")), None)
    watchdog.cancel()
    if address is None:
        cause = _cause(process.wait())
        _stop(process)
        log.error("llama.cpp could not load %s: %s", options["path"], cause)
        raise WriterDown(f"The language model could not be loaded: {cause}. Tell the bot's operator.")
    return process, address


def _cause(status: int) -> str:
    if status == -signal.SIGILL:
        return "this processor lacks instructions that llama.cpp was built with, such as AVX2"
    if status == -9:
        return "it was killed, most likely for lack of memory"
    return f"its file is damaged or of an unknown kind, or memory is short (exit status {status})"


def _stop(process: "subprocess.Popen[str]") -> None:
    with suppress(BrokenPipeError), process:
        process.kill()
