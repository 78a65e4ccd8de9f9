"""The values of models.writer, and what happens when one cannot be downloaded, converted or loaded."""

import shutil
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
import torch
import xllamacpp
from transformers import AutoTokenizer, GPT2Config, GPT2LMHeadModel

from bot.ops import doctor
from engine import progress
from engine.config import ModelSettings
from engine.models import child, devices, hub
from engine.models.language import conversion, llama, writer
from engine.models.language.interface import Prompt, Usage, WriterDown
from engine.models.language.pytorch import TransformersModel
from engine.models.registry import Models
from tests.engine.models.language.answers import said

SMALLEST = "HuggingFaceTB/SmolLM2-135M-Instruct"
FRANCE = Prompt(({"role": "user", "content": "What is the capital of France?"},), "The capital of France is", 2)


def writer_of(name):
    return Models(ModelSettings(device="cpu", writer=str(name))).writer


@pytest.mark.parametrize("kind", ["hub id", "folder"])
def test_a_model_is_converted_once(kind, smallest, converted, monkeypatch):
    name, conversions = SMALLEST if kind == "hub id" else smallest, []

    def convert(module, source, target, hear):
        conversions.append(source)
        shutil.copy(converted, target)

    monkeypatch.setattr(child, "run", convert)
    writer_of(name).load()
    assert "is Paris" in said(writer_of(name), FRANCE) and conversions == [smallest]


def test_a_killed_conversion_leaves_nothing_and_is_not_tried_again(cache, monkeypatch):
    children, heard = [], []
    monkeypatch.setattr(child, "first_to_go", children.append)
    monkeypatch.setattr(writer, "REST", 0)
    failing = writer_of(SMALLEST)

    def kill(status):
        heard.append(status)
        subprocess.run(["kill", "-KILL", str(children[0])], check=True)

    for _ in range(2):
        with progress.reported_to(kill), pytest.raises(WriterDown, match="only from the pool"):
            said(failing, FRANCE)
    assert len(children) == 1 and "Converting" in heard[0]
    assert not conversion.location(SMALLEST).exists() and not list(cache.glob("*.partial"))


def test_a_child_cleans_up_when_its_parent_goes(tmp_path):
    partial = tmp_path / "partial"
    partial.touch()
    program = "import os, sys, time; from engine.models import child; "
    program += "child.leave_with_parent(lambda: os.remove(sys.argv[1])); time.sleep(600)"
    subprocess.run([sys.executable, "-c", program, partial], input=b"", cwd=child.ROOT, timeout=60)
    assert not partial.exists()


def test_a_download_removes_the_leavings_of_the_last_and_names_its_fault(tmp_path, monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    orphan = tmp_path / "models--club--writer" / "blobs" / "abc.12345678.incomplete"
    orphan.parent.mkdir(parents=True)
    orphan.touch()
    with pytest.raises(WriterDown, match=r"could not be downloaded \(\w+Error\)"):
        writer_of("club/writer").load()
    assert not orphan.exists()


def test_an_architecture_that_cannot_be_converted_runs_on_transformers(smallest, tmp_path):
    tokenizer = AutoTokenizer.from_pretrained(smallest)
    sizes = {"n_embd": 8, "n_layer": 1, "n_head": 1, "n_positions": 64, "vocab_size": len(tokenizer)}
    GPT2LMHeadModel(GPT2Config(**sizes, bos_token_id=0, eos_token_id=0)).save_pretrained(tmp_path)
    tokenizer.save_pretrained(tmp_path)
    assert (tmp_path / "chat_template.jinja").exists()
    other = writer_of(tmp_path)
    assert said(other, FRANCE).startswith(FRANCE.opening) and isinstance(other.local(), TransformersModel)
    with pytest.raises(WriterDown, match="shorter text"):
        said(other, Prompt(({"role": "user", "content": "7" * 100},)))


def test_the_gpus_back_end_gives_each_of_several_members_their_own_answer(smallest):
    model = TransformersModel(smallest, torch.device("cpu"), Usage())
    model.model.float()
    names = ["Zanzibar", "Kathmandu", "Reykjavik", "Timbuktu"]
    prompts = [Prompt(({"role": "user", "content": f"I live in {name}. Where?"},), "You live in", 6) for name in names]
    with ThreadPoolExecutor() as threads:
        answers = threads.map(lambda prompt: said(model, prompt), prompts)
    assert [[name for name in names if name in answer] for answer in answers] == [[name] for name in names]


def test_a_missing_or_damaged_file_is_named_and_tried_again_later(tmp_path, converted):
    file = tmp_path / "mine.gguf"
    with pytest.raises(WriterDown, match="no file mine.gguf"):
        writer_of(file).load()
    file.write_bytes(b"GGUF and no more")
    mine = writer_of(file)
    with pytest.raises(WriterDown, match="damaged"):
        mine.load()
    shutil.copy(converted, file)
    with pytest.raises(WriterDown, match="damaged"):
        mine.load()
    mine._local_rests_until = 0
    assert "is Paris" in said(mine, FRANCE)


def test_doctor_says_that_a_gguf_file_stays_on_the_cpu_of_a_cuda_machine(converted, monkeypatch):
    if any("CUDA" in device["name"] for device in xllamacpp.get_device_info()):
        pytest.skip("This llama.cpp has CUDA")
    monkeypatch.setattr(devices, "pick_device", lambda wanted: torch.device("cuda"))
    monkeypatch.setenv("ROSTRUM_MODELS__PROFILE", "default")
    monkeypatch.setenv("ROSTRUM_MODELS__WRITER", str(converted))
    report = "\n".join(finding.detail for finding in doctor.examine())
    assert "classifier run on cuda" in report and "language model runs on cpu" in report
    assert "CUDA wheels" in report and "trial task" in report


def test_a_processor_that_llama_cpp_was_not_built_for_is_named(converted, tmp_path, monkeypatch):
    monkeypatch.setattr(llama, "SERVER", tmp_path / "server.py")
    llama.SERVER.write_text(f"import signal; signal.raise_signal({signal.SIGILL.value})")
    with pytest.raises(WriterDown, match="lacks instructions"):
        writer_of(converted).load()


@pytest.mark.skipif(torch.cuda.is_available(), reason="It needs a device that cannot compute")
def test_a_device_that_fails_a_trial_is_passed_over(monkeypatch, caplog):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    assert devices.pick_device().type != "cuda" and "cannot compute" in caplog.text
    assert devices.trial("cpu") == ""


@pytest.mark.parametrize(("capability", "kind"), [(7, torch.float16), (8, torch.bfloat16)])
def test_a_card_that_only_emulates_bfloat16_gets_float16(monkeypatch, capability, kind):
    monkeypatch.setattr(
        torch.cuda, "is_bf16_supported", lambda including_emulation=True: including_emulation or capability >= 8
    )
    assert devices.half_precision(torch.device("cuda")) == kind


def test_the_documented_models_are_pinned():
    assert hub.revision(ModelSettings().writer) and hub.revision("ibm-granite/granite-3.3-8b-instruct")
