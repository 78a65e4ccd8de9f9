"""The back end on transformers, with tiny random networks of real architectures, on the CPU and on any CUDA device."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
import torch
from transformers import AutoConfig, AutoModelForCausalLM, AutoTokenizer

from engine import ticket
from engine.config import ModelSettings
from engine.models import hub
from engine.models.language import slots
from engine.models.language.interface import CutOff, Prompt, Usage, WriterDown
from engine.models.language.pytorch import TransformersModel
from tests.engine.models.language.answers import said

KINDS = {"granite": {}, "llama": {}, "smollm3": {}, "gpt2": {}, "mistral": {"sliding_window": 8}, "mamba": {}}
SIZES = {"hidden_size": 64, "intermediate_size": 64, "num_hidden_layers": 2, "num_attention_heads": 4}
NEEDS_CUDA = pytest.mark.skipif(not torch.cuda.is_available(), reason="It needs an NVIDIA GPU")

pytestmark = pytest.mark.parametrize("device", ["cpu", pytest.param("cuda", marks=NEEDS_CUDA)])


def asking(text, **options):
    return Prompt(({"role": "user", "content": text},), **{"opening": "Because", "max_tokens": 12} | options)


PROMPTS = [asking("Why?"), asking("Why ban zoos, " * 9, max_tokens=21), asking("Why tax sugar?", max_tokens=1)]


@pytest.fixture
def build(device, tmp_path):
    def built(kind="granite"):
        tokenizer = AutoTokenizer.from_pretrained(hub.fetch(ModelSettings().writer))
        # Large weights, and no tie between input and output, make each token depend on all before it.
        options = {"initializer_range": 0.3, "tie_word_embeddings": False, "num_key_value_heads": 2}
        tokens = {"vocab_size": len(tokenizer), "bos_token_id": 0, "eos_token_id": 0, "pad_token_id": 0}
        torch.manual_seed(0)
        config = AutoConfig.for_model(kind, **SIZES, **options, **tokens, **KINDS[kind])
        AutoModelForCausalLM.from_config(config).save_pretrained(tmp_path)
        tokenizer.save_pretrained(tmp_path)
        model = TransformersModel(tmp_path, torch.device(device), Usage())
        model.model.float()  # so that rounding decides no token
        return model

    return built


def generated(model, prompt):
    inputs = model.tokenizer(model._text(prompt), add_special_tokens=False, return_tensors="pt").to(model.model.device)
    [tokens] = model.model.generate(**inputs, do_sample=False, max_new_tokens=prompt.max_tokens)
    return prompt.opening + model.tokenizer.decode(tokens[inputs["input_ids"].shape[1] :]).rstrip("\ufffd")


def before_each_pass(model, act):
    model.model.register_forward_pre_hook(lambda _, __, inputs: act(*inputs["input_ids"].shape), with_kwargs=True)


def together(model, prompts):
    """Their answers, written as one batch."""
    all_wait = threading.Event()
    model._thread.submit(all_wait.wait, 60)
    with ThreadPoolExecutor(len(prompts)) as threads:
        answers = threads.map(lambda prompt: said(model, prompt), prompts)
        while len(model._waiting) < len(prompts):
            time.sleep(0.005)
        all_wait.set()
        return list(answers)


@pytest.mark.parametrize("kind", KINDS)
def test_a_batch_writes_what_transformers_writes_for_each_prompt_alone(build, kind):
    model = build(kind)
    expected = [generated(model, prompt) for prompt in PROMPTS]
    assert len(set(model.tokenizer.tokenize(expected[1]))) > 10
    assert together(model, PROMPTS) == expected and model.usage.tokens_written == 12 + 21 + 1


def test_calls_with_their_own_seeds_share_a_batch_and_are_unchanged_by_it(build):
    model, sizes = build(), []
    prompts = [PROMPTS[1], *(asking("Why?", temperature=0.8, seed=seed) for seed in (1, 2))]
    alone = [said(model, prompt) for prompt in prompts]
    before_each_pass(model, lambda rows, tokens: sizes.append(rows))
    assert together(model, prompts) == alone and set(sizes) == {3} and alone[1] != alone[2]


def test_an_answer_ends_at_any_of_the_models_last_tokens_or_is_cut_off(build):
    model, pieces = build(), []
    with pytest.raises(CutOff):
        pieces.extend(model.stream(asking("Why?")))
    model._ends |= set(model.tokenizer.encode(pieces[3], add_special_tokens=False))
    assert list(model.stream(asking("Why?"))) == pieces[:3]


def test_closing_stops_the_writing(build):
    model = build()
    pieces = model.stream(asking("Why?", max_tokens=1000))
    next(pieces)
    pieces.close()
    written = model.usage.tokens_written
    model._thread.shutdown()
    assert model.usage.tokens_written == written < 1000


def test_idle_work_gives_way_and_then_goes_on(build, monkeypatch):
    monkeypatch.setattr(slots, "BETWEEN_CALLS", 0)
    model = build()
    with ticket.held(ticket.Ticket(ticket.Urgency.BACKGROUND)):
        idle = model.stream(asking("Why?", max_tokens=1000))
        next(idle)
    answer = said(model, PROMPTS[2])
    while model.usage.calls < 3:
        next(idle)
    idle.close()
    assert answer == generated(model, PROMPTS[2])


def test_a_batch_that_does_not_fit_is_split_and_a_prompt_that_does_not_is_refused(build):
    model = build()
    expected = together(model, PROMPTS)

    def allocate(rows, tokens):
        if rows > 1 or tokens > 500:
            raise torch.OutOfMemoryError

    before_each_pass(model, allocate)
    with pytest.raises(WriterDown, match="lack of memory"):
        said(model, asking("Why? " * 500))
    assert together(model, PROMPTS) == expected
