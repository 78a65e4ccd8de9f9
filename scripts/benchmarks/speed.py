"""Time, start-up and peak memory of each command in each profile, as a Markdown table.

    python -m scripts.benchmarks.speed [--profiles small] [--requests 12]

Each row is a fresh process. Its start-up runs from launch to the first answer, less that answer's own time. The other
times leave loading out, and count refusals. A reframe is told its side. The library is embedded beforehand.
"""

import argparse
import json
import os
import random
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import numpy as np

from bot.config import load_settings
from bot.context import open_context
from bot.services.assist import use_cases
from bot.services.messages import Caller
from bot.services.pool import pools
from engine import library
from engine.errors import Refusal
from scripts.benchmarks import blind
from scripts.benchmarks.reframe import DATA, read

Json = dict[str, Any]
BASELINE, OFF_POOL = "reframe --method paper", "reframe, off the pool"
OFF_POOL_REQUESTS = 5
MAXRSS_PER_GB = 2**30 if sys.platform == "darwin" else 2**20


def sample(rows: list[Json], count: int) -> list[Json]:
    return random.Random(0).sample(rows, min(count, len(rows)))


def reframes(file: str, count: int, method: str) -> list[Json]:
    return [
        {key: row[key] for key in ("text", "topic", "add", "remove") if key in row}
        | {"side": row["truth"], "method": method}
        for row in sample(read(DATA / file), count)
    ]


def workload(profile: str, count: int) -> dict[str, tuple[str, list[Json]]]:
    """For each row of the table, the use case and its requests."""
    points = sample(blind.read_rows(DATA / "rebut-tune.tsv"), count)
    cases = [
        {"topic": topic, "stance": stance, "strategy": strategy}
        for topic in sorted(library.topics())
        for stance in ("pro", "con")
        for strategy in ("logos", "pathos")
    ]
    paper = reframes("reframe-tune.jsonl", count, "paper")
    rows = {
        BASELINE: ("reframe", paper),
        "reframe": ("reframe", reframes("reframe-tune.jsonl", count, "auto")),
        OFF_POOL: ("reframe", reframes("open-tune.jsonl", min(count, OFF_POOL_REQUESTS), "auto")),
        "argue": ("argue", sample(cases, count)),
        "frames": ("frames", [{"text": request["text"]} for request in paper]),
        "rebut": ("rebut", [{"text": point["text"]} for point in points]),
    }
    return {row: work for row, work in rows.items() if row != OFF_POOL or profile == "default"}


def embed_library() -> None:
    context = open_context(load_settings())
    for topic in library.topics().values():
        pools.pool(context, None, topic)


def time_row(row: str, count: int, launched: float) -> Json:
    context = open_context(load_settings())
    name, requests = workload(context.settings.models.profile, count)[row]
    if row == OFF_POOL:
        context.models.writer.load()
    seconds, refused, start_up = [], 0, 0.0
    for seed, request in enumerate(requests):
        started, loading = time.perf_counter(), context.models.loading_seconds
        try:
            use_cases.run_and_store(
                context, Caller(), name, use_cases.REQUESTS[name].model_validate(request | {"seed": seed})
            )
        except Refusal:
            refused += 1
        seconds.append(time.perf_counter() - started - (context.models.loading_seconds - loading))
        start_up = start_up or time.time() - launched - seconds[0]
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / MAXRSS_PER_GB
    return {"seconds": seconds, "refused": refused, "start_up": start_up, "peak": peak}


def in_child(home: str, profile: str, function: str, *arguments: object) -> Any:
    environment = {name: value for name, value in os.environ.items() if not name.startswith("ROSTRUM_DATABASE")}
    environment |= {"ROSTRUM_HOME": home, "ROSTRUM_MODELS__PROFILE": profile, "TRANSFORMERS_VERBOSITY": "error"}
    program = f"import json; from scripts.benchmarks import speed; print(json.dumps(speed.{function}(*{arguments!r})))"
    command, root = [sys.executable, "-c", program], Path(__file__).parents[2]
    return json.loads(subprocess.check_output(command, env=environment, cwd=root).splitlines()[-1])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--profiles", nargs="+", choices=["default", "small"], default=["default", "small"])
    parser.add_argument("--requests", type=int, default=12, help="for each row")
    options = parser.parse_args()
    threads = os.environ.get("OMP_NUM_THREADS", "unset")
    print(f"{os.cpu_count()} cores, OMP_NUM_THREADS {threads}, load average {os.getloadavg()[0]:.1f}\n")
    print("| Profile | Command | Requests | Refused | p50 | p95 | p50 over paper's | Start-up | Peak memory |")
    print("|---" * 9 + "|")
    with tempfile.TemporaryDirectory() as home:
        in_child(home, "small", "embed_library")
        for profile in options.profiles:
            medians = {}
            for row in workload(profile, options.requests):
                timed = in_child(home, profile, "time_row", row, options.requests, time.time())
                medians[row], p95 = np.percentile(timed["seconds"], [50, 95])
                print(
                    f"| {profile} | {row} | {len(timed['seconds'])} | {timed['refused']} | {medians[row]:.3f} s "
                    f"| {p95:.3f} s | {medians[row] / medians[BASELINE]:.3f} | {timed['start_up']:.1f} s "
                    f"| {timed['peak']:.2f} GB |",
                    flush=True,
                )


if __name__ == "__main__":
    main()
