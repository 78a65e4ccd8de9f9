"""/argue on all of IBM-Rank-30k, against a tenth of it and against the paper's reframing.

python -m scripts.benchmarks.pool_speed [--home FOLDER]
"""

import argparse
import random
import statistics
import tempfile
import time
from pathlib import Path

from pydantic import SecretStr
from tqdm import tqdm

from bot.config import DatabaseSettings, Settings
from bot.context import Context, open_context
from bot.services.assist.use_cases import run_and_store
from bot.services.messages import ArgueRequest, Caller, ReframeRequest, Request
from bot.services.pool import imports, topic_list
from engine import library
from engine.config import ModelSettings
from engine.errors import Refusal
from engine.models.registry import Models
from engine.values import MODEL_WRITTEN
from scripts.corpora import DATA
from storage import units

CORPUS = DATA / "ibm-rank-30k" / "arg_quality_rank_30k.csv"
OPERATOR = Caller()
TOPICS = 30
REFRAMES = 5


def opened(home: Path, models: Models) -> Context:
    database = DatabaseSettings(url=SecretStr(f"sqlite:///{home / 'rostrum.db'}"))
    return open_context(Settings(database=database), models)


def import_corpus(context: Context) -> None:
    started = time.perf_counter()
    job = imports.prepare(context, OPERATOR, CORPUS.read_bytes(), CORPUS.name)
    with tqdm(total=job.total, desc="Importing", mininterval=5) as bar:
        job.finish(lambda done, _: bar.update(done - bar.n))
    print(f"{job.commit().summary()[0]} ({time.perf_counter() - started:.0f} s)")


def copy_a_tenth(whole: Context, tenth: Context, rng: random.Random) -> None:
    """A tenth of each topic's imported points, and its theses."""
    with whole.database.read() as source, tenth.database.write() as target:
        for topic in units.imported_topics(source, None):
            imported = [row for row in units.with_vectors(source, None, topic.id) if row[0].source != MODEL_WRITTEN]
            theses, points = ([row for row in imported if row[0].role == role] for role in ("thesis", "point"))
            units.add(target, units.owner_of(None), topic, theses + rng.sample(points, len(points) // 10))


def reframes(rng: random.Random) -> list[ReframeRequest]:
    """Library points of the trained topics, each with its frame swapped for another."""
    points = [unit for topic in library.TRAINED_TOPICS for unit in library.units(topic) if unit.role == "point"]
    return [
        ReframeRequest(
            text=unit.text,
            topic=unit.topic,
            side=unit.side,
            remove=[unit.frame],
            add=[rng.choice([frame for frame in library.framesets()[unit.topic].ids if frame != unit.frame])],
            method="paper",
            seed=0,
        )
        for unit in rng.sample(points, REFRAMES)
    ]


def seconds(context: Context, name: str, request: Request) -> float | None:
    try:
        return float(run_and_store(context, OPERATOR, name, request)[1].seconds)
    except Refusal:
        return None


def median(label: str, timings: list[float | None]) -> float:
    answered = [timing for timing in timings if timing is not None]
    middle = statistics.median(answered)
    print(f"{label:<36}{1000 * middle:>9.1f} ms   ({len(answered)} of {len(timings)} answered)")
    return middle


def compare(whole: Context, tenth: Context, rng: random.Random) -> None:
    imported = [{topic.id for topic in topic_list.run(home, OPERATOR) if topic.own} for home in (whole, tenth)]
    topics = rng.sample(sorted(imported[0] & imported[1]), TOPICS)
    rewrites = reframes(rng)
    for home in (whole, tenth):  # the first call of each kind pays for lazy set-up
        seconds(home, "argue", ArgueRequest(topic="marijuana", stance="pro", strategy="logos"))
    seconds(whole, "reframe", rewrites[0])
    paper = median("reframe --method paper", [seconds(whole, "reframe", request) for request in rewrites])
    for visit in ("first use of a topic", "later use"):
        requests = [
            ArgueRequest(
                topic=topic, stance=rng.choice(["pro", "con"]), strategy=rng.choice(["logos", "pathos"]), seed=0
            )
            for topic in topics
        ]
        # The two pools take turns, so that a change in the machine's load falls on both.
        pairs = [(seconds(whole, "argue", request), seconds(tenth, "argue", request)) for request in requests]
        large = median(f"argue, whole, {visit}", [pair[0] for pair in pairs])
        small = median(f"argue, a tenth, {visit}", [pair[1] for pair in pairs])
        print(f"  whole / paper {large / paper:.3f} (target 0.1), whole / a tenth {large / small:.2f} (target 2)")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--home", type=Path, help="keep the whole import in this folder, or reuse it from there")
    kept = parser.parse_args().home
    rng, models = random.Random(0), Models(ModelSettings(profile="small"))
    with tempfile.TemporaryDirectory() as scratch:
        whole, tenth = opened(kept or Path(scratch, "whole"), models), opened(Path(scratch, "tenth"), models)
        if not any(topic.own for topic in topic_list.run(whole, OPERATOR)):
            import_corpus(whole)
        copy_a_tenth(whole, tenth, rng)
        for name, home in (("whole", whole), ("a tenth", tenth)):
            print(f"{name}: {sum(topic.own for topic in topic_list.run(home, OPERATOR)):,} imported units")
        compare(whole, tenth, rng)


if __name__ == "__main__":
    main()
