"""The small models on an NVIDIA GPU. Random weights will do: see scripts/benchmarks/random_weights.py."""

import pytest
import torch

from engine import library
from engine.config import ModelSettings
from engine.frames.tagging import tagger_for
from engine.models.registry import Models

pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="It needs an NVIDIA GPU")

TEXTS = ["Nuclear power is far too expensive to build.", "No.", "The waste stays dangerous for centuries. " * 70]
PAIRS = [(text, "We should build more reactors") for text in TEXTS]
READINGS = {
    "embeddings": lambda models: models.encoder.embed(TEXTS),
    "relations": lambda models: models.classifiers.relations(PAIRS),
    "stances": lambda models: models.classifiers.stances(PAIRS),
    "grammar": lambda models: models.classifiers.grammar(TEXTS),
    "parts": lambda models: models.classifiers.parts(TEXTS[0]).parts,
    "trained frames": lambda models: tagged(models, "nuclear-energy"),
    "general frames": lambda models: tagged(models, "general"),
}


def tagged(models, frameset):
    return tagger_for(models, library.framesets()[frameset]).tag(TEXTS)[0].probabilities


@pytest.fixture(scope="module")
def gpu():
    models = Models(ModelSettings(device="cuda"))
    assert models.device.type == "cuda"
    return models


@pytest.fixture(scope="module")
def cpu():
    return Models(ModelSettings(device="cpu"))


@pytest.mark.parametrize("name", READINGS)
def test_the_small_models_agree_with_the_cpu(gpu, cpu, name):
    assert READINGS[name](gpu) == pytest.approx(READINGS[name](cpu), abs=0.02)
