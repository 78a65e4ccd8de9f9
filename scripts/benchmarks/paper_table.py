"""The reframing paper's Table 1 on a seeded sample of the dev split: python -m scripts.benchmarks.paper_table [N]"""

import random
import sys
from dataclasses import replace

from tqdm import tqdm

from engine import library
from engine.config import ModelSettings, PaperSettings, Weights
from engine.frames.tagging import tagger_for
from engine.models.registry import Models
from engine.reframe.paper import baseline
from engine.reframe.paper.ranking import ranked
from engine.rewrites import Draft, ReframeInput
from engine.values import Motion
from scripts import corpora
from scripts.training.tagger import as_typed

VALIDITY_ALONE = Weights(validity=1, proximity=0, topic=0, frame=0, grammar=0)
ROWS = ("plain", "reranked", "λ 0.1", "λ 0.5")
# The percentages with exactly the wanted frames, with the added one, and without the removed one,
# in Heinisch, Mindlin and Cimiano (2023), for each of ROWS.
PUBLISHED = {
    "nuclear-energy": ((2.1, 2.9, 84.0), (8.6, 10.9, 88.4), (15.9, 20.4, 89.9), (53.9, 63.4, 95.8)),
    "minimum-wage": ((1.3, 2.5, 82.6), (6.8, 9.5, 85.1), (8.3, 10.8, 84.1), (40.1, 45.8, 96.8)),
    "marijuana": ((2.5, 3.0, 89.7), (9.7, 12.2, 91.6), (17.8, 21.2, 93.0), (50.9, 55.7, 98.0)),
}


def swaps(models: Models, topic: str, size: int) -> list[ReframeInput]:
    """Sentences with a frame, each with one of its frames removed and another added at random."""
    rng = random.Random(0)
    frameset = library.framesets()[topic]
    tagger = tagger_for(models, frameset)
    taggings = tagger.tag([as_typed(topic, sentence).text for sentence in corpora.aac(topic, "dev")])
    motion = Motion(library.topics()[topic].motion)
    return [
        replace(
            ReframeInput(tagging.text, motion, "pro", frameset, tagger, tagging, None, PaperSettings(), seed),
            remove=(rng.choice(tagging.evoked),),
            add=(rng.choice([frame for frame in frameset.ids if frame not in tagging.evoked]),),
        )
        for seed, tagging in enumerate(rng.sample([tagging for tagging in taggings if tagging.evoked], size))
    ]


def winners(models: Models, task: ReframeInput) -> list[Draft]:
    """The rewrite that each of ROWS picks."""
    picked = []
    for strength in (0.0, 0.1, 0.5):
        tuned = replace(task, settings=PaperSettings(strength=strength, weights=VALIDITY_ALONE))
        candidates = baseline.candidates(models, tuned)
        picked += [candidates[0]] * (strength == 0) + ranked(models, tuned, candidates)[:1]
    return picked


def outcome(task: ReframeInput, draft: Draft) -> tuple[bool, bool, bool]:
    found = set(task.tagger.tag([draft.text])[0].evoked)
    return found == task.target, set(task.add) <= found, not found & set(task.remove)


def main(size: int) -> None:
    models = Models(ModelSettings())
    print(f"Exact / added / removed in %, on {size} sentences a topic; the paper's in brackets")
    for topic, published in PUBLISHED.items():
        tasks = swaps(models, topic, size)
        outcomes = [[outcome(task, draft) for draft in winners(models, task)] for task in tqdm(tasks, desc=topic)]
        for name, row, theirs in zip(ROWS, zip(*outcomes, strict=True), published, strict=True):
            ours = " / ".join(f"{100 * sum(column) / size:.0f}" for column in zip(*row, strict=True))
            print(f"{topic:15} {name:9} {ours:14} ({' / '.join(f'{rate:.0f}' for rate in theirs)})", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 20)
