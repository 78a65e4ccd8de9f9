"""100 points as people type them, read blind: python -m scripts.benchmarks.rebut SHEET [--labels FILE] [--points FILE]

The points are model-written. No topic or side is given, so both must be detected.
"""

import argparse
from pathlib import Path

from bot.context import Context
from bot.services.assist import rebut
from bot.services.messages import Caller, RebutRequest
from engine.errors import Refusal
from scripts.benchmarks import blind
from scripts.benchmarks.scratch import scratch_context

INSTRUCTIONS = """Each item is a point that someone made in a debate, and a reply to it.
Write one tab-separated row an item, under the header: id, meets, wrong_side

meets       y if the reply argues against this very point, and not just for the other side in general; else n
wrong_side  y if the reply argues for the same side as the point; else n"""


def shown(context: Context, point: str) -> str | None:
    try:
        result = rebut.run(context, Caller(), RebutRequest(text=point, seed=0))
    except Refusal as refusal:
        print(f"Refused: {point} | {refusal}")
        return None
    return f"Point: {point}\nReply: {result.text} {result.question}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sheet", type=Path, help="where to write the replies that still need reading")
    parser.add_argument("--labels", type=Path, default=blind.LABELS / "rebut-labels.tsv")
    parser.add_argument("--points", type=Path, default=blind.LABELS / "rebut-test.tsv")
    options = parser.parse_args()
    with scratch_context() as context:
        replies = [shown(context, row["text"]) for row in blind.read_rows(options.points)]
    print(blind.rate("refused", [reply is None for reply in replies]))
    labels = blind.labels_for(filter(None, replies), options.labels, options.sheet, INSTRUCTIONS)
    if labels is not None:
        for name in ("meets", "wrong_side"):
            print(blind.rate(name, [labels.get(reply or "", {}).get(name) == "y" for reply in replies]))


if __name__ == "__main__":
    main()
