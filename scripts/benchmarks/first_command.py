"""A fresh installation's first commands, beside a release's: python -m scripts.benchmarks.first_command FOLDER

FOLDER is a checkout of that release. The two take turns, each run in a new process with an empty home. Unix only.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from scripts.benchmarks.speed import ROOT

COMMANDS = {"start-up": ["--help"], "a library case": ["argue", "nuclear-energy", "pro", "logos"]}
RUNS = 3


def cost(root: Path, arguments: list[str]) -> tuple[float, float]:
    """The seconds, and the peak memory in the system's own unit."""
    with tempfile.TemporaryDirectory() as home:
        environment, started = os.environ | {"ROSTRUM_HOME": home}, time.perf_counter()
        command = [sys.executable, "-m", "bot", *arguments]
        process = subprocess.Popen(command, cwd=root, env=environment, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            raise SystemExit(f"rostrum {' '.join(arguments)} failed in {root}")
        return time.perf_counter() - started, usage.ru_maxrss


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("release", type=Path)
    release = parser.parse_args().release
    for name, arguments in COMMANDS.items():
        runs = [(*cost(ROOT, arguments), *cost(release, arguments)) for _ in range(RUNS)]
        seconds, memory, their_seconds, their_memory = map(statistics.median, zip(*runs, strict=True))
        print(f"{name}: {seconds:.1f} s, {seconds / their_seconds:.2f} of the release's", end="; ")
        print(f"memory {memory / their_memory:.2f} of the release's")


if __name__ == "__main__":
    main()
