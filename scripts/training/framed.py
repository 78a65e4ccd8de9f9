"""Every text whose frames are known, gathered into tasks for the open tagger to learn from."""

import csv
import random
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from engine import library
from engine.values import Frame
from scripts import corpora
from scripts.training.chat import FOLDER, chat_lines, on_library_motions
from scripts.training.fitting import SEED
from scripts.training.tagger import as_typed

PER_KEY_POINT = 10


@dataclass(frozen=True)
class Framed:
    """A text and its frames. `cues` holds (start, end, frame) where the evoking words are known too."""

    text: str
    frames: frozenset[str] = frozenset()
    cues: tuple[tuple[int, int, str], ...] | None = None
    motion: str = ""


@dataclass(frozen=True)
class Task:
    frames: tuple[Frame, ...]
    texts: list[Framed]


def rows(path: Path, delimiter: str = ",") -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter=delimiter))


def labelled_arguments(path: Path, *splits: str) -> list[Framed]:
    """IBM-Rank-30k's arguments, with the frames that a file of row numbers gives them."""
    arguments = {argument.row: argument for argument in corpora.ibm_rank(*splits)}
    labels = [(arguments[int(row["row"])], frozenset(row["frames"].split())) for row in rows(path, "\t")]
    return [Framed(argument.text, frames, motion=argument.motion) for argument, frames in labels]


def aac(topic: str, split: str) -> list[Framed]:
    marked = [as_typed(topic, sentence) for sentence in corpora.aac(topic, split)]
    return [Framed(example.text, frozenset(cue[2] for cue in example.spans), example.spans) for example in marked]


def written(name: str) -> list[Framed]:
    """The model-written texts of a built-in set: its examples, its chat lines and the library's first clauses."""
    texts = [
        Framed(text, frozenset([frame.id])) for frame in library.framesets()[name].frames for text in frame.examples
    ]
    for line in chat_lines(name):
        cues = tuple((mark.start, mark.end, mark.frame) for mark in line.marks if mark.kind == "cue")
        texts.append(Framed(line.text, frozenset(cue[2] for cue in cues), cues))
    for topic in library.topics().values():
        if topic.frameset == name:
            points = [unit for unit in library.units(topic.id) if unit.role == "point"]
            texts += [Framed(unit.text.partition(",")[0], frozenset([unit.frame])) for unit in points]
    return texts


def frameless() -> list[Framed]:
    """Small talk, and claims that give no reason."""
    claims = [
        text
        for topic, side, text in on_library_motions("claims")
        if side == "pro" and library.topics()[topic].frameset == "general"
    ]
    return [Framed(text, cues=()) for text in (FOLDER / "frameless.txt").read_text("utf-8").splitlines() + claims]


def key_point_tasks() -> list[Task]:
    """ArgKP's key points as frames, a task for each motion in IBM-Rank-30k's train split."""

    def table(name: str) -> list[dict[str, str]]:
        return [row for split in ("train", "dev") for row in rows(corpora.DATA / "argkp" / f"{name}_{split}.csv")]

    motions = {argument.motion for argument in corpora.ibm_rank("train")}
    arguments = {row["arg_id"]: " ".join(row["argument"].split()) for row in table("arguments")}
    matches, points_of = defaultdict(list), defaultdict(set)
    for row in table("labels"):
        if row["label"] == "1":
            matches[row["key_point_id"]].append(arguments[row["arg_id"]])
            points_of[arguments[row["arg_id"]]].add(row["key_point_id"])
    frames: dict[str, list[Frame]] = defaultdict(list)
    texts: dict[str, list[Framed]] = defaultdict(list)
    rng = random.Random(SEED)
    for row in table("key_points"):
        matched = matches[row["key_point_id"]]
        if row["topic"] in motions and matched:
            frames[row["topic"]].append(Frame(row["key_point_id"], row["key_point"]))
            drawn = rng.sample(matched, min(PER_KEY_POINT, len(matched)))
            texts[row["topic"]] += [Framed(text, frozenset(points_of[text])) for text in drawn]
    return [Task(tuple(frames[motion]), texts[motion]) for motion in frames]


def key_point_arguments() -> list[Framed]:
    """ArgKP's arguments, with the `general` frames of the key points that they match."""
    labels = {row["key_point"]: row["frames"].split() for row in rows(FOLDER / "key-point-frames.tsv", "\t")}
    return [
        Framed(framed.text, frozenset(frame for point in framed.frames for frame in labels[point]))
        for task in key_point_tasks()
        for framed in task.texts
        if framed.frames <= labels.keys()
    ]


def general_arguments() -> list[Framed]:
    """People's arguments on IBM-Rank-30k's train motions, model-labelled with `general` frames."""
    return key_point_arguments() + labelled_arguments(FOLDER / "argument-frames.tsv", "train")
