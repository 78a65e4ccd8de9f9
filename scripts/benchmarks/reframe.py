"""How often a short message on a trained topic is postable, and how long it takes beside the paper's method.

    python -m scripts.benchmarks.reframe reframe-test auto paper

Labels are kept by answer in data/reframe-labels.jsonl. An answer that has none is written to NAME-unread.jsonl,
shuffled and with no word of its method. Have a reader label those against the five conditions, append the labels, and
run again with --score.
"""

import argparse
import hashlib
import json
import random
import resource
import statistics
from collections import Counter
from pathlib import Path
from typing import Any

from tqdm import tqdm

from bot.context import Context
from bot.services.assist.use_cases import run_and_store
from bot.services.messages import Caller, ReframeRequest
from engine.errors import Refusal
from scripts.benchmarks.scratch import scratch_context

DATA = Path(__file__).parent / "data"
LABELS = DATA / "reframe-labels.jsonl"
CONDITIONS = ("frames", "fluent", "side", "claim", "facts")
Row = dict[str, Any]


def read(path: Path) -> list[Row]:
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def write(path: Path, rows: list[Row]) -> None:
    path.write_text("".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows), "utf-8")


def answer(context: Context, request: Row, method: str, seed: int) -> Row:
    asked = {key: request[key] for key in ("text", "topic", "add", "remove") if key in request}
    row = {"id": request["id"], "asked": method}
    try:
        result = run_and_store(context, Caller(), "reframe", ReframeRequest(**asked, method=method, seed=seed))[1]
    except Refusal as refusal:
        return row | {"error": str(refusal)}
    target = set(result.frames_before) - set(request["remove"]) | set(request["add"])
    return row | {
        "key": hashlib.sha256(f"{request['id']} {result.text}".encode()).hexdigest()[:10],
        "text": result.text,
        "method": result.method,
        "fit": set(result.frames_after) == target,
        "seconds": result.seconds,
    }


def report(method: str, answers: list[Row], labels: dict[str, Row]) -> None:
    given = [row for row in answers if "text" in row]
    judged = [labels[row["key"]] for row in given if row["key"] in labels]
    postable = sum(all(label[condition] for condition in CONDITIONS) for label in judged)
    counts = {
        "postable": postable,
        "not postable": len(judged) - postable,
        "unread": len(given) - len(judged),
        "refused": len(answers) - len(given),
        "wrong side": sum(not label["side"] for label in judged),
        "exact frames": sum(row["fit"] for row in given),
    }
    print(f"{method}, {len(answers)} requests, median {median_seconds(answers):.2f} s")
    for name, count in counts.items():
        print(f"  {name:13} {count:3} ({count / len(answers):.0%})")
    print(f"  rungs         {dict(Counter(row['method'] for row in given))}")


def median_seconds(answers: list[Row]) -> float:
    return float(statistics.median(row["seconds"] for row in answers if "seconds" in row))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("requests", choices=["reframe-tune", "reframe-test"])
    parser.add_argument("methods", nargs="+", choices=["auto", "paper"])
    parser.add_argument("--score", action="store_true", help="score the kept answers without running the models")
    options = parser.parse_args()
    requests = {request["id"]: request for request in read(DATA / f"{options.requests}.jsonl")}
    kept = DATA / f"{options.requests}-answers.jsonl"
    if not options.score:
        with scratch_context() as context:
            # The methods take turns, so that a change in the machine's load falls on both alike.
            turns = [
                (request, method, seed) for seed, request in enumerate(requests.values()) for method in options.methods
            ]
            write(kept, [answer(context, *turn) for turn in tqdm(turns, mininterval=10)])
        print(f"Peak memory {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20:.2f} GB")
    answers = read(kept)
    labels = {label["key"]: label for label in read(LABELS)}
    by_method = {method: [row for row in answers if row["asked"] == method] for method in options.methods}
    for method, rows in by_method.items():
        report(method, rows, labels)
    if len(by_method) == 2:
        print(
            f"auto takes {median_seconds(by_method['auto']) / median_seconds(by_method['paper']):.2f} of paper's time"
        )
    unread = [
        {"key": row["key"], **{name: requests[row["id"]][name] for name in ("motion", "text", "remove", "add")}}
        | {"rewrite": row["text"]}
        for row in answers
        if "key" in row and row["key"] not in labels
    ]
    if unread:
        write(Path(f"{options.requests}-unread.jsonl"), random.Random(0).sample(unread, len(unread)))


if __name__ == "__main__":
    main()
