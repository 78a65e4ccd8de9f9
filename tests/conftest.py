import os

import numpy as np
import pytest

from engine.config import EndpointSettings, ModelSettings
from engine.models.registry import Models


def remembering(compute):
    rows = {}

    def each(items):
        if missing := [item for item in dict.fromkeys(items) if item not in rows]:
            rows.update(zip(missing, compute(missing), strict=True))
        return np.array([rows[item] for item in items]) if len(items) else compute(items)

    return each


@pytest.fixture(scope="session")
def models():
    """Each test has a fresh database and asks about the same few texts, so what the models say is remembered."""
    loaded = Models(ModelSettings(profile="small"))
    loaded.encoder.embed = remembering(loaded.encoder.embed)
    for name in ("relations", "stances", "grammar"):
        setattr(loaded.classifiers, name, remembering(getattr(loaded.classifiers, name)))
    return loaded


@pytest.fixture(scope="session")
def writing_models(models):
    """The default language model, beside the small models that are loaded already. Each call takes seconds."""
    if url := os.environ.get("ROSTRUM_TEST_ENDPOINT"):  # a llama.cpp server that holds the same model
        writing = Models(ModelSettings(profile="small"), EndpointSettings(url=url, timeout=600, continues=True))
    else:
        writing = Models(ModelSettings())
    writing._loaded = models._loaded
    return writing


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.startswith("ROSTRUM_") and not name.startswith("ROSTRUM_TEST_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("ROSTRUM_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("ROSTRUM_MODELS__PROFILE", "small")
    return tmp_path / "home"
