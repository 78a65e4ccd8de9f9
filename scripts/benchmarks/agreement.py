"""How well the fluency and side checks agree with people's labels: python -m scripts.benchmarks.agreement"""

import random

import numpy as np
import torch
from sklearn.metrics import roc_auc_score
from transformers import AutoModelForCausalLM, AutoTokenizer

from engine.argument.reader import read
from engine.config import ModelSettings
from engine.models import hub
from engine.models.registry import Models
from engine.offline.reframe.checks import MIN_GRAMMAR
from engine.values import Motion
from scripts import corpora

WELL_RATED = 4  # the mean of three ratings from 1 to 5
ARGUMENTS = 300


@torch.inference_mode()
def likelihoods(texts: list[str]) -> list[float]:
    """The other candidate for a fluency check: a language model's log likelihood per token."""
    folder = hub.fetch("distilbert/distilgpt2")
    tokenizer, model = AutoTokenizer.from_pretrained(folder), AutoModelForCausalLM.from_pretrained(folder)
    encoded = (tokenizer(tokenizer.bos_token + text, return_tensors="pt").input_ids for text in texts)
    return [-float(model(ids, labels=ids).loss) for ids in encoded]


def fluency(models: Models) -> None:
    ratings = corpora.reframe_ratings()
    random.Random(0).shuffle(ratings)
    for name, half in (("calibration half", ratings[::2]), ("held-out half", ratings[1::2])):
        rewrites = [rewrite for _, rewrite, _ in half]
        good = np.array([rating >= WELL_RATED for _, _, rating in half])
        grammar = models.classifiers.grammar(rewrites)
        print(
            f"Fluency, {name} ({len(half)} rewrites, {good.mean():.0%} well rated): "
            f"AUC {roc_auc_score(good, grammar):.2f}"
        )
        for threshold in sorted({0.3, 0.5, 0.7, MIN_GRAMMAR}) if name == "calibration half" else [MIN_GRAMMAR]:
            passes = grammar >= threshold
            print(
                f"  at {threshold}: agrees on {(passes == good).mean():.0%}, passes {passes[good].mean():.0%} of the "
                f"well rated and {passes[~good].mean():.0%} of the rest"
            )
    print(f"  distilgpt2's likelihood on the held-out half: AUC {roc_auc_score(good, likelihoods(rewrites)):.2f}")


def side(models: Models) -> None:
    rows = random.Random(0).sample(corpora.ibm_rank("test"), ARGUMENTS)
    verdicts = [read(models, row.text, Motion(row.motion), None, may_ask=False) for row in rows]
    right = np.array([verdict.side == row.side for verdict, row in zip(verdicts, rows, strict=True)])
    sure = np.array([verdict.sure for verdict in verdicts])
    print(f"Side, {ARGUMENTS} arguments on unseen motions: best guess right for {right.mean():.1%}")
    print(f"  right {(sure & right).mean():.1%}, wrong {(sure & ~right).mean():.1%}, asks {(~sure).mean():.1%}")


def main() -> None:
    models = Models(ModelSettings(profile="small"))
    fluency(models)
    side(models)


if __name__ == "__main__":
    main()
