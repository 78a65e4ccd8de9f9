"""Timed speeches: python -m scripts.benchmarks.speeches library|drafted|rated|time FOLDER

library  speeches on the library's motions, and a sample of its units
drafted  three-minute speeches on tournament motions that the library lacks
rated    four-minute speeches beside Project Debater's and the experts', with the reader's agreement with people
time     a library speech beside the bare model's, on a quiet machine
"""

import argparse
import json
import random
import statistics
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from scipy.stats import spearmanr

from bot.context import Context
from engine import library
from engine.compose.speech import WORDS_A_MINUTE
from engine.values import MODEL_WRITTEN, SIDES, STRATEGIES
from scripts import corpora
from scripts.benchmarks.bare import bare
from scripts.benchmarks.blind import LABELS, digest, labels_for, rate
from scripts.benchmarks.motions import Row, motion_of, off_the_library, our_case
from scripts.benchmarks.scratch import scratch_context

SEED, DRAFTED_SEED, AT_ONCE = 32, 44, 12
RIVALS = ("Project Debater", "Human expert")
SPEECHES = """Each item is a speech for one side of a motion. Judge it as if you had to deliver it unedited.
Give a tab-separated row for each, under the header: id, deliverable, appeal.
deliverable: 1 if it argues this very motion, keeps to one side, repeats no point, answers an objection, is not padded,
and holds nothing false, invented or senseless; else 0. appeal: logos if it mainly reasons, or else pathos."""
UNITS = """Each item is a passage from one side's case on a motion. It may be one-sided, as advocacy is.
Give a tab-separated row for each, under the header: id, sound.
sound: 0 if it states something false, or would mislead a listener about the facts; else 1."""
PAIRS = """Each item has two opening speeches for a motion. Some are transcripts: overlook their punctuation.
Give a tab-separated row for each, under the header: id, better, a, b.
better: A or B, whichever is the better opening speech. a, b: how far you agree, from 1 to 5, that it is a good one."""


def written(context: Context, requests: Callable[[], list[Row]], file: Path) -> list[tuple[Row, Row]]:
    """Each request with its output, which is kept, since a drafted speech takes minutes."""
    if not file.exists():
        with ThreadPoolExecutor(AT_ONCE) as threads:
            asked = requests()
            file.write_text(json.dumps(list(zip(asked, threads.map(partial(our_case, context), asked), strict=True))))
    return [(request, output) for request, output in json.loads(file.read_text())]


def report_speeches(speeches: list[tuple[Row, Row]], sheet: Path) -> None:
    def shown(request: Row, output: Row) -> str:
        return f"{motion_of(request)}Side: {'for' if request['stance'] == 'pro' else 'against'}\n\n{output['text']}"

    given = [pair for pair in speeches if "text" in pair[1]]
    if labels := labels_for((shown(*pair) for pair in given), LABELS / "speech-labels.tsv", sheet, SPEECHES):
        read = [(pair[0], labels[shown(*pair)] if pair in given else {}) for pair in speeches]
        full = [
            abs(len(out.get("text", "").split()) / WORDS_A_MINUTE / one["minutes"] - 1) <= 0.2 for one, out in speeches
        ]
        sound = [label.get("deliverable") == "1" for _, label in read]
        print(rate("Fills its time", full), rate("Deliverable", [all(both) for both in zip(full, sound, strict=True)]))
        print(rate("Appeal told", [label.get("appeal") == request["strategy"] for request, label in read]))


def from_library(context: Context, folder: Path) -> None:
    rng, topics = random.Random(SEED), list(library.topics().values())
    requests = [
        {"topic": topic.motion, "stance": SIDES[at % 2], "strategy": STRATEGIES[at // 2 % 2], "seed": at}
        | {"minutes": rng.randint(1, 8)}
        for at, topic in enumerate(rng.sample(topics, 60))
    ]
    report_speeches(written(context, requests.copy, folder / "library.json"), folder / "library.md")
    units = rng.sample([unit for topic in topics for unit in library.units(topic.id)], 300)
    shown = [f"Motion: {library.topics()[unit.topic].motion}\n{unit.text}" for unit in units]
    if labels := labels_for(shown, LABELS / "unit-labels.tsv", folder / "units.md", UNITS):
        print(rate("False or misleading units", [labels[one]["sound"] == "0" for one in shown]))


def drafted(context: Context, folder: Path) -> None:
    def requests() -> list[Row]:
        return [request | {"minutes": 3} for request in off_the_library(context, "test", 12, DRAFTED_SEED)]

    report_speeches(written(context, requests, folder / "drafted.json"), folder / "drafted.md")


def rated(context: Context, folder: Path) -> None:
    rows = corpora.json_lines(corpora.DATA / "rated-speeches" / "test.jsonl")
    asked = {"stance": "pro", "strategy": "logos", "minutes": 4, "seed": 1}
    requests = [{"topic": motion} | asked for motion in dict.fromkeys(row["motion"] for row in rows)]
    pairs = []
    for request, ours in written(context, requests.copy, folder / "rated.json"):
        for by in RIVALS:
            theirs = next(row for row in rows if (row["motion"], row["by"]) == (request["topic"], by))
            texts = sorted(
                (" ".join(text.split()) for text in (ours.get("text", "(None.)"), theirs["text"])), key=digest
            )
            their_place = "AB"[texts.index(" ".join(theirs["text"].split()))]
            is_stored = all(unit["source"] == MODEL_WRITTEN for unit in ours.get("units", [{"source": ""}]))
            pairs.append((f"{motion_of(request)}\nA: {texts[0]}\n\nB: {texts[1]}", theirs, their_place, is_stored))
    if labels := labels_for((pair[0] for pair in pairs), LABELS / "rated-labels.tsv", folder / "rated.md", PAIRS):
        for by in RIVALS:
            won = [(labels[shown]["better"] != place, stored) for shown, row, place, stored in pairs if row["by"] == by]
            print(rate(f"Preferred to {by}", [hit for hit, _ in won]), end="  ")
            print(rate("from the library", [hit for hit, stored in won if stored]))
        marks = [(float(labels[shown][place.lower()]), float(row["rating"])) for shown, row, place, _ in pairs]
        print(f"The reader against people, Spearman: {spearmanr(*zip(*marks, strict=True))[0]:.2f} on {len(marks)}")


def timed(context: Context, folder: Path) -> None:
    """A motion's first speech counts the embedding of its units, which a result's `seconds` leaves out."""
    [warm_up, *topics] = random.Random(SEED).sample(list(library.topics().values()), 10)
    seconds = []
    for topic in (warm_up, *topics):
        started = time.perf_counter()
        again = our_case(context, {"topic": topic.motion, "stance": "pro", "strategy": "logos", "minutes": 4})
        seconds.append((time.perf_counter() - started, again["seconds"]))
    first, later = (statistics.median(column) for column in zip(*seconds[1:], strict=True))
    context.models.writer.load()
    started = time.perf_counter()
    bare(
        context.models, "You are a debater.", f"Write a four-minute speech, of 600 words, for: {topics[0].motion}", 900
    )
    usual = time.perf_counter() - started
    print(f"Bare model {usual:.0f} s. A first speech 1/{usual / first:.0f} of that, later ones 1/{usual / later:.0f}")


def main() -> None:
    kinds = {"library": from_library, "drafted": drafted, "rated": rated, "time": timed}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("kind", choices=kinds)
    parser.add_argument("folder", type=Path)
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    with scratch_context() as context:
        kinds[options.kind](context, options.folder)


if __name__ == "__main__":
    main()
