"""How much of what people read the library argues: python -m scripts.benchmarks.matching PART FOLDER

The sheet of matches to be read goes to FOLDER, with the much-read motions that found no topic. With --positions N it
states the positions of N tournament motions instead, with the language model of the settings.
"""

import argparse
import random
from pathlib import Path

from engine import library
from engine.config import ModelSettings
from engine.errors import Refusal
from engine.models.registry import Models
from engine.motions.positions import positions_of
from engine.motions.topics import resolve
from engine.tasks.state_positions import understood
from engine.values import Motion
from scripts import corpora
from scripts.benchmarks.blind import LABELS, labels_for, rate
from scripts.benchmarks.scratch import scratch_context

MATCHES = """In each item, a debater ASKED to speak for a motion, and was given a case for the position after ARGUED.
Give a tab-separated row for each item, under the header: id, motion, direction.
motion: 1 if it is the same debate, so that the case would serve them, however it is worded; 0 if it is another or only
a neighbouring one. direction: 0 if the case is for the opposite side to the one asked, else 1."""
POSITIONS = """Each item is a debate motion, and the sentences that open the case FOR it and the case AGAINST it.
Give a tab-separated row for each item, under the header: id, right, sayable.
right: 1 if both state their side of the motion rightly, else 0. sayable: 1 if a debater would say both as they stand,
else 0; a slip that is in the motion itself does not count against them."""


def found(models: Models, wording: str) -> Motion:
    try:
        return resolve(models, list(library.topics().values()), wording)
    except Refusal:
        return Motion(wording)


def matching(models: Models, part: str, folder: Path) -> None:
    reads = {row["motion"]: int(row["reads"]) for row in corpora.much_read(part)}
    motions = {wording: found(models, wording) for wording in reads}
    shown = {said: f"ASKED: {said}\nARGUED: {positions_of(one).pro}" for said, one in motions.items() if one.topic}
    missed = sorted(reads.keys() - shown.keys(), key=lambda wording: -reads[wording])
    (folder / f"missed-{part}.tsv").write_text("".join(f"{reads[said]}\t{said}\n" for said in missed), "utf-8")
    share = sum(reads[wording] for wording in shown) / sum(reads.values())
    print(f"{len(shown)} of {len(reads)} motions match one of {len(library.topics())} topics: {share:.1%} by reads")
    if labels := labels_for(shown.values(), LABELS / "matching-labels.tsv", folder / f"matches-{part}.md", MATCHES):
        for name in ("motion", "direction"):
            print(rate(f"wrong {name}", [row[name] == "0" for row in labels.values()]))


def positions(models: Models, part: str, folder: Path, count: int, seed: int) -> None:
    shown = []
    for row in random.Random(seed).sample(corpora.motions(part), count):
        both = positions_of(understood(models, Motion(row["motion"])))
        shown.append(f"MOTION: {' '.join(row['motion'].split())}\nFOR: {both.pro}\nAGAINST: {both.con}")
    if labels := labels_for(shown, LABELS / "position-labels.tsv", folder / f"positions-{part}.md", POSITIONS):
        print(*(rate(name, [row[name] == "1" for row in labels.values()]) for name in ("right", "sayable")))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=("tune", "test"))
    parser.add_argument("folder", type=Path)
    parser.add_argument("--positions", type=int, default=0)
    parser.add_argument("--seed", type=int, default=1)
    asked = parser.parse_args()
    asked.folder.mkdir(parents=True, exist_ok=True)
    if not asked.positions:
        matching(Models(ModelSettings(profile="small")), asked.part, asked.folder)
        return
    with scratch_context() as context:
        positions(context.models, asked.part, asked.folder, asked.positions, asked.seed)


if __name__ == "__main__":
    main()
