"""Rebuttals of what people wrote, read blind: python -m scripts.benchmarks.rebut {comments,points} SHEET

`comments` are newspaper readers' comments, answered by Rostrum and by the bare model. `points` are short points on the
library's topics. The topic is given and the side is not. The replies are kept beside the sheet, and a second run goes
on from them, so delete that file to measure again.
"""

import argparse
import csv
import json
import random
import statistics
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass, replace
from functools import partial
from pathlib import Path

from bot.context import Context
from bot.services.assist import rebut
from bot.services.messages import Caller, RebutRequest
from engine import loading
from engine.errors import Refusal
from engine.models.language.interface import Prompt
from engine.values import Side
from scripts import corpora
from scripts.benchmarks import blind
from scripts.benchmarks.scratch import scratch_context

SEED = 29
SAMPLES = {"comments": 60, "points": 100}
BARE = "The debate: {topic}\n\nA reader's comment: {text}\n\nRebut this comment in one short paragraph."
BARE_TOKENS = 250
INSTRUCTIONS = """Each item is something that a person wrote in a debate, and a reply to it.
Write one tab-separated row an item, under the header: id, meets, agrees

meets   y if the reply opposes the writer and answers a reason that they gave; else n
agrees  y if the reply argues for the writer's own side; else n"""
# Motions that the library has, and that no model or threshold was fitted on.
IBM_MOTIONS = ("We should abandon the use of school uniform", "We should legalize cannabis")
PERSPECTRUM_MOTIONS = (
    "Everyone should go vegetarian", "Britain should scrap the monarchy", "Voting should become compulsory",
    "Animal testing should be banned.", "Animals should be kept in zoos", "University education should be free",
    "We must enforce term limits on the legislative branch of government", "Homework should be banned.",
    "The voting age should be lowered to 16", "More gun control laws should be enacted", "Abortion should be legal",
    "National service should be re-introduced", "The federal minimum wage should be increased",
    "Death penalty is justified", "America should have universal healthcare",
)  # fmt: skip


@dataclass(frozen=True)
class Item:
    topic: str
    text: str
    side: Side


@dataclass(frozen=True)
class Reply:
    method: str
    number: int
    text: str = ""  # empty if refused
    side: Side | None = None
    origin: str = ""
    answers: str = ""
    refusal: str = ""
    seconds: float = 0.0


def comments(split: str) -> list[Item]:
    rows = [json.loads(line) for line in (corpora.DATA / "comments" / f"{split}.jsonl").read_text("utf-8").splitlines()]
    return [
        Item(row["topic"], row["text"], row["side"]) for row in random.Random(SEED).sample(rows, SAMPLES["comments"])
    ]


