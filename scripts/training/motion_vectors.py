"""Embed the library's motions, so that no start has to: python -m scripts.training.motion_vectors [--afresh]

It adds what the file lacks and drops what the library has lost. --afresh is for when arguments were rewritten.
"""

import argparse

import numpy as np
from safetensors.numpy import save_file

from engine import library
from engine.config import ModelSettings
from engine.models.registry import Models
from engine.motions import vectors
from engine.motions.names import turning_words
from engine.pool.vectors import STORED, WIDTH
from engine.values import Topic, Vectors


def embedded(models: Models, topics: list[Topic]) -> dict[str, Vectors]:
    wordings = [wording for topic in topics for wording in vectors.wordings(topic)] + turning_words()
    gists = {vectors.gist_name(topic): vectors.gist(models, topic) for topic in topics if library.units(topic.id)}
    return dict(zip(wordings, vectors.vectors_of(models, wordings), strict=True)) | gists


def save(named: dict[str, Vectors]) -> None:
    keys = np.array([vectors.key_of(name) for name in named], dtype=np.int64)
    save_file({"keys": keys, "vectors": np.array([*named.values()], dtype=STORED).reshape(-1, WIDTH)}, vectors.FILE)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--afresh", action="store_true")
    if parser.parse_args().afresh:
        save({})
    save(embedded(Models(ModelSettings(profile="small")), list(library.topics().values())))


if __name__ == "__main__":
    main()
