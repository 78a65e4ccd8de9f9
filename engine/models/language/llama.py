"""llama.cpp, for the CPU and Metal. It runs in a child process, so that its crash is not the bot's."""

import asyncio
import json
import logging
import os
import secrets
import signal
import subprocess
import sys
import threading
import weakref
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

import httpx
from pydantic import SecretStr

from engine.config import EndpointSettings
from engine.models import child
from engine.models.language import conversion
from engine.models.language.back_end import Call, Crowded
from engine.models.language.chat_server import ChatServer, import_client
from engine.models.language.exchange import Json, certificates
from engine.models.language.interface import TOO_LONG, Usage, WriterDown
from engine.models.language.preambles import Preambles
from engine.models.language.response import fault
from engine.models.language.slots import Slots

SERVER = Path(__file__).with_name("llama_server.py")
SLOTS = 4  # answers that are written at once
CONTEXT_TOKENS = 8192  # shared by the slots: a speech of 16,000 characters, with a task's examples and its answer
# Each token reads all the weights, and on a virtual machine small pages slow that down. Only glibc heeds this.
HUGE_PAGES = {"GLIBC_TUNABLES": "glibc.malloc.hugetlb=1"}
LONGEST_START, LONGEST_SILENCE = 300, 900  # seconds. A call is silent while another's long prompt is read
PROBE_SECONDS, PROBE_PATIENCE = 5, 30

log = logging.getLogger(__name__)


class Llama(ChatServer):
    is_embedded = True

    def __init__(self, file: Path, threads: int, on_gpu: bool, usage: Usage) -> None:
        key, folder = secrets.token_urlsafe(32), _folder_for_preambles()
        options = {"path": str(file), "key": key, "threads": threads, "on_gpu": on_gpu}
        self.process, started = _start(options | {"slots": SLOTS, "tokens": CONTEXT_TOKENS, "saves": folder})
        weakref.finalize(self, _stop, self.process)
        self.address, self.device = started["address"], started["device"]
        url = f"{self.address}/v1"
        super().__init__(EndpointSettings(url=url, key=SecretStr(key), timeout=LONGEST_SILENCE, continues=True))
        self.usage, self.slots = usage, Slots(SLOTS, CONTEXT_TOKENS)
        identity = f"{file.resolve()} {file.stat().st_mtime_ns} {version('xllamacpp')} {self.device}"
        self._preambles = Preambles(self.post, self.slots, Path(folder), identity, usage) if folder else None

    @property
    def is_alive(self) -> bool:
        return self.process.poll() is None

    async def post(self, path: str, body: Json) -> Json | None:
        """A request to llama.cpp's own interface. None if it is refused."""
        async with self._connection() as client:
            response = await client.post(path, json=body, timeout=LONGEST_SILENCE)
        return response.json() if response.is_success else None

    async def _ask(self, call: Call) -> None:
        work, frozen = asyncio.create_task(self._prepare_and_ask(call)), asyncio.create_task(self._until_frozen())
        try:
            await asyncio.wait([work, frozen], return_when=asyncio.FIRST_COMPLETED)
            return (work if work.done() else frozen).result()
        except httpx.HTTPError as error:
            raise TimeoutError from error
        finally:
            work.cancel()
            frozen.cancel()
            await asyncio.gather(work, frozen, return_exceptions=True)

    async def _prepare_and_ask(self, call: Call) -> None:
        if self._preambles and call.prompt.preamble and not call.claim.is_returning:
            await self._preambles.put(call.prompt.preamble, call.claim.slot)
        await super()._ask(call)

    def _extra(self, call: Call) -> Json:
        return {"id_slot": call.claim.slot.number}

    async def _until_frozen(self) -> None:
        """Raises once the server stops answering, which tells a frozen one from a slow one."""
        while True:
            await asyncio.sleep(PROBE_SECONDS)
            async with self._connection() as client:
                await client.get("health", timeout=PROBE_PATIENCE)

    def _connection(self) -> httpx.AsyncClient:
        headers = {"Authorization": f"Bearer {self.settings.key.get_secret_value()}"}
        return httpx.AsyncClient(base_url=self.address, headers=headers, trust_env=False, verify=certificates())

    def _failure(self, error: Exception, call: Call) -> Exception:
        if isinstance(error, TimeoutError):
            self.process.kill()
            self.process.wait()
            return fault("llama.cpp crashed or hung, and will be started again")
        if "context size" in str(error).lower():
            return Crowded() if call.claim.tokens < CONTEXT_TOKENS else WriterDown(TOO_LONG)
        return super()._failure(error, call)


def _folder_for_preambles() -> str:
    """Empty if there can be none."""
    folder = conversion.cache() / "preambles"
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return f"{folder}{os.sep}" if os.access(folder, os.W_OK) else ""


def _start(options: Json) -> tuple["subprocess.Popen[str]", Json]:
    """The process, and its address and device. The key goes through a pipe, since others can read a command line."""
    process = subprocess.Popen(
        [sys.executable, "-P", str(SERVER)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,  # its errors can quote a member's text
        text=True,
        env=HUGE_PAGES | {name: value for name, value in os.environ.items() if not name.startswith("LLAMA_")},
        # Ctrl-C must not end it while the last requests are being finished. Each system ignores the other's way.
        process_group=0,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )
    child.first_to_go(process.pid)
    watchdog = threading.Timer(LONGEST_START, process.kill)
    watchdog.daemon = True
    watchdog.start()
    with suppress(BrokenPipeError):
        print(json.dumps(options), file=process.stdin, flush=True)
    import_client()  # while the child loads the model
    started = next((json.loads(line) for line in process.stdout or () if line.startswith('{"address"')), None)
    watchdog.cancel()
    if started is None:
        cause = _cause(process.wait())
        _stop(process)
        log.error("llama.cpp could not load %s: %s", options["path"], cause)
        raise WriterDown(f"The language model could not be loaded: {cause}. Tell the bot's operator.")
    return process, started


def _cause(status: int) -> str:
    if status == -signal.SIGILL:
        return "this processor lacks instructions that llama.cpp was built with, such as AVX2"
    if status == -9:
        return "it was killed, most likely for lack of memory"
    return f"its file is damaged or of an unknown kind, or memory is short (exit status {status})"


def _stop(process: "subprocess.Popen[str]") -> None:
    with suppress(BrokenPipeError), process:
        process.kill()
