"""Cases on real tournament motions, beside the bare model's: python -m scripts.benchmarks.motions FOLDER

The outputs and the blind sheet go to FOLDER. With --at-once 1 on a quiet machine, the times can be compared too.
"""

import argparse
import json
import random
import resource
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

import psutil

from bot.context import Context
from bot.services.assist import use_cases
from bot.services.messages import ArgueRequest, Caller
from engine.errors import Refusal
from engine.models.language.interface import Prompt
from scripts import corpora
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


def sample(part: str, count: int, seed: int) -> list[Row]:
    rows = [json.loads(line) for line in (corpora.DATA / "motions" / f"{part}.jsonl").read_text("utf-8").splitlines()]
    random.Random(seed).shuffle(rows)
    return [
        row | {"stance": ("pro", "con")[place % 2], "strategy": ("logos", "pathos")[place // 2 % 2]}
        for place, row in enumerate(rows[:count])
    ]


def bare_case(context: Context, row: Row) -> Row:
    slide = f"Info slide: {row['slide']}\n" if row["slide"] else ""
    asked = (
        f"Motion: {row['motion']}\n{slide}Write a short {APPEALS[row['strategy']]} debate case "
        f"{'for' if row['stance'] == 'pro' else 'against'} this motion, in about five sentences: your position, two "
        "reasons, one objection and your answer to it."
    )
    messages = ({"role": "system", "content": "You are a debater."}, {"role": "user", "content": asked})
    started = time.perf_counter()
    [text] = context.models.writer.finish([Prompt(messages, max_tokens=400, stop=())])
    return {"text": text, "seconds": time.perf_counter() - started}


def our_case(context: Context, row: Row, seed: int) -> Row:
    request = ArgueRequest(topic=row["motion"], seed=seed, **{key: row[key] for key in ("slide", "stance", "strategy")})
    try:
        return dict(use_cases.run_and_store(context, Caller(), "argue", request)[1].model_dump(mode="json"))
    except Refusal as refusal:
        return {"error": str(refusal)}


def answered(context: Context, file: Path, for_bare: list[Row], row: Row) -> Row:
    row = row | {
        "first": our_case(context, row, 1),
        "later": our_case(context, row, 2),
        "bare": bare_case(context, row) if row in for_bare else {},
    }
    with file.open("a", encoding="utf-8") as outputs:
        print(json.dumps(row), file=outputs)
    return row


def shown(row: Row, text: str) -> str:
    return f"CASE\n{_motion(row)}Side asked for: {'for' if row['stance'] == 'pro' else 'against'}\n\n{text}"


def shown_positions(row: Row) -> str:
    return f"POSITIONS\n{_motion(row)}" + "For: {pro}\nAgainst: {con}".format(**row["first"]["positions"])


def _motion(row: Row) -> str:
    return f"Motion: {row['motion']}\n" + (f"Slide: {row['slide']}\n" if row["slide"] else "")


def report(rows: list[Row], sheet: Path) -> None:
    made = [row for row in rows if "text" in row["first"]]
    print(rate("A case for", ["text" in row["first"] for row in rows]))
    items = [shown(row, row[kind]["text"]) for kind in ("first", "bare") for row in rows if "text" in row[kind]]
    labels = labels_for([*items, *map(shown_positions, made)], LABELS / "motion-labels.tsv", sheet, INSTRUCTIONS)
    if labels is None:
        return
    print(rate("Positions right", [row in made and labels[shown_positions(row)]["positions"] == "1" for row in rows]))
    both = [row for row in rows if row["bare"]]
    groups = {"Rostrum": ("first", rows), "  beside the bare model": ("first", both), "Bare model": ("bare", both)}
    for title, (kind, group) in groups.items():
        read = [(row, labels[shown(row, row[kind]["text"])] if "text" in row[kind] else {}) for row in group]
        rates = {
            "deliverable": [label.get("deliverable") == "1" for _, label in read],
            "wrong side": [label.get("side") == "0" for _, label in read],
            "appeal told": [label.get("appeal") == row["strategy"] for row, label in read],
        }
        print(title, *(rate(name, hits) for name, hits in rates.items()), sep="  ")


def report_times(rows: list[Row]) -> None:
    bare = statistics.median(row["bare"]["seconds"] for row in rows if row["bare"])
    for kind in ("first", "later"):
        seconds = statistics.median(row[kind]["seconds"] for row in rows if "seconds" in row[kind])
        print(f"{kind}: median {seconds:.2f} s, {seconds / bare:.3f} times the bare model's {bare:.1f} s")
    children = sum(child.memory_info().rss for child in psutil.Process().children(recursive=True))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024
    print(f"Memory: {peak / 1e9:.2f} GB at this process's peak, and {children / 1e9:.2f} GB in the language model's")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--part", choices=("tune", "test"), default="test")
    parser.add_argument("--count", type=int, default=40)
    parser.add_argument("--bare", type=int, help="how many of the motions the bare model argues (default: all)")
    parser.add_argument("--seed", type=int, default=21)
    parser.add_argument("--at-once", type=int, default=1)
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    file = options.folder / "outputs.jsonl"
    done = [json.loads(line) for line in file.read_text("utf-8").splitlines()] if file.exists() else []
    known = {row["motion"] for row in done}
    motions = sample(options.part, options.count, options.seed)
    wanted = [row for row in motions if row["motion"] not in known]
    if wanted:
        with scratch_context() as context, ThreadPoolExecutor(options.at_once) as threads:
            context.models.writer.load()
            fresh = list(threads.map(partial(answered, context, file, motions[: options.bare]), wanted))
            print("Language model:", asdict(context.models.writer.usage))
            if options.at_once == 1 and any(row["bare"] for row in fresh):
                report_times(fresh)
        done += fresh
    report(done, options.folder / "sheet.md")


if __name__ == "__main__":
    main()
