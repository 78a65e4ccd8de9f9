"""The public corpora, read in place from ROSTRUM_DATA (by default ../shared/data)."""

import csv
import json
import os
from dataclasses import dataclass
from pathlib import Path

from engine.values import Side

DATA = Path(os.environ.get("ROSTRUM_DATA", Path(__file__).parents[2] / "shared" / "data"))


@dataclass(frozen=True)
class TaggedSentence:
    """Words with a frame id each, or "" for none."""

    words: tuple[str, ...]
    frames: tuple[str, ...]


@dataclass(frozen=True)
class RankedArgument:
    row: int
    text: str
    motion: str
    side: Side
    quality: float
    side_agreement: float


def aac(topic: str, split: str) -> list[TaggedSentence]:
    ids = json.loads((DATA / "aac" / "frames.json").read_text("utf-8"))[topic]
    sentences = []
    for block in (DATA / "aac" / f"{topic}.{split}.conll").read_text("utf-8").strip().split("\n\n"):
        rows = [line.split("\t") for line in block.strip("\n").split("\n")]
        rows = [row for row in rows if row[1].strip()]
        sentences.append(TaggedSentence(tuple(row[1] for row in rows), tuple(ids.get(row[2], "") for row in rows)))
    return sentences


def ibm_rank(*splits: str) -> list[RankedArgument]:
    with (DATA / "ibm-rank-30k" / "arg_quality_rank_30k.csv").open(encoding="utf-8", newline="") as file:
        return [
            RankedArgument(
                number,
                " ".join(row["argument"].split()),
                row["topic"],
                "pro" if row["stance_WA"] == "1" else "con",
                float(row["WA"]),
                float(row["stance_WA_conf"]),
            )
            for number, row in enumerate(csv.DictReader(file))
            if row["set"] in splits
        ]


def cola(name: str) -> list[tuple[str, bool]]:
    rows = [line.split("\t") for line in (DATA / "cola" / f"{name}.tsv").read_text("utf-8").splitlines()]
    return [(row[3], row[1] == "1") for row in rows]


def reframe_ratings() -> list[tuple[str, str, float]]:
    """Each original, its rewrite, and the mean of three people's fluency ratings, from 1 to 5."""
    rows = map(json.loads, (DATA / "reframe-ratings" / "ratings.jsonl").read_text("utf-8").splitlines())
    return [(row["original"], row["rewrite"], sum(row["fluency"]) / len(row["fluency"])) for row in rows]


def comments(split: str) -> list[dict[str, str]]:
    """Newspaper readers' comments, each with its "text", "topic" and "side"."""
    return json_lines(DATA / "comments" / f"{split}.jsonl")


def posts(split: str) -> list[dict[str, str]]:
    """Forum posts, each with its "text", "topic" and "side"."""
    return json_lines(DATA / "posts" / f"{split}.jsonl")


def much_read(split: str) -> list[dict[str, str]]:
    """The Debatabase's motions, each with its "motion" and its "reads"."""
    return json_lines(DATA / "much-read" / f"{split}.jsonl")


def motions(split: str) -> list[dict[str, str]]:
    """Tournament motions, each with its "motion" and its "slide", which may be empty."""
    return json_lines(DATA / "motions" / f"{split}.jsonl")


def json_lines(path: Path) -> list[dict[str, str]]:
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]
