"""Rebuttals of what people wrote, read blind: python -m scripts.benchmarks.rebut SHEET

Readers' comments and forum posts alternate. The topic is given and the side is not. The replies are kept beside the
sheet, and a second run goes on from them, so delete that file to measure again. To have another release's replies
read among them, run its `rostrum batch requests.jsonl > release.jsonl` in the sheet's folder.
"""

import argparse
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
from scripts import corpora
from scripts.benchmarks import blind, release
from scripts.benchmarks.bare import bare
from scripts.benchmarks.scratch import scratch_context

EACH = 40  # comments, and posts
BARE = "The debate: {topic}\n\nA reader's comment: {text}\n\nRebut this comment in one short paragraph."
BARE_TOKENS = 250
FROM_A_BATCH = ("text", "side", "origin", "seconds")
INSTRUCTIONS = """Each item is something that a person wrote in a debate, and a reply to it.
Write one tab-separated row an item, under the header: id, meets, postable, agrees

meets     y if the reply opposes the writer and answers a reason that they gave; else n
postable  y if a debater would post it unedited: fluent, sensible, civil, with nothing false or invented; else n
agrees    y if the reply argues for the writer's own side; else n"""
Item = dict[str, str]


@dataclass(frozen=True)
class Reply:
    method: str
    number: int
    text: str = ""  # empty if refused
    side: str = ""
    origin: str = ""
    seconds: float = 0.0


def sample(split: str, seed: int) -> list[Item]:
    halves = [random.Random(seed).sample(rows, EACH) for rows in (corpora.comments(split), corpora.posts(split))]
    return [item for pair in zip(*halves, strict=True) for item in pair]


def by_rostrum(context: Context, number: int, item: Item) -> Reply:
    try:
        result = rebut.run(context, Caller(), RebutRequest(text=item["text"], topic=item["topic"], seed=0))
    except Refusal:
        return Reply("rostrum", number)
    return Reply("rostrum", number, result.text, result.side, result.origin)


def by_bare_model(context: Context, number: int, item: Item) -> Reply:
    text = bare(context.models, "You are a debater.", BARE.format(**item), BARE_TOKENS)
    return Reply("bare", number, " ".join(text.split()))


def timed(method: Callable[[Context, int, Item], Reply], context: Context, items: list[Item], number: int) -> Reply:
    started = time.perf_counter() - loading.seconds()
    reply = method(context, number, items[number])
    return replace(reply, seconds=time.perf_counter() - loading.seconds() - started)


def replies_to(items: list[Item], by_bare: int, kept: Path, at_once: int) -> list[Reply]:
    replies = [Reply(**json.loads(line)) for line in kept.read_text("utf-8").splitlines()] if kept.exists() else []
    done = {(reply.method, reply.number) for reply in replies}
    with scratch_context() as context, kept.open("a", encoding="utf-8") as file, ThreadPoolExecutor(at_once) as threads:
        usage = context.models.writer.usage
        for name, method, count in (("rostrum", by_rostrum, len(items)), ("bare", by_bare_model, by_bare)):
            numbers, before = [number for number in range(count) if (name, number) not in done], replace(usage)
            for reply in threads.map(partial(timed, method, context, items), numbers):
                replies.append(reply)
                print(json.dumps(asdict(reply)), file=file, flush=True)
            if numbers:
                read, written = usage.tokens_read - before.tokens_read, usage.tokens_written - before.tokens_written
                print(f"{name}: {read} tokens read and {written} written, for {len(numbers)} requests")
    return [reply for reply in replies if reply.number < len(items)]


def shown(item: Item, reply: Reply) -> str:
    return f"Debate: {item['topic']}\nWriter: {' '.join(item['text'].split())}\nReply: {reply.text}"


def report(name: str, items: list[Item], replies: list[Reply], labels: dict[str, dict[str, str]]) -> None:
    read = [labels.get(shown(items[reply.number], reply), {}) for reply in replies]
    figures = [
        blind.rate("meets and postable", [row.get("meets") == row.get("postable") == "y" for row in read]),
        *(blind.rate(label, [row.get(label) == "y" for row in read]) for label in ("meets", "agrees")),
        blind.rate("refused", [not reply.text for reply in replies]),
        blind.rate("side right", [reply.side not in ("", items[reply.number]["side"]) for reply in replies]),
        blind.rate("from the pool", [reply.origin == "pool" for reply in replies]),
        f"median {statistics.median(reply.seconds for reply in replies):.1f} s",
    ]
    print(f"{name}: {', '.join(figures)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sheet", type=Path, help="where to write the replies that still need reading")
    parser.add_argument("--count", type=int, help="take only the first of the sample")
    parser.add_argument("--bare", type=int, help="how many of them the bare model answers (default: all)")
    parser.add_argument("--split", choices=("test", "tune"), default="test")
    parser.add_argument("--seed", type=int, default=103)
    parser.add_argument("--labels", type=Path, default=blind.LABELS / "rebut-labels.tsv")
    parser.add_argument("--at-once", type=int, default=1, help="requests at a time; above 1, seconds mean nothing")
    options = parser.parse_args()
    items = sample(options.split, options.seed)[: options.count]
    by_bare = len(items) if options.bare is None else options.bare
    replies = replies_to(items, by_bare, options.sheet.with_suffix(".jsonl"), options.at_once)
    requests = [{"text": item["text"], "topic": item["topic"]} for item in items]
    for number, row in enumerate(release.answers(options.sheet.parent, "rebut", requests)):
        replies.append(Reply("release", number, **{key: row[key] for key in FROM_A_BATCH if key in row}))
    answered = [shown(items[reply.number], reply) for reply in replies if reply.text]
    if labels := blind.labels_for(answered, options.labels, options.sheet, INSTRUCTIONS):
        for method in dict.fromkeys(reply.method for reply in replies):
            report(method, items, [reply for reply in replies if reply.method == method], labels)


if __name__ == "__main__":
    main()
