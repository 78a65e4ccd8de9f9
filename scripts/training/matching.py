"""Fit the models that match a wording or a text to a topic: python -m scripts.training.matching

A label is a topic's id, with "-" before it for the opposite motion, or empty for none. One that starts with "?" could
go either way, and is not learnt from. The corpora's wordings are labelled under their digests.
"""

import json
import random
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from engine import library
from engine.config import ModelSettings
from engine.models.registry import Models
from engine.motions import fitted, sameness, subjects
from engine.motions.fitted import Evidence
from engine.motions.topics import neighbour
from engine.values import Topic
from scripts import corpora
from scripts.benchmarks.blind import digest, read_rows
from scripts.training.chat import chat_lines

DATA = Path(__file__).parent / "data"
SEED = 13
TEXTS_A_DEBATE = 12

Labelled = list[tuple[str, str]]
Weights = dict[str, float]


def corpus_labels() -> dict[str, str]:
    return {row["id"]: row["topic"] for row in read_rows(DATA / "wording-labels.tsv")}


def wordings() -> Labelled:
    labels = corpus_labels()
    said = [row["motion"] for row in (*corpora.much_read("tune"), *corpora.motions("tune"))]
    said += sorted({*(one.motion for one in corpora.ibm_rank("train", "dev", "test")), *_debates("tune")})
    written = [(row["wording"], row["topic"]) for row in read_rows(DATA / "wordings.tsv")]
    return [(wording, labels[digest(wording)]) for wording in said if digest(wording) in labels] + written


def texts(models: Models, topics: Sequence[Topic]) -> Labelled:
    """A few of each debate's, with the label of its motion. Those of a topic's neighbour could go either way."""
    labels, rng, debates = corpus_labels(), random.Random(SEED), _debates("tune")
    for argument in corpora.ibm_rank("train", "dev"):
        debates[argument.motion].append(argument.text)
    found = [
        (text, labels[digest(motion)].removeprefix("-") or "?" * bool(neighbour(models, topics, motion)))
        for motion, said in sorted(debates.items())
        if digest(motion) in labels
        for text in rng.sample(said, min(len(said), TEXTS_A_DEBATE))
    ]
    for topic in library.TRAINED_TOPICS:
        named = [line.text for line in chat_lines(topic) if line.marked("subject")]
        found += [(text, topic) for text in rng.sample(named, 2 * TEXTS_A_DEBATE)]
    return found + [(row["text"], row["topic"]) for row in read_rows(DATA / "placed-texts.tsv")]


def _debates(part: str) -> dict[str, list[str]]:
    debates = defaultdict(list)
    for row in (*corpora.comments(part), *corpora.posts(part)):
        debates[row["topic"]].append(row["text"])
    return debates


def fit(rows: Sequence[tuple[Evidence, bool]], has_bias: bool = True) -> Weights:
    names = list(rows[0][0])
    values = np.array([[evidence[name] for name in names] for evidence, _ in rows])
    spread = values.std(axis=0) + 1e-6
    model = LogisticRegression(C=0.5, fit_intercept=has_bias, max_iter=2000)
    model.fit(values / spread, [label for _, label in rows])
    weights = {"bias": np.ravel(model.intercept_)[0], **dict(zip(names, model.coef_[0] / spread, strict=True))}
    return {name: round(float(weight), 4) for name, weight in weights.items()}


def fit_wordings(compared: Sequence[tuple[sameness.Comparison, str]]) -> dict[str, Weights]:
    sure = [(one, label) for one, label in compared if not label.startswith("?")]
    sided = [(one.direction(), label[0] != "-") for one, label in sure if label.lstrip("-") == one.topic.id]
    mirrored = [({name: -value for name, value in evidence.items()}, not is_pro) for evidence, is_pro in sided]
    direction = fit(sided + mirrored, has_bias=False)
    rows = []
    for one, label in sure:
        odds = sum(direction[name] * value for name, value in one.direction().items())
        rows.append((one.sameness(odds), label == f"{'-' * (odds < 0)}{one.topic.id}"))
    return {"direction": direction, "sameness": fit(rows)}


def fit_all(models: Models, topics: Sequence[Topic]) -> dict[str, Weights]:
    compared = [
        (comparison, label)
        for wording, label in wordings()
        for comparison in sameness.comparisons(models, topics, sameness.claim_of(models, wording))
    ]
    placed = [
        (evidence, topic.id == label)
        for text, label in texts(models, topics)
        if not label.startswith("?")
        for topic, evidence in subjects.candidates(models, topics, text)
    ]
    return fit_wordings(compared) | {"placing": fit(placed)}


def main() -> None:
    weights = fit_all(Models(ModelSettings(profile="small")), list(library.topics().values()))
    fitted.FILE.write_text(json.dumps(weights, indent=1) + "\n", "utf-8")


if __name__ == "__main__":
    main()
