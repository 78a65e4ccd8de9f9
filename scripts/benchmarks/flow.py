"""Flows of model-written rounds, read blind: python -m scripts.benchmarks.flow {tune,test} SHEET

ROSTRUM_MODELS__PROFILE=small measures the flow without the language model. `--picture FILE` also draws a first page.
"""

import argparse
import json
import time
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from bot.chat import flow_picture
from bot.config import load_settings
from engine import loading
from engine.flow.follow import follow
from engine.flow.sheet import Sheet
from engine.flow.values import Point, Speech
from engine.models.registry import Models
from engine.text.normalise import tidy
from engine.values import Motion
from scripts.benchmarks import blind

INSTRUCTIONS = """Write one tab-separated row an item, under the header: id, right

CLAIM  y if the claim is something that the speaker asserts in the passage, on their own side, with nothing added or
       changed, and if it gives the passage's point or a main reason for it. A signpost, a flourish, or words that
       cannot be understood without the passage get n
LINK   y if the later passage answers or concedes the earlier one, or the very same argument; else n
OPEN   y if no later speech of the other side in that round answers or concedes the passage; else n"""


def rounds(split: str) -> Iterator[tuple[str, list[Speech]]]:
    rows = map(json.loads, (blind.LABELS / f"flow-{split}.jsonl").read_text("utf-8").splitlines())
    for motion, spoken in groupby(rows, key=lambda row: row["motion"]):
        yield motion, [Speech(line, row["speaker"], row["side"], row["text"]) for line, row in enumerate(spoken, 1)]


def items(motion: str, sheet: Sheet) -> Iterator[tuple[str, str]]:
    for point in sheet.points:
        yield "claims faithful", f"CLAIM {point.claim}\n{tidy(point.quote)}"
        for target in sheet.answered_by(point) + sheet.conceded_by(point):
            yield "links right", f"LINK {tidy(target.quote)}\nLater: {tidy(point.quote)}"
        if sheet.state(point) == "open":
            yield "open points truly open", f"OPEN {motion}, speech {point.speech}\n{tidy(point.quote)}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("split", choices=("tune", "test"))
    parser.add_argument("sheet", type=Path)
    parser.add_argument("--picture", type=Path)
    parser.add_argument("--round", type=int, default=1, help="the round to draw, from 1")
    options = parser.parse_args()
    settings = load_settings()
    models = Models(settings.models, settings.endpoint)
    shown: list[tuple[str, str]] = []
    seconds = []
    for number, (motion, speeches) in enumerate(rounds(options.split), 1):
        points: list[Point] = []
        for speech in speeches:
            started = time.perf_counter() - loading.seconds()
            points += follow(models, Motion(motion), speech, points)
            seconds.append(time.perf_counter() - loading.seconds() - started)
        shown += items(motion, Sheet(points))
        if options.picture and number == options.round:
            options.picture.write_bytes(flow_picture.draw(motion, Sheet(points)))
    print(f"{len(seconds)} speeches, {sum(seconds) / len(seconds):.1f} s each, {models.writer.usage}")
    labels = blind.labels_for(
        [text for _, text in shown], blind.LABELS / "flow-labels.tsv", options.sheet, INSTRUCTIONS
    )
    for name in dict.fromkeys(kind for kind, _ in shown) if labels else ():
        print(blind.rate(name, [labels[text]["right"] == "y" for kind, text in shown if labels and kind == name]))


if __name__ == "__main__":
    main()
