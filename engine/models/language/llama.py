"""llama.cpp, for the CPU and Metal. It runs in a child process, so that its crash is not the bot's."""

import json
import logging
import os
import secrets
import subprocess
import sys
import threading
import weakref
from collections.abc import Sequence
from pathlib import Path

from pydantic import SecretStr

from engine.config import EndpointSettings
from engine.models.language.chat_server import ChatServer
from engine.models.language.interface import LanguageModel, Prompt, WriterDown

SERVER = Path(__file__).with_name("llama_server.py")
LONGEST_CALL = 300  # seconds

log = logging.getLogger(__name__)


class Llama(LanguageModel):
    def __init__(self, file: Path, threads: int, on_gpu: bool) -> None:
        super().__init__()
        self._options = {"path": str(file), "threads": threads, "on_gpu": on_gpu}
        self._running: tuple[subprocess.Popen[str], ChatServer] | None = None
        self._starting = threading.Lock()

    def finish(self, prompts: Sequence[Prompt]) -> list[str]:
        return self._server().finish(prompts)

    def odds(self, prompts: Sequence[Prompt]) -> list[float]:
        return self._server().odds(prompts)

    def load(self) -> None:
        self._server()

    def _server(self) -> ChatServer:
        with self._starting:
            if self._running is None or self._running[0].poll() is not None:
                self._running = self._start()
            return self._running[1]

    def _start(self) -> tuple["subprocess.Popen[str]", ChatServer]:
        # The key goes through a pipe, since other users can read a command line. Without it the server answers 401.
        key = secrets.token_urlsafe(32)
        process = subprocess.Popen(
            [sys.executable, "-P", str(SERVER)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,  # its errors can quote a member's text
            text=True,
            env={name: value for name, value in os.environ.items() if not name.startswith("LLAMA_")},
            start_new_session=True,  # Ctrl-C must not end it while the last requests are being finished
        )
        weakref.finalize(self, _stop, process)
        assert process.stdin and process.stdout
        print(json.dumps(self._options | {"key": key}), file=process.stdin, flush=True)
        address = next((line.strip() for line in process.stdout if line.startswith("http")), None)
        if address is None:
            log.error("llama.cpp could not load %s (exit status %s)", self._options["path"], process.wait())
            raise WriterDown("The language model could not be loaded, so ask the bot's operator to run rostrum doctor.")
        settings = EndpointSettings(url=f"{address}/v1", key=SecretStr(key), timeout=LONGEST_CALL, continues=True)
        server = ChatServer(settings, trust_environment=False)  # a proxy must not be sent members' text
        server.usage = self.usage
        return process, server


def _stop(process: "subprocess.Popen[str]") -> None:
    with process:
        process.kill()
