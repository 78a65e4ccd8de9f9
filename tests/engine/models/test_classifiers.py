import pytest
import torch
from transformers import AutoModelForSequenceClassification

from engine.errors import Refusal
from engine.models import hub
from engine.models.devices import pick_device


@pytest.mark.parametrize("repeats", [1, 35])
def test_skipping_unreachable_positions_changes_no_output(models, repeats):
    pair = ("Weed should be legal because it is safe. " * repeats, "Weed should be banned")
    models.classifiers.grammar(["An adapter must not stay switched on."])
    stock = AutoModelForSequenceClassification.from_pretrained(hub.fetch(hub.CLASSIFIERS)).to(models.device)
    with torch.no_grad():
        expected = stock(**models.classifiers.encode([pair])).logits.softmax(-1)[0].tolist()
    assert models.classifiers.relations([pair])[0].tolist() == pytest.approx(expected, abs=1e-3)


def test_word_salad_is_not_fluent_and_chat_is(models):
    salad, chat = models.classifiers.grammar(
        ["Nuclear power is far fossil fuel oil oil gas to build.", "ngl weed should be legal"]
    )
    assert salad < 0.5 < chat


def test_a_model_that_cannot_be_downloaded_is_one_sentence(monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")  # for the process that downloads
    with pytest.raises(Refusal, match=r"^The model no/such could not be downloaded \(\w+Error\)[^.]*\.$"):
        hub.fetch("no/such")


@pytest.mark.parametrize(("cuda", "mps", "device"), [(True, True, "cuda"), (False, True, "mps"), (False, False, "cpu")])
def test_cuda_comes_before_mps_before_the_cpu(monkeypatch, cuda, mps, device):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: cuda)
    monkeypatch.setattr(torch.backends.mps, "is_available", lambda: mps)
    monkeypatch.setattr("engine.models.devices.trial", lambda name: "")
    assert pick_device().type == device
    if not cuda:
        with pytest.raises(Refusal, match="no cuda device"):
            pick_device("cuda")
