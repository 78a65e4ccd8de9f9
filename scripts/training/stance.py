"""Train the adapter that reads a text's side and its parts: python -m scripts.training.stance"""

import random
from collections import defaultdict
from dataclasses import dataclass

import torch
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from engine import library
from engine.models.adapters import Adapter
from engine.models.classifiers import STANCE_RANK, STANCES, TOKEN_LABELS, Classifiers
from engine.models.devices import pick_device
from engine.values import PARTS, Side, Topic, other_side
from scripts import corpora
from scripts.training.chat import ChatLine, Mark, chat_lines, on_library_motions
from scripts.training.fitting import SEED, batches, fit, save
from scripts.training.motions import reworded

RANKED = 3600
LIBRARY = 1900
DIRECTIONS = 1100


@dataclass(frozen=True)
class Example:
    """With no motion only the marks are learnt, and with no marks only the side."""

    text: str
    motion: str = ""
    side: str = ""
    marks: tuple[Mark, ...] | None = None


def from_chat(lines: list[ChatLine], rng: random.Random) -> list[Example]:
    """Each line alone, against its motion, and against the claim of another line on that motion."""
    claims: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for line in lines:
        claims[line.motion] += [(claim, line.side) for claim in line.marked("claim") if stands_alone(claim, line)]
    examples = []
    for line in lines:
        examples += [Example(line.text, marks=line.marks), Example(line.text, line.motion, line.side, line.marks)]
        if line.side != "none" and claims[line.motion]:
            claim, side = rng.choice(claims[line.motion])
            relation = "pro" if side == line.side else "con"
            examples.append(Example(line.text, claim, relation, line.marks))
        examples += [Example(claim, line.motion, line.side) for claim in line.marked("claim") if rng.random() < 0.4]
    return examples


def stands_alone(claim: str, line: ChatLine) -> bool:
    return any(subject in claim for subject in line.marked("subject"))


def position(topic: Topic, side: Side, rng: random.Random) -> str:
    stated = [topic.motion] * 3 if side == "pro" else [topic.opposite]
    claims = [text for name, taken, text in on_library_motions("claims") if (name, taken) == (topic.id, side)]
    return rng.choice([*stated, *claims])


def from_library(rng: random.Random) -> list[Example]:
    topics = library.topics()
    favoured = [*topics, *library.TRAINED_TOPICS * 2]
    units = [unit for topic in favoured for unit in library.units(topic)]
    texts = [
        (topics[unit.topic], unit.side, unit.text.partition(",")[0] if rng.random() < 0.75 else unit.text)
        for unit in rng.choices(units, k=LIBRARY)
    ]
    texts += [(topics[name], side, text) for name, side, text in on_library_motions("points")]
    sides: list[Side] = ["pro", "con"]
    for topic in [topics[name] for name in rng.choices(favoured, k=DIRECTIONS)]:
        side = rng.choice(sides)
        texts.append((topic, side, position(topic, side, rng)))
    return [
        Example(text, position(topic, side, rng), "pro")
        if rng.random() < 0.5
        else Example(text, position(topic, other_side(side), rng), "con")
        for topic, side, text in texts
    ]


def from_ranked(rng: random.Random) -> list[Example]:
    rows = [row for row in corpora.ibm_rank("train") if row.side_agreement > 0.9 and row.quality > 0.6]
    rows = rng.sample([row for row in rows if len(row.text) < 130], RANKED)
    return [Example(row.text, *reworded(row.motion, row.side, rng)) for row in rows]


def loss(classifiers: Classifiers, adapter: Adapter, batch: list[Example]) -> torch.Tensor:
    rows = [(example.text, example.motion) if example.motion else (example.text,) for example in batch]
    encoded = classifiers.encode(rows, return_offsets_mapping=True)
    offsets = encoded.pop("offset_mapping").tolist()
    sides, tokens = classifiers.outputs(encoded, adapter)
    total = torch.zeros((), device=classifiers.device)
    for row, example in enumerate(batch):
        if example.motion:
            total = total + cross_entropy(sides[row], sides.new_tensor(STANCES.index(example.side)).long())
        if example.marks is not None:
            own = [index for index, sequence in enumerate(encoded.sequence_ids(row)) if sequence == 0]
            kinds = [
                [mark.kind for mark in example.marks if mark.start < offsets[row][index][1] <= mark.end]
                for index in own
            ]
            parts = [next((PARTS.index(kind) for kind in found if kind in PARTS), 0) for found in kinds]
            subject = tokens.new_tensor(["subject" in found for found in kinds])
            total = total + 1.5 * cross_entropy(tokens[row, own, :-1], tokens.new_tensor(parts).long())
            total = total + 1.5 * binary_cross_entropy_with_logits(tokens[row, own, -1], subject)
    return total / len(batch)


def main() -> None:
    torch.manual_seed(SEED)
    rng = random.Random(SEED)
    classifiers = Classifiers(pick_device(), training=True)
    adapter = Adapter(classifiers.layers, STANCE_RANK, len(STANCES), TOKEN_LABELS).to(classifiers.device)
    # Contradiction, entailment and neutral are a good first guess at con, pro and none.
    adapter.text_head.load_state_dict(classifiers.model.classifier.state_dict())
    examples = from_chat(chat_lines(), rng) + from_library(rng) + from_ranked(rng)
    steps = [
        batch
        for paired in (True, False)
        for batch in batches(
            [e for e in examples if bool(e.motion) == paired], 16, lambda e: len(e.text + e.motion), rng
        )
    ]
    rng.shuffle(steps)
    fit(adapter, steps, lambda batch: loss(classifiers, adapter, batch), 1e-3)
    save(adapter.state_dict(), library.WEIGHTS / "stance.safetensors")


if __name__ == "__main__":
    main()