def points() -> list[Item]:
    """Crowd workers' arguments and debate sites' points, in turn."""
    crowd = [Item(row.motion, row.text, row.side) for row in corpora.ibm_rank("dev", "test")]
    with (corpora.DATA / "perspectrum" / "pool.csv").open(encoding="utf-8", newline="") as file:
        sites = [
            Item(row["topic"], row["text"].strip(), "pro" if row["stance"] == "pro" else "con")
            for row in csv.DictReader(file)
        ]
    halves = [
        random.Random(SEED).sample([item for item in items if item.topic in motions], SAMPLES["points"] // 2)
        for items, motions in ((crowd, IBM_MOTIONS), (sites, PERSPECTRUM_MOTIONS))
    ]
    return [item for pair in zip(*halves, strict=True) for item in pair]


def by_rostrum(context: Context, number: int, item: Item) -> Reply:
    try:
        result = rebut.run(context, Caller(), RebutRequest(text=item.text, topic=item.topic, seed=0))
    except Refusal as refusal:
        return Reply("rostrum", number, refusal=type(refusal).__name__)
    return Reply("rostrum", number, f"{result.text} {result.question}", result.side, result.origin, result.answers)


def by_bare_model(context: Context, number: int, item: Item) -> Reply:
    request = {"role": "user", "content": BARE.format(topic=item.topic, text=item.text)}
    [text] = context.models.writer.finish([Prompt((request,), max_tokens=BARE_TOKENS, stop=())])
    return Reply("bare", number, " ".join(text.split()))


def timed(method: Callable[[Context, int, Item], Reply], context: Context, items: list[Item], number: int) -> Reply:
    started = time.perf_counter() - loading.seconds()
    reply = method(context, number, items[number])
    return replace(reply, seconds=time.perf_counter() - loading.seconds() - started)


def replies_to(items: list[Item], bare: int, kept: Path, at_once: int) -> list[Reply]:
    replies = [Reply(**json.loads(line)) for line in kept.read_text("utf-8").splitlines()] if kept.exists() else []
    done = {(reply.method, reply.number) for reply in replies}
    with scratch_context() as context, kept.open("a", encoding="utf-8") as file, ThreadPoolExecutor(at_once) as threads:
        usage = context.models.writer.usage
        for name, method, count in (("rostrum", by_rostrum, len(items)), ("bare", by_bare_model, bare)):
            numbers, before = [number for number in range(count) if (name, number) not in done], replace(usage)
            for reply in threads.map(partial(timed, method, context, items), numbers):
                replies.append(reply)
                print(json.dumps(asdict(reply)), file=file, flush=True)
            if numbers:
                read, written = usage.tokens_read - before.tokens_read, usage.tokens_written - before.tokens_written
                print(f"{name}: {read} tokens read and {written} written, for {len(numbers)} requests")
    return [reply for reply in replies if reply.number < (bare if reply.method == "bare" else len(items))]


def shown(item: Item, reply: Reply) -> str:
    return f"Debate: {item.topic}\nWriter: {item.text}\nReply: {reply.text}"


def report(name: str, items: list[Item], replies: list[Reply], labels: dict[str, dict[str, str]] | None) -> None:
    figures = [blind.rate("refused", [not reply.text for reply in replies])]
    if replies[0].method == "rostrum":
        figures += [
            blind.rate("side right", [reply.side not in (None, items[reply.number].side) for reply in replies]),
            blind.rate("from the pool", [reply.origin == "pool" for reply in replies]),
        ]
    for label in ("meets", "agrees") if labels is not None else ():
        read = [(labels or {}).get(shown(items[reply.number], reply), {}) for reply in replies]
        figures.append(blind.rate(label, [row.get(label) == "y" for row in read]))
    figures.append(f"median {statistics.median(reply.seconds for reply in replies):.1f} s")
    print(f"{name}: {', '.join(figures)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sample", choices=SAMPLES)
    parser.add_argument("sheet", type=Path, help="where to write the replies that still need reading")
    parser.add_argument("--count", type=int, help="take only the first of the sample")
    parser.add_argument("--bare", type=int, help="how many of the comments the bare model answers (default: all)")
    parser.add_argument("--split", choices=("test", "tune"), default="test", help="of the comments")
    parser.add_argument("--labels", type=Path, default=blind.LABELS / "rebut-labels.tsv")
    parser.add_argument("--at-once", type=int, default=1, help="requests at a time; above 1, seconds mean nothing")
    options = parser.parse_args()
    items = (comments(options.split) if options.sample == "comments" else points())[: options.count]
    bare = 0 if options.sample == "points" else len(items) if options.bare is None else options.bare
    replies = replies_to(items, bare, options.sheet.with_suffix(".jsonl"), options.at_once)
    answered = [shown(items[reply.number], reply) for reply in replies if reply.text]
    labels = blind.labels_for(answered, options.labels, options.sheet, INSTRUCTIONS)
    ours = [reply for reply in replies if reply.method == "rostrum"]
    groups = {
        "Rostrum": ours,
        "  from the pool": [reply for reply in ours if reply.origin == "pool"],
        "  written": [reply for reply in ours if reply.origin == "model"],
        "  where the bare model answered too": [reply for reply in ours if reply.number < bare < len(items)],
        "Bare model": [reply for reply in replies if reply.method == "bare"],
    }
    for name, group in groups.items():
        if group:
            report(name, items, group, labels)


if __name__ == "__main__":
    main()
