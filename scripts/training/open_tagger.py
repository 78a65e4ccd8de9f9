"""Train the matcher, the `general` head and the main-frame heads: python -m scripts.training.open_tagger"""

import random
from collections.abc import Sequence

import numpy as np
import torch
from sklearn.linear_model import LogisticRegression

from engine import library
from engine.config import ModelSettings
from engine.frames.matching import GeneralHead, Matcher
from engine.frames.tagging import TRAINED_SETS
from engine.models.registry import Models
from scripts.training import framed, matcher
from scripts.training.fitting import SEED, batches, fit, save
from scripts.training.framed import Framed, Task
from scripts.training.matcher import Readings

EPOCHS = 6
BATCH = 32
LEARNING_RATE = 2e-3


def general_head(network: Matcher, texts: Sequence[Framed], readings: Readings) -> GeneralHead:
    torch.manual_seed(SEED)
    rng = random.Random(SEED)
    frames = library.framesets()["general"].ids
    head = GeneralHead(len(frames))
    inputs = {item.text: head.inputs(network.passage(readings[item.text])) for item in texts}

    def loss(items: list[Framed]) -> torch.Tensor:
        batch = matcher.batch_of(items, readings, frames, torch.cat([inputs[item.text] for item in items]))
        return matcher.loss(head(batch.inputs), batch)

    # Nothing is padded here, so batches need not be of one length.
    steps = [batch for _ in range(EPOCHS) for batch in batches(texts, BATCH, lambda _: 0, rng)]
    fit(head, steps, loss, LEARNING_RATE)
    return head


def main_frame_head(task: Task, readings: Readings) -> torch.Tensor:
    """A column of weights for each frame, over the sentence embedding and then a bias."""
    ids = [frame.id for frame in task.frames]
    pairs = [(item, frame) for item in task.texts for frame in sorted(item.frames)]
    model = LogisticRegression(C=8, max_iter=500).fit(
        np.array([readings[item.text].vector for item, _ in pairs]),
        [ids.index(frame) for _, frame in pairs],
        sample_weight=[1 / len(item.frames) for item, _ in pairs],
    )
    return torch.from_numpy(np.vstack([model.coef_.T, model.intercept_]))


def train(tasks: dict[str, Task], readings: Readings) -> None:
    network = matcher.train(list(tasks.values()), readings)
    save(network.state_dict(), library.WEIGHTS / "matcher.safetensors")
    head = general_head(network, tasks["general"].texts + framed.frameless(), readings)
    save(head.state_dict(), library.WEIGHTS / "general.safetensors")
    save(
        {name: main_frame_head(tasks[name], readings) for name in TRAINED_SETS},
        library.WEIGHTS / "main-frames.safetensors",
    )


def main() -> None:
    tasks = matcher.tasks()
    train(tasks, matcher.read_all(Models(ModelSettings()), list(tasks.values())))


if __name__ == "__main__":
    main()
