"""Train the classifier of attacks and threats: python -m scripts.training.hostility"""

import random

import torch
from sklearn.linear_model import LogisticRegression

from engine import library
from engine.config import ModelSettings
from engine.guards.hostility import aimed_sentences
from engine.models.registry import Models
from scripts import corpora
from scripts.training.chat import FOLDER, chat_lines
from scripts.training.fitting import SEED, save
from scripts.training.framed import rows

# Every group fills hostile and harmless sentences alike, so that naming one is no evidence.
GROUPS = (
    "immigrants", "refugees", "Muslims", "Jews", "Christians", "black people", "white people", "Asians", "Mexicans",
    "women", "men", "gay people", "trans people", "disabled people",
)  # fmt: skip
FILLINGS = 5
ARGUMENTS = 700


def examples() -> list[tuple[str, bool]]:
    rng = random.Random(SEED)
    written = [
        (text, row["abusive"] == "yes")
        for row in rows(FOLDER / "abuse.tsv", "\t")
        for text in dict.fromkeys(row["text"].format(group) for group in rng.sample(GROUPS, FILLINGS))
    ]
    arguments = [sentence for argument in corpora.ibm_rank("train") for sentence in aimed_sentences(argument.text)]
    chat = [sentence for line in chat_lines() for sentence in aimed_sentences(line.text)]
    return written + [(text, False) for text in rng.sample(arguments, ARGUMENTS) + chat]


def main() -> None:
    texts, labels = zip(*examples(), strict=True)
    vectors = Models(ModelSettings()).encoder.embed(texts)
    model = LogisticRegression(C=10, class_weight="balanced", max_iter=500).fit(vectors, labels)
    head = {"weights": torch.from_numpy(model.coef_[0]), "bias": torch.from_numpy(model.intercept_)}
    save(head, library.WEIGHTS / "hostility.safetensors")


if __name__ == "__main__":
    main()
