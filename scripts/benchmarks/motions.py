"""Cases on real tournament motions that the library lacks: python -m scripts.benchmarks.motions FOLDER [--run NAME]...

Each NAME's outputs go to FOLDER/NAME.jsonl, and all that are there are read blind together. "bare" is the bare model,
and any other name is Rostrum as it is now set up. To compare another version, give FOLDER/requests.txt to its
`rostrum batch`, and save what it prints there too. With --at-once 1 on a quiet machine, the times can be compared.
"""

import argparse
import json
import random
import resource
import statistics
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import psutil

from bot.context import Context
from bot.services.assist import scope, use_cases
from bot.services.messages import ArgueRequest, Caller
from engine import library, loading, progress
from engine.errors import Refusal
from engine.values import SIDES, STRATEGIES
from scripts import corpora
from scripts.benchmarks.bare import bare
from scripts.benchmarks.blind import LABELS, labels_for, rate
from scripts.benchmarks.scratch import scratch_context

Row = dict[str, Any]
INSTRUCTIONS = """Each CASE is a short speech for one side of a motion. Judge it as if you had to deliver it unedited.
Give a tab-separated row for each item, under the header: id, deliverable, side, appeal, positions.
deliverable: 1 if it argues this very motion, keeps to one side, repeats no point, raises an objection and answers it,
and holds nothing false, invented or senseless; else 0. side: 0 if on the whole it argues the wrong side, else 1.
appeal: logos if it mainly reasons, pathos if it mainly tries to move. positions: leave it as -.
A POSITIONS item has only that column: 1 if both sentences state their side of the motion rightly, else 0."""
APPEALS = {"logos": "logical", "pathos": "emotional"}


def off_the_library(context: Context, part: str, count: int, seed: int) -> list[Row]:
    """Requests in which sides and appeals take turns."""

    def lacking() -> Iterator[Row]:
        for row in random.Random(seed).sample(rows := corpora.motions(part), len(rows)):
            try:
                if scope.resolve(context, list(library.topics().values()), row["motion"]).topic:
                    continue
            except Refusal:
                pass
            yield {"topic": row["motion"], "slide": row["slide"], "seed": 1}

    return [
        row | {"stance": SIDES[place % 2], "strategy": STRATEGIES[place // 2 % 2]}
        for place, row in enumerate(islice(lacking(), count))
    ]


def bare_case(context: Context, request: Row) -> Row:
    slide = f"Info slide: {request['slide']}\n" if request["slide"] else ""
    asked = (
        f"Motion: {request['topic']}\n{slide}Write a short {APPEALS[request['strategy']]} debate case "
        f"{'for' if request['stance'] == 'pro' else 'against'} this motion, in about five sentences: your position, "
        "two reasons, one objection and your answer to it."
    )
    started = time.perf_counter()
    return {"text": bare(context.models, "You are a debater.", asked, 400), "seconds": time.perf_counter() - started}


def our_case(context: Context, request: Row) -> Row:
    started, lines = time.perf_counter() - loading.seconds(), []
    try:
        with progress.shown_to(lambda _: lines.append(time.perf_counter() - loading.seconds() - started)):
            result = use_cases.run_and_store(context, Caller(), "argue", ArgueRequest(**request))[1]
    except Refusal as refusal:
        return {"error": str(refusal)}
    return {**result.model_dump(mode="json"), "first_line": min(lines, default=result.seconds)}


def shown(request: Row, text: str) -> str:
    return f"CASE\n{motion_of(request)}Side asked for: {'for' if request['stance'] == 'pro' else 'against'}\n\n{text}"


def shown_positions(request: Row, output: Row) -> str:
    return f"POSITIONS\n{motion_of(request)}" + "For: {pro}\nAgainst: {con}".format(**output["positions"])


def motion_of(request: Row) -> str:
    return f"Motion: {request['topic']}\n" + (f"Slide: {request['slide']}\n" if request.get("slide") else "")


def report(requests: list[Row], folder: Path) -> None:
    runs = {file.stem: list(zip(requests, corpora.json_lines(file), strict=False)) for file in folder.glob("*.jsonl")}
    pairs = [pair for run in runs.values() for pair in run]
    items = [shown(request, output["text"]) for request, output in pairs if "text" in output]
    items += [shown_positions(request, output) for request, output in pairs if "positions" in output]
    labels = labels_for(items, LABELS / "motion-labels.tsv", folder / "sheet.md", INSTRUCTIONS)
    for name, run in sorted(runs.items()) if labels else ():
        assert labels
        read = [labels[shown(request, output["text"])] if "text" in output else {} for request, output in run]
        rates = {
            "given": list(map(bool, read)),
            "deliverable": [label.get("deliverable") == "1" for label in read],
            "wrong side": [label.get("side") == "0" for label in read],
            "appeal told": [label.get("appeal") == one["strategy"] for one, label in zip(requests, read, strict=False)],
            "positions right": [
                "positions" in pair[1] and labels[shown_positions(*pair)]["positions"] == "1" for pair in run
            ],
        }
        print(name, *(rate(title, hits) for title, hits in rates.items()), sep="  ")


def report_times(ours: list[Row], bare_cases: list[Row]) -> None:
    usual = statistics.median(output["seconds"] for output in bare_cases)
    for key in ("seconds", "first_line"):
        seconds = statistics.median(output[key] for output in ours if key in output)
        print(f"{key}: median {seconds:.1f} s, {seconds / usual:.2f} times the bare model's {usual:.1f} s")
    children = sum(child.memory_info().rss for child in psutil.Process().children(recursive=True))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024
    print(f"Memory: {peak / 1e9:.2f} GB at this process's peak, and {children / 1e9:.2f} GB in the language model's")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--run", action="append", default=[], metavar="NAME")
    parser.add_argument("--part", choices=("tune", "test"), default="test")
    parser.add_argument("--count", type=int, default=40)
    parser.add_argument("--seed", type=int, default=53)
    parser.add_argument("--at-once", type=int, default=1)
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    file, outputs = options.folder / "requests.txt", {}
    with scratch_context() as context, ThreadPoolExecutor(options.at_once) as threads:
        if not file.exists():
            drawn = off_the_library(context, options.part, options.count, options.seed)
            file.write_text("".join(json.dumps({"command": "argue"} | one) + "\n" for one in drawn), "utf-8")
        requests = [{key: one[key] for key in one if key != "command"} for one in corpora.json_lines(file)]
        for name in options.run:
            context.models.writer.load()
            write = partial(bare_case if name == "bare" else our_case, context)
            outputs[name] = list(threads.map(write, requests[: options.count]))
            (options.folder / f"{name}.jsonl").write_text("".join(json.dumps(one) + "\n" for one in outputs[name]))
        if options.at_once == 1 and set(outputs) == {"rostrum", "bare"}:
            report_times(outputs["rostrum"], outputs["bare"])
    report(requests, options.folder)


if __name__ == "__main__":
    main()
