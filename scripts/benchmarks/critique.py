"""Critiques of students' rebuttals, read blind: python -m scripts.benchmarks.critique {run,score} FILE...

run OUTPUT           critiques the sample with Rostrum and with the bare model
score OUTPUT SHEET   scores both, beside one fixed piece of advice, or writes the sheet of what has no label yet
"""

import argparse
import json
import random
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

from bot.context import Context
from bot.services.assist import critique
from bot.services.messages import Caller, CritiqueRequest
from engine.errors import Refusal
from engine.text.normalise import tidy
from scripts import corpora
from scripts.benchmarks import blind
from scripts.benchmarks.bare import bare
from scripts.benchmarks.scratch import scratch_context

Json = dict[str, Any]
SEED = 23
STUDIED = 120  # the first of the shuffled rest, whose failures have been read
TUNED_ON = {0, 1, 2, 3, 4, 60, 110, 130, 150, 170, 190}  # rows of the corpus, from 0
LABELS = blind.LABELS / "critique-labels.tsv"
FIXED = "You do not explain why your main claim is true, or why it matters more than theirs."
BARE = (
    'The motion is "{topic}", and I argue against it. Name the two weakest places in my rebuttal, each in one '
    "sentence on a line of its own, saying what is missing.\n\n{text}"
)
READING = """Each student's rebuttal is followed by what debate judges found wrong in it, and by shuffled findings from
several coaches. Judge each finding by itself. Write one tab-separated row a finding, under the header:
id, shared, untrue, usable

shared  y if one of the judges makes the same criticism: the same gap, in the same claim of this text; else n
untrue  y if it is untrue of the text: it calls missing what the student does say, credits them with what they did
        not say, or faults a view that they only report; else n
usable  if it has a "Try", y if the student could say that sentence as it is: it is on their side, makes sense and
        fills the gap; else n. With no "Try", -"""


def sample(count: int) -> list[Json]:
    """A smaller count gives the first of the same sample."""
    rows = corpora.json_lines(corpora.DATA / "critiques" / "judged.jsonl")
    untouched = [row for number, row in enumerate(rows) if number not in TUNED_ON]
    random.Random(SEED).shuffle(untouched)
    return untouched[STUDIED : STUDIED + count]


def coached(context: Context, with_bare: bool, row: Json) -> Json:
    try:
        request = CritiqueRequest(text=row["text"], topic=row["topic"], side=row["side"])
        result = critique.run(context, Caller(), request).model_dump(mode="json")
    except Refusal as refusal:
        result = {"findings": [], "notes": [str(refusal)]}
    alone = bare(context.models, "You are a debate coach.", BARE.format(**row), 130) if with_bare else ""
    return row | {"result": result, "bare": alone}


def findings(row: Json) -> dict[str, list[str]]:
    ours = [f'"{tidy(one["quote"])}" {one["problem"]} Try: {one["advice"]}' for one in row["result"]["findings"]]
    lines = [tidy(line).lstrip("12.-) ") for line in row["bare"].splitlines() if tidy(line)]
    return {"Rostrum": ours, "bare model": lines[:2], "fixed advice": [FIXED]}


def score(rows: list[Json], sheet: Path) -> None:
    labels = {row["id"]: row for row in blind.read_rows(LABELS)} if LABELS.exists() else {}
    unread = ""
    for row in rows:
        made = {blind.digest(row["text"] + one): one for each in findings(row).values() for one in each}
        if new := sorted(made.keys() - labels.keys()):
            unread += f"\n# Against: {row['topic']}\n{tidy(row['text'])}\n\n"
            unread += "".join(f"Judge: {one}\n" for one in row["judges"])
            unread += "".join(f"\n{key}\t{made[key]}" for key in new) + "\n"
    if unread:
        sheet.write_text(f"{READING}\n{unread}", "utf-8")
        print(f"Some findings have no label. Have {sheet} read, and add the rows to {LABELS}.")
        return
    for name in (name for name in findings(rows[0]) if any(findings(row)[name] for row in rows)):
        read = [[labels[blind.digest(row["text"] + one)] for one in findings(row)[name]] for row in rows]
        each = [label for group in read for label in group]
        rates = (
            blind.rate("shared with a judge", [any(label["shared"] == "y" for label in group) for group in read]),
            blind.rate("untrue", [label["untrue"] == "y" for label in each]),
            blind.rate("usable advice", [label["usable"] == "y" for label in each if label["usable"] != "-"]),
        )
        print(f"{name}: {', '.join(rates)}")
    print(blind.rate("exact", [one["quote"] in row["text"] for row in rows for one in row["result"]["findings"]]))
    print(blind.rate("called sound, or refused", [not row["result"]["findings"] for row in rows]))
    print(blind.rate("rough or refused", [bool(row["result"]["notes"]) for row in rows]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("step", choices=("run", "score"))
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--count", type=int, default=40)
    parser.add_argument("--at-once", type=int, default=1)
    parser.add_argument("--bare", action=argparse.BooleanOptionalAction, default=True)
    options = parser.parse_args()
    if options.step == "score":
        score(corpora.json_lines(options.files[0])[: options.count], options.files[1])
        return
    with scratch_context() as context, options.files[0].open("w", encoding="utf-8") as output:
        coach = partial(coached, context, options.bare)
        for row in ThreadPoolExecutor(options.at_once).map(coach, sample(options.count)):
            print(json.dumps(row), file=output, flush=True)
        print(context.models.writer.usage)


if __name__ == "__main__":
    main()
