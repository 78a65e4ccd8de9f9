"""Each AAC topic as a moderator's new set, beside the trained tagger: python -m scripts.benchmarks.new_frames"""

import random
from collections.abc import Sequence
from dataclasses import replace
from statistics import mean

from engine import library
from engine.config import ModelSettings
from engine.frames.open import OpenNetworks
from engine.frames.spans import Tagger
from engine.frames.tagging import tagger_for
from engine.models.registry import Models
from engine.values import Frame
from scripts.training import framed, matcher
from scripts.training.framed import Framed

SHOTS = (0, 5, 10)
DRAWS = 5


def micro_f1(tagger: Tagger, sentences: Sequence[Framed]) -> float:
    """Over sentences: the frames that have a span, against the frames that people marked."""
    found = [set(tagging.evoked) for tagging in tagger.tag([sentence.text for sentence in sentences])]
    right = sum(len(frames & sentence.frames) for frames, sentence in zip(found, sentences, strict=True))
    return 2 * right / (sum(map(len, found)) + sum(len(sentence.frames) for sentence in sentences))


def with_examples(topic: str, shots: int, seed: int) -> list[Frame]:
    """The topic's frames, each with whole sentences drawn from the train split and no word marked."""
    rng, train = random.Random(seed), framed.aac(topic, "train")
    return [
        replace(frame, examples=tuple(rng.sample([item.text for item in train if frame.id in item.frames], shots)))
        for frame in library.framesets()[topic].frames
    ]


def main() -> None:
    models = Models(ModelSettings(profile="small"))
    tasks = matcher.tasks()
    readings = matcher.read_all(models, list(tasks.values()))
    print("| Topic | Description only | 5 examples | 10 examples | Trained tagger |\n|---|---|---|---|---|")
    table = []
    for topic in library.TRAINED_TOPICS:
        others = [task for name, task in tasks.items() if name != topic]
        networks = OpenNetworks(models.encoder, matcher.train(others, readings))
        dev = framed.aac(topic, "dev")
        row = [
            mean(
                micro_f1(networks.tagger(with_examples(topic, shots, seed)), dev)
                for seed in range(DRAWS if shots else 1)
            )
            for shots in SHOTS
        ]
        table.append([*row, micro_f1(tagger_for(models, library.framesets()[topic]), dev)])
        print(f"| {topic} | {' | '.join(f'{score:.3f}' for score in table[-1])} |", flush=True)
    print(f"| mean | {' | '.join(f'{mean(column):.3f}' for column in zip(*table, strict=True))} |")


if __name__ == "__main__":
    main()
