"""How often the reader finds the side of what people wrote: python -m scripts.benchmarks.reading {comments,points}

`comments` are newspaper readers' comments, with their topic given. `points` are the model-written short points on the
library's topics that the small models' weights were set on.
"""

import argparse
import random
import statistics
import time

from bot.context import Context
from bot.services.assist import scope
from bot.services.messages import Caller
from bot.services.pool import pools
from engine import loading
from engine.argument.reader import read
from engine.errors import SideUnclear
from engine.values import Side
from scripts import corpora
from scripts.benchmarks import blind
from scripts.benchmarks.scratch import scratch_context

SEED = 29
COMMENTS = 60


def side_read(context: Context, topic: str, text: str) -> Side | None:
    """None if the member would be asked."""
    motion = scope.motion_for(context, Caller(), topic, text)
    try:
        return read(context.models, text, motion, pools.pool_for(context, Caller(), motion)).side
    except SideUnclear:
        return None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sample", choices=("comments", "points"))
    parser.add_argument("--split", choices=("test", "tune"), default="test", help="of the comments")
    parser.add_argument("--count", type=int, help="only the first so many")
    options = parser.parse_args()
    if options.sample == "comments":
        rows = random.Random(SEED).sample(corpora.comments(options.split), COMMENTS)
    else:
        rows = blind.read_rows(blind.LABELS / "rebut-tune.tsv")
    rows = rows[: options.count]
    sides, tokens, seconds = [], [], []
    with scratch_context() as context:
        usage = context.models.writer.usage
        for row in rows:
            read_before, started = usage.tokens_read, time.perf_counter() - loading.seconds()
            sides.append(side_read(context, row["topic"], row["text"]))
            seconds.append(time.perf_counter() - loading.seconds() - started)
            tokens.append(usage.tokens_read - read_before)
    print(blind.rate("right", [side == row["side"] for side, row in zip(sides, rows, strict=True)]))
    print(blind.rate("asked", [side is None for side in sides]))
    print(blind.rate("needed the language model", [count > 0 for count in tokens]))
    print(f"median {statistics.median(tokens):.0f} tokens read, {statistics.median(seconds):.2f} s")


if __name__ == "__main__":
    main()
