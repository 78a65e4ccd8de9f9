"""60 cases read blind, a third from imported pools: python -m scripts.benchmarks.cases SHEET [--labels FILE]"""

import argparse
import csv
import io
import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import islice
from pathlib import Path

from bot.context import Context
from bot.services.assist import argue
from bot.services.messages import ArgueRequest, Caller
from bot.services.pool import imports, pools
from engine import library
from engine.errors import Refusal
from engine.motions.topics import resolve
from scripts.benchmarks import blind
from scripts.benchmarks.scratch import scratch_context
from scripts.corpora import DATA

SEED = 8
FROM_LIBRARY, IMPORTED_MOTIONS = 40, 5  # motions from each corpus
FEWEST_POINTS = 3  # on each side of a Perspectrum claim
AT_ONCE = 4
CHECKS = ("one_side", "no_repeat", "answered", "fluent")
INSTRUCTIONS = """Each item is a short case for one side of a motion. Judge it as if you had to deliver it.
Write one tab-separated row an item, under the header: id, strategy, one_side, no_repeat, answered, fluent

strategy   logos if it mainly reasons, pathos if it mainly appeals to feeling
one_side   y if, apart from the objection that it reports, everything argues the stated side; else n
no_repeat  y if no two of its points are the same point (a thesis may sum them up); else n
answered   y if it reports an objection and the next sentence really meets it; else n
fluent     y if it has no slip of grammar or sense that you would have to correct; else n"""


def import_motions(context: Context, rng: random.Random) -> list[str]:
    """Import some of IBM-Rank-30k's test motions and of Perspectrum's claims. Gives the ids of the new topics."""
    ibm = [row for row in _rows(DATA / "ibm-rank-30k" / "arg_quality_rank_30k.csv") if row["set"] == "test"]
    for rows in (ibm, _rows(next((DATA / "perspectrum").glob("*.csv")))):
        sides = Counter((row["topic"], row.get("stance") or row["stance_WA"]) for row in rows)
        argued = Counter(motion for (motion, _), count in sides.items() if count >= FEWEST_POINTS)
        motions = sorted(motion for motion, count in argued.items() if count == 2)
        rng.shuffle(motions)
        # A motion that joins a library topic would not give imported cases.
        new = (one for one in motions if not resolve(context.models, list(library.topics().values()), one).topic)
        chosen = set(islice(new, IMPORTED_MOTIONS))
        data = io.StringIO()
        table = csv.DictWriter(data, list(rows[0]))
        table.writeheader()
        table.writerows(row for row in rows if row["topic"] in chosen)
        imports.run(context, Caller(), data.getvalue().encode(), "corpus.csv")
    return sorted(topic.id for topic in pools.topics(context, None) if topic.id not in library.topics())


def _rows(corpus: Path) -> list[dict[str, str]]:
    with corpus.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def shown(context: Context, request: ArgueRequest) -> str | None:
    try:
        result = argue.run(context, Caller(), request)
    except Refusal:
        return None
    return f"Motion: {result.motion}. Side: {result.stance}.\n{result.text}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sheet", type=Path, help="where to write the cases that still need reading")
    parser.add_argument("--labels", type=Path, default=blind.LABELS / "case-labels.tsv")
    options, rng = parser.parse_args(), random.Random(SEED)
    with scratch_context() as context:
        imported = import_motions(context, rng)
        topics = [*rng.choices(sorted(library.topics()), k=FROM_LIBRARY), *(topic for topic in imported for _ in "ab")]
        requests = [
            ArgueRequest(
                topic=topic, stance=rng.choice(["pro", "con"]), strategy=("logos", "pathos")[seed % 2], seed=seed
            )
            for seed, topic in enumerate(topics)
        ]
        with ThreadPoolExecutor(AT_ONCE) as threads:
            cases = list(zip(requests, threads.map(partial(shown, context), requests), strict=True))
    labels = blind.labels_for([text for _, text in cases if text], options.labels, options.sheet, INSTRUCTIONS)
    if labels is None:
        return
    for name, part in (("all", cases), ("library", cases[:FROM_LIBRARY]), ("imported", cases[FROM_LIBRARY:])):
        read = [(request, labels.get(text or "", {})) for request, text in part]  # a refusal fails every check
        print(
            f"{name}:",
            blind.rate("strategy told", [label.get("strategy") == request.strategy for request, label in read]),
            blind.rate("deliverable", [all(label.get(check) == "y" for check in CHECKS[:3]) for _, label in read]),
            *(blind.rate(check, [label.get(check) == "y" for _, label in read]) for check in CHECKS),
            sep="\n  ",
        )


if __name__ == "__main__":
    main()
