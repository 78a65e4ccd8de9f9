"""The model writers, on the smallest model of the real architecture."""

import socket
import subprocess
import sys
import time
from pathlib import Path

import httpx
import pytest
import torch

from engine.config import EndpointSettings, ModelSettings
from engine.models import conversion, hub
from engine.models.instruct import TransformersModel
from engine.models.registry import Models
from engine.reframe.writers import prompt
from engine.reframe.writers.brief import Brief, WriterDown
from engine.reframe.writers.endpoint import EndpointWriter
from engine.reframe.writers.local import LocalWriter
from engine.values import Frame

SMALLEST = "HuggingFaceTB/SmolLM2-135M-Instruct"
BRIEF = Brief("We should fund libraries", Frame("economy", "Money and jobs"), "They create jobs.")


def is_a_clause(text):
    return len(text.split()) >= 3 and "." not in text and "fund libraries because" not in text


def test_the_local_writer_converts_once_and_repeats_itself(tmp_path, monkeypatch):
    monkeypatch.setattr(conversion, "location", lambda _: tmp_path / "int8")
    writer = LocalWriter(Models(ModelSettings(device="cpu", writer=SMALLEST)))
    clauses = writer.write(BRIEF)
    assert clauses
    assert all(map(is_a_clause, clauses))
    assert writer.write(BRIEF) == clauses
    monkeypatch.setattr(subprocess, "run", None)
    assert conversion.converted(SMALLEST) == tmp_path / "int8"


def test_a_list_is_kept_and_a_second_clause_is_cut():
    answer = "because it pays trainers, fighters, and gyms, and it does no harm."
    assert prompt.clause_of(answer) == "it pays trainers, fighters, and gyms"


def test_the_gpus_back_end_finishes_the_sentence():
    model = TransformersModel(hub.fetch(SMALLEST), prompt.preamble(), torch.device("cpu"))
    endings = model.complete(prompt.request(BRIEF), prompt.opening(BRIEF))
    assert endings
    assert all(is_a_clause(prompt.clause_of(ending)) for ending in endings)


@pytest.fixture
def server():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    serve = [Path(sys.executable).with_name("transformers"), "serve", "--host", "127.0.0.1", "--port", str(port)]
    with subprocess.Popen([*serve, "--device", "cpu", "--dtype", "float32"]) as process:
        try:
            while not answers(f"http://127.0.0.1:{port}/health"):
                assert process.poll() is None
                time.sleep(0.3)
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            process.kill()


def answers(url):
    try:
        return httpx.get(url).is_success
    except httpx.TransportError:
        return False


def test_a_real_openai_compatible_server_writes_and_a_wrong_path_is_a_fault(server):
    settings = EndpointSettings(url=server, model=str(hub.fetch(SMALLEST)), timeout=300)
    [clause] = EndpointWriter(settings).write(BRIEF)
    assert is_a_clause(clause)
    with pytest.raises(WriterDown, match="written locally"):
        EndpointWriter(settings.model_copy(update={"url": f"{server}/nowhere"})).write(BRIEF)
