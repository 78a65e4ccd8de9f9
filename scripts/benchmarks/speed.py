"""Time, tokens and peak memory of each command, beside the bare model and the back end's own rates, in one run.

    python -m scripts.benchmarks.speed [--requests 12] [--written 3] [--only argue] [--paper]

The profile and the model are those of the settings. Each command has a fresh process, and the times leave loading out
and count refusals. "pool" requests are on the library's topics. "real" ones are tournament motions and readers'
comments, of which the first is not counted: it reads the prompts' fixed parts, as only an installation's first does.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from bot.config import load_settings
from bot.context import Context, open_context
from bot.services.assist import use_cases
from bot.services.messages import Caller
from bot.services.pool import pools
from engine import library, loading
from engine.errors import Refusal
from scripts.benchmarks.bare import bare as bare_answer
from scripts.benchmarks.traffic import Requests, gigabytes, machine, pool_topics

Json = dict[str, Any]
ROOT = Path(__file__).parents[2]
COMMANDS = ("argue", "reframe", "rebut", "frames")
BARE = {
    "argue": "Motion: {topic}\n\nWrite a debate case of five sentences for the {stance} side, using {strategy}.",
    "reframe": "The debate: {topic}\n\nMy comment: {text}\n\nRewrite my comment in another frame, keeping my side.",
    "rebut": "The debate: {topic}\n\nA reader's comment: {text}\n\nRebut this comment in one short paragraph.",
}
BARE_TOKENS = 300


def embed_library() -> None:
    context = open_context(load_settings())
    for topic in pool_topics():
        pools.pool(context, None, library.topics()[topic])


def sample(kind: str, count: int) -> list[Json]:
    requests = Requests()
    return [requests.next(kind) for _ in range(count)]


def measured(context: Context, work: Callable[[], object]) -> Json:
    before, started, loaded = asdict(context.models.writer.usage), time.perf_counter(), loading.seconds()
    refused, peak, done = True, [gigabytes(os.getpid())], threading.Event()

    def watch() -> None:
        while not done.wait(0.25):
            peak.append(gigabytes(os.getpid()))

    threading.Thread(target=watch, daemon=True).start()
    with suppress(Refusal):
        work()
        refused = False
    seconds = time.perf_counter() - started - (loading.seconds() - loaded)
    done.set()
    used = {name: total - before[name] for name, total in asdict(context.models.writer.usage).items()}
    return used | {"seconds": seconds, "refused": refused, "peak": max(*peak, gigabytes(os.getpid()))}


def time_command(command: str, count: int, written: int, paper: bool) -> dict[str, list[Json]]:
    context = open_context(load_settings())

    def timed(requests: list[Json], **more: object) -> list[Json]:
        parsed = [use_cases.REQUESTS[command].model_validate({"seed": 0} | one | more) for one in requests]
        return [measured(context, partial(use_cases.run_and_store, context, Caller(), command, one)) for one in parsed]

    rows = {f"{command}, pool": timed(sample(f"{command}, pool", count))}
    if paper and command == "reframe":
        rows["reframe --method paper"] = timed(sample("reframe, pool", count), method="paper")
    if written and context.models.has_writer:
        real = sample(f"{command}, real", 1 + written)
        rows[f"{command}, real"] = timed(real)[1:]
        if command == "argue":
            rows["argue, kept brief"] = timed(real[1:], seed=1)
    return rows


def time_bare_model(commands: list[str], written: int) -> dict[str, list[Json]]:
    context = open_context(load_settings())

    def timed(*requests: str, max_tokens: int = BARE_TOKENS) -> Json:
        write = partial(bare_answer, context.models, "You are a debater.", max_tokens=max_tokens)
        with ThreadPoolExecutor(len(requests)) as threads:
            return measured(context, lambda: list(threads.map(write, requests)))

    rows = {
        f"{command}, bare": [timed(BARE[command].format(**one)) for one in sample(f"{command}, real", 1 + written)[1:]]
        for command in commands
        if command in BARE
    }
    essays = [f"{theme}: write an essay." for theme in ("Rain", "Tea", "Maps", "Salt")]
    return rows | {"alone": [timed(essays[0], max_tokens=48)], "together": [timed(*essays, max_tokens=48)]}


def in_child(home: str, function: str, *arguments: object, root: Path = ROOT) -> Any:
    environment = {name: value for name, value in os.environ.items() if not name.startswith("ROSTRUM_DATABASE")}
    environment |= {"ROSTRUM_HOME": home, "TRANSFORMERS_VERBOSITY": "error"}
    program = f"import json; from scripts.benchmarks import speed; print(json.dumps(speed.{function}(*{arguments!r})))"
    return json.loads(
        subprocess.check_output([sys.executable, "-c", program], env=environment, cwd=root).splitlines()[-1]
    )


def total(runs: list[Json], name: str) -> float:
    return float(sum(run[name] for run in runs))


def own_rates(bare: dict[str, list[Json]]) -> tuple[float, float] | None:
    """The tokens that the back end reads and writes in a second, for one plain prompt at a time, if it reports them."""
    runs = [run for row, runs in bare.items() if row != "together" for run in runs]
    if not total(runs, "seconds_writing"):
        return None
    reads = total(runs, "tokens_read") / total(runs, "seconds_reading")
    writes = total(runs, "tokens_written") / total(runs, "seconds_writing")
    [together] = bare["together"]
    at_once = together["tokens_written"] / (together["seconds"] - together["tokens_read"] / reads)
    print(f"The back end reads {reads:.1f} tokens/s and writes {writes:.1f}, or {at_once:.1f} with four at once.\n")
    return reads, writes


def table_row(name: str, runs: list[Json], bare: list[Json] | None, rates: tuple[float, float] | None) -> str:
    p50, p95 = np.percentile([run["seconds"] for run in runs], [50, 95])
    read, written, peak = total(runs, "tokens_read"), total(runs, "tokens_written"), max(run["peak"] for run in runs)
    cells = [name, len(runs), f"{total(runs, 'refused'):.0f}", f"{p50:.2f} s", f"{p95:.2f} s"]
    cells += [f"{read / len(runs):.0f}", f"{written / len(runs):.0f}", f"{peak:.2f} GB"]
    if bare:
        bare_p50, bare_p95 = np.percentile([run["seconds"] for run in bare], [50, 95])
        ratios = [p50 / bare_p50, p95 / bare_p95, read / len(runs) / np.mean([run["tokens_read"] or 1 for run in bare])]
        ratios += [written / len(runs) / np.mean([run["tokens_written"] or 1 for run in bare])]
        cells.append(", ".join(f"{ratio:.2f}" for ratio in (*ratios, peak / max(run["peak"] for run in bare))))
    else:
        cells.append("")
    cells.append(f"{(read / rates[0] + written / rates[1]) / total(runs, 'seconds'):.0%}" if rates and written else "")
    return f"| {' | '.join(map(str, cells))} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--requests", type=int, default=12, help="for each command, on the pool")
    parser.add_argument("--written", type=int, default=3, help="for each command, on real motions and comments")
    parser.add_argument("--only", nargs="+", choices=COMMANDS, default=list(COMMANDS))
    parser.add_argument("--paper", action="store_true", help="also time the reframing paper's method")
    options, settings = parser.parse_args(), load_settings()
    print(f"Profile {settings.models.profile}; {machine()}\n", flush=True)
    with tempfile.TemporaryDirectory() as home:
        in_child(home, "embed_library")
        has_writer = settings.models.profile == "default" or settings.endpoint.url
        bare = (
            in_child(home, "time_bare_model", options.only, options.written) if has_writer and options.written else {}
        )
        rates = own_rates(bare)
        print(
            "| Command | Requests | Refused | p50 | p95 | Tokens read | Written | Peak memory "
            "| Those five over the bare model's | Share of the back end's rate |\n" + "|---" * 10 + "|"
        )
        for command in options.only:
            baseline = bare.get(f"{command}, bare")
            rows = in_child(home, "time_command", command, options.requests, options.written, options.paper)
            for name, runs in (rows | ({f"{command}, bare model": baseline} if baseline else {})).items():
                print(table_row(name, runs, baseline, rates), flush=True)


if __name__ == "__main__":
    main()
