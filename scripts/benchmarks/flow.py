"""Flows of real rounds, read blind: python -m scripts.benchmarks.flow {key,run,score} {tune,test} FILE...

key SHEET          writes the sheet on which a reader lists each speech's arguments, before any output is seen
run OUTPUT         flows the rounds with the settings in force. It also runs from a checkout of an earlier release
score SHEET OUTPUT...   scores the outputs, or writes the sheet of what has no label yet
"""

import argparse
import json
import random
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from bot.context import Context
from bot.services.debate import transcripts
from bot.services.messages import Caller
from engine.text.normalise import tidy
from scripts import corpora
from scripts.benchmarks import blind
from scripts.benchmarks.scratch import scratch_context

Json = dict[str, Any]
SEED, SIDES = 23, ("pro", "con")
ARGUMENTS, LABELS = blind.LABELS / "flow-arguments.tsv", blind.LABELS / "flow-labels.tsv"
KEY = """Each round has a speech for the motion (pro) and the speech that answered it (con). As a debate judge would,
write down the two to six arguments and rebuttals of each speech. An argument's reasons and examples belong to it.
Greetings, definitions, signposts, slogans, summaries and views raised only to be rejected are none.

Write one tab-separated row an argument, under the header: round, argument, claim, answers

round     the round's id
argument  P1, P2, ... in the pro speech, and C1, C2, ... in the con speech
claim     the argument in up to 15 words of your own
answers   for a con argument, the pro arguments that it directly answers, as in P1,P3; else -"""
READING = """Each round has two speeches, a judge's list of their arguments, and shuffled items from several sources.
Judge each item by itself. Write one tab-separated row an item, under the header: id, right, argument

POINT  right: y if the claim, read alone, states a real argument or rebuttal of that speaker (or a main reason within
       one), on their side, with nothing added or changed. A greeting, signpost, definition, slogan, fragment, bare
       statement of their side, or a view that they raise only to reject gets n.
       argument: if right is y, the judge's arguments that the claim conveys, as in P2 or C1,C3; else -
LINK   right: y if the con point directly answers or concedes that very pro point; n if it only shares a subject,
       answers another, or if either is no point. argument: -"""


def rounds(split: str, count: int) -> dict[str, Json]:
    """By id. A smaller count gives the first of the same sample."""
    rows = list(map(json.loads, (corpora.DATA / "rounds" / f"{split}.jsonl").read_text("utf-8").splitlines()))
    random.Random(SEED).shuffle(rows)
    return {blind.digest(row["pro"] + row["con"]): row for row in rows[:count]}


def shown(key: str, row: Json) -> str:
    return f"\n# Round {key}: {row['motion']}\n" + "".join(f"\n{side.upper()}: {tidy(row[side])}\n" for side in SIDES)


def run(context: Context, sample: dict[str, Json], output: Path, at_once: int) -> None:
    def flowed(row: Json) -> Json:
        lines = (json.dumps({"speaker": side, "side": side, "text": row[side]}) for side in SIDES)
        return transcripts.flow(context, Caller(), "\n".join(lines).encode(), row["motion"]).model_dump(mode="json")

    results = dict(zip(sample, ThreadPoolExecutor(at_once).map(flowed, sample.values()), strict=True))
    output.write_text(json.dumps(results, indent=1), "utf-8")
    print(f"{sum(result['seconds'] for result in results.values()) / 2 / len(results):.1f} s a speech")
    print(context.models.writer.usage)


def items(result: Json) -> Iterator[str]:
    claims = {point["id"]: point["claim"] for point in result["points"]}
    for point in result["points"]:
        yield f"POINT ({point['side']}) {point['claim']}"
        for target in point["answers"]:
            yield f"LINK con: {point['claim']} | pro: {claims[target]}"


def score(sample: dict[str, Json], sheet: Path, outputs: list[Path]) -> None:
    arguments = [row for row in blind.read_rows(ARGUMENTS) if row["round"] in sample]
    labels = {row["id"]: row for row in blind.read_rows(LABELS)} if LABELS.exists() else {}
    results = {output.stem: json.loads(output.read_text("utf-8")) for output in outputs}
    unread = ""
    for key, row in sample.items():
        made = {blind.digest(key + item): item for result in results.values() for item in items(result[key])}
        if new := sorted(made.keys() - labels.keys()):
            unread += shown(key, row) + "\n"
            unread += "".join(f"{one['argument']}: {one['claim']}\n" for one in arguments if one["round"] == key)
            unread += "".join(f"\n{item_id}\t{made[item_id]}" for item_id in new) + "\n"
    if unread:
        sheet.write_text(f"{READING}\n{unread}", "utf-8")
        print(f"Some outputs have no label. Have {sheet} read, and add the rows to {LABELS}.")
        return
    for name, result in results.items():
        read = [(key, item, labels[blind.digest(key + item)]) for key in sample for item in items(result[key])]
        found = {(key, one.strip()) for key, _, label in read for one in label["argument"].split(",")}
        right = {
            kind: [label["right"] == "y" for _, item, label in read if item.startswith(kind)]
            for kind in ("POINT", "LINK")
        }
        recalled = [(one["round"], one["argument"]) in found for one in arguments]
        rates = (
            blind.rate("faithful", right["POINT"]),
            blind.rate("found", recalled),
            blind.rate("links", right["LINK"]),
        )
        print(f"{name}: {', '.join(rates)}")
    print(f"The reader listed {sum(one['answers'].count('P') for one in arguments)} links.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("step", choices=("key", "run", "score"))
    parser.add_argument("split", choices=("tune", "test"))
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--rounds", type=int, default=12)
    parser.add_argument("--at-once", type=int, default=1, help="rounds at a time. Time it only with 1")
    options = parser.parse_args()
    sample, (first, *others) = rounds(options.split, options.rounds), options.files
    if options.step == "key":
        first.write_text(f"{KEY}\n{''.join(shown(*each) for each in sample.items())}", "utf-8")
        print(f"Have {first} read, and add the rows to {ARGUMENTS}.")
    elif options.step == "run":
        with scratch_context() as context:
            run(context, sample, first, options.at_once)
    else:
        score(sample, first, others)


if __name__ == "__main__":
    main()
