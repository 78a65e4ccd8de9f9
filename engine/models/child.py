"""Long preparation in a child process, which gives all its memory back and does not outlive its parent."""

import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

ROOT = Path(__file__).parents[2]


def run(module: str, *arguments: object, hear: Callable[[str], None]) -> int:
    """The module's exit status. `hear` gets each line that it prints."""
    # Started in the caller's folder, for the sake of relative paths in the environment.
    program = f"import runpy, sys; sys.path[:0] = [{str(ROOT)!r}]; runpy.run_module({module!r}, run_name='__main__')"
    command = [sys.executable, "-P", "-c", program, *map(str, arguments)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        first_to_go(process.pid)
        for line in process.stdout or ():
            hear(line.strip())
        return process.wait()


def first_to_go(pid: int) -> None:
    """When Linux runs out of memory, it is to kill this process and not the bot."""
    with suppress(OSError):
        Path(f"/proc/{pid}/oom_score_adj").write_text("1000")


def leave_with_parent(clean_up: Callable[[], object]) -> None:
    """For the child: clean up and exit at a signal, or when the parent's end of standard input closes."""

    def leave(*_: object) -> None:
        try:
            clean_up()
        finally:
            os._exit(1)

    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, leave)
    # On Windows a library that is being loaded may look at standard input, and hangs if a thread is waiting on that.
    parent = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    threading.Thread(target=lambda: leave(os.read(parent, 1)), daemon=True).start()
