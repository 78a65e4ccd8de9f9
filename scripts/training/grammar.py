"""Train the grammar adapter on CoLA and on damaged arguments: python -m scripts.training.grammar"""

import random

import torch
from torch.nn.functional import cross_entropy

from engine.library import WEIGHTS
from engine.models.adapters import Adapter
from engine.models.classifiers import GRAMMAR_RANK, Classifiers
from engine.models.devices import pick_device
from scripts import corpora
from scripts.training.chat import chat_lines
from scripts.training.fitting import SEED, batches, fit, save

COLA_SENTENCES = 1600
ARGUMENTS = 1300
AGREEMENT = {
    "is": "are",
    "are": "is",
    "has": "have",
    "have": "has",
    "does": "do",
    "was": "were",
    "it": "they",
    "they": "it",
}


def damaged(text: str, donor: str, rng: random.Random) -> str:
    """The text with one of the faults that infilling and splicing really make."""
    words, foreign = text.split(), donor.split()
    at = rng.randrange(1, len(words) - 2)
    borrowed = foreign[(start := rng.randrange(len(foreign) - 2)) : start + rng.randint(2, 4)]
    agreeing = [index for index, word in enumerate(words) if word in AGREEMENT]
    fault = rng.choice(["splice", "splice", "salad", "stutter", "gap", "agreement" if agreeing else "splice"])
    if fault == "splice":
        words[at : at + 2] = borrowed
    elif fault == "salad":
        nouns = [word.strip(".,") for word in foreign + words if len(word) > 4] or foreign
        words[at : at + 1] = rng.choices(nouns, k=rng.randint(3, 5))
    elif fault == "stutter":
        words[at:at] = words[at : at + 2] * rng.randint(1, 2)
    elif fault == "gap":
        del words[at : at + 2]
    else:
        at = rng.choice(agreeing)
        words[at] = AGREEMENT[words[at]]
    return " ".join(words)


def main() -> None:
    torch.manual_seed(SEED)
    rng = random.Random(SEED)
    classifiers = Classifiers(pick_device(), training=True)
    adapter = Adapter(classifiers.layers, GRAMMAR_RANK, 2).to(classifiers.device)
    prose = [row.text for row in corpora.ibm_rank("train") if row.quality > 0.95 and len(row.text) < 130]
    # Chat counts as well formed, so that slang and missing capitals cost a member nothing.
    sound = rng.sample(prose, ARGUMENTS // 2) + [line.text for line in rng.sample(chat_lines(), ARGUMENTS // 2)]
    sound = [text for text in sound if len(text.split()) > 6]
    examples = rng.sample(corpora.cola("in_domain_train"), COLA_SENTENCES)
    examples += [(text, True) for text in sound] + [(damaged(text, rng.choice(sound), rng), False) for text in sound]

    def loss(batch: list[tuple[str, bool]]) -> torch.Tensor:
        logits = classifiers.outputs(classifiers.encode([(text,) for text, _ in batch]), adapter)[0]
        return cross_entropy(logits, torch.tensor([int(label) for _, label in batch], device=classifiers.device))

    fit(adapter, batches(examples, 16, lambda example: len(example[0]), rng), loss, 1e-3)
    save(adapter.state_dict(), WEIGHTS / "grammar.safetensors")


if __name__ == "__main__":
    main()
