import pytest

from engine.models import hub
from engine.models.language import conversion

SMALLEST = "HuggingFaceTB/SmolLM2-135M-Instruct"


@pytest.fixture(scope="session")
def smallest():
    """The folder of the smallest real model of an architecture that can be converted."""
    return hub.fetch(SMALLEST)


@pytest.fixture(scope="session")
def converted(smallest, tmp_path_factory):
    file = tmp_path_factory.mktemp("converted") / "smallest.gguf"
    conversion.convert(smallest, file)
    return file


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(conversion, "cache", lambda: tmp_path / "cache")
    return tmp_path / "cache"
