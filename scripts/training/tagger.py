"""Train the frame tagger of the four trained topics: python -m scripts.training.tagger"""

import json
import random
import re
from dataclasses import dataclass

import torch
from torch.nn.functional import cross_entropy

from engine import library
from engine.frames.trained import TaggerNetwork
from engine.models.devices import pick_device
from scripts import corpora
from scripts.training.chat import chat_lines
from scripts.training.fitting import SEED, batches, fit, save

EPOCHS = 8
BATCH = 16
LEARNING_RATE = 2e-4
WORD_DROPOUT = 0.06


@dataclass(frozen=True)
class Example:
    """A text with its spans marked, or, for a library clause, only the frame that it evokes somewhere."""

    topic: str
    text: str
    spans: tuple[tuple[int, int, str], ...] = ()
    somewhere: str = ""


def as_typed(topic: str, sentence: corpora.TaggedSentence) -> Example:
    text, spans = "", []
    for word, frame in zip(sentence.words, sentence.frames, strict=True):
        text += "" if not text or re.fullmatch(r"n['’]t|['’]\w+|[.,;:!?]", word) else " "
        if frame:
            spans.append((len(text), len(text) + len(word), frame))
        text += word
    return Example(topic, text, tuple(spans))


def examples(topic: str) -> list[Example]:
    chat = [
        Example(
            topic, line.text, tuple((mark.start, mark.end, mark.frame) for mark in line.marks if mark.kind == "cue")
        )
        for line in chat_lines(topic)
    ]
    clauses = [
        Example(topic, unit.text.partition(",")[0], somewhere=unit.frame)
        for unit in library.units(topic)
        if unit.role == "point"
    ]
    return [as_typed(topic, sentence) for sentence in corpora.aac(topic, "train")] + chat + clauses


def loss(network: TaggerNetwork, batch: list[Example]) -> torch.Tensor:
    encoded, offsets = network.encode([example.text for example in batch])
    ids = encoded["input_ids"]
    dropped = (torch.rand_like(ids, dtype=torch.float) < WORD_DROPOUT) & (ids > network.tokenizer.mask_token_id)
    ids[dropped] = network.tokenizer.mask_token_id
    total = torch.zeros((), device=ids.device)
    for example, tokens, states in zip(batch, offsets, network.body(**encoded).last_hidden_state, strict=True):
        frames = ["", *network.frames[example.topic]]
        real = [index for index, (start, end) in enumerate(tokens) if end > start]
        logits = network.heads[example.topic](states[real])
        if example.somewhere:
            wanted = frames.index(example.somewhere)
            logs = logits.log_softmax(-1)
            total = total - 2 * logs[:, wanted].max() - logs[:, [0, wanted]].logsumexp(-1).sum()
        else:
            labels = [
                next((frames.index(frame) for start, end, frame in example.spans if start <= tokens[index][0] < end), 0)
                for index in real
            ]
            total = total + cross_entropy(logits, torch.tensor(labels, device=ids.device), reduction="sum")
    return total / encoded["attention_mask"].sum()


def main() -> None:
    torch.manual_seed(SEED)
    rng = random.Random(SEED)
    frames = {topic: list(library.framesets()[topic].ids) for topic in library.TRAINED_TOPICS}
    network = TaggerNetwork(frames).to(pick_device())
    pool = [example for topic in frames for example in examples(topic)]
    steps = [batch for _ in range(EPOCHS) for batch in batches(pool, BATCH, lambda example: len(example.text), rng)]
    fit(network, steps, lambda batch: loss(network, batch), LEARNING_RATE)
    trained = {name: weight.data for name, weight in network.named_parameters() if weight.requires_grad}
    save(trained, library.WEIGHTS / "tagger.safetensors")
    (library.WEIGHTS / "tagger.json").write_text(json.dumps(frames, indent=1) + "\n", "utf-8")


if __name__ == "__main__":
    main()
