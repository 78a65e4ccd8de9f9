"""The back end on transformers, with tiny random networks of real architectures, on the CPU and on any CUDA device."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
import torch
from transformers import AutoConfig, AutoModelForCausalLM, AutoTokenizer

from engine import ticket
from engine.config import ModelSettings
from engine.models import hub
from engine.models.language import slots
from engine.models.language.interface import Prompt, Usage, WriterDown
from engine.models.language.pytorch import TransformersModel

KINDS = {"granite": {}, "llama": {}, "smollm3": {}, "gpt2": {}, "mistral": {"sliding_window": 8}, "mamba": {}}
SIZES = {"hidden_size": 64, "intermediate_size": 64, "num_hidden_layers": 2, "num_attention_heads": 4}
NEEDS_CUDA = pytest.mark.skipif(not torch.cuda.is_available(), reason="It needs an NVIDIA GPU")

pytestmark = pytest.mark.parametrize("device", ["cpu", pytest.param("cuda", marks=NEEDS_CUDA)])


def asking(text, **options):
    return Prompt(
        ({"role": "user", "content": text},), **{"opening": "Because", "max_tokens": 12, "stop": ()} | options
    )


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
    return prompt.cut(model.tokenizer.decode(tokens[inputs["input_ids"].shape[1] :], skip_special_tokens=True))


def before_each_pass(model, act):
    model.model.register_forward_pre_hook(lambda _, __, inputs: act(*inputs["input_ids"].shape), with_kwargs=True)


@pytest.mark.parametrize("kind", KINDS)
def test_a_batch_writes_what_transformers_writes_for_each_prompt_alone(build, kind):
    model = build(kind)
    expected = [generated(model, prompt) for prompt in PROMPTS]
    assert len(set(model.tokenizer.tokenize(expected[1]))) > 10
    assert model.finish(PROMPTS) == expected and model.usage.tokens_written == 12 + 21 + 1
    assert len(model.odds(PROMPTS)) == len(PROMPTS)


def test_drafts_with_their_own_seeds_and_stops_share_a_batch_and_are_unchanged_by_it(build):
    model, sizes = build(), []
    [whole] = model.finish([PROMPTS[1]])
    stop = whole.split()[3]
    prompts = [replace(PROMPTS[1], stop=(stop,)), *(asking("Why?", temperature=0.8, seed=seed) for seed in (1, 2))]
    alone = [model.finish([prompt])[0] for prompt in prompts]
    before_each_pass(model, lambda rows, tokens: sizes.append(rows))
    assert model.finish(prompts) == alone and set(sizes) == {3}
    assert alone[0] == whole.partition(stop)[0].rstrip() and alone[1] != alone[2]


def test_a_draft_ends_at_any_of_the_models_last_tokens(build):
    model = build()
    [first] = model.finish([asking("Why?", max_tokens=1)])
    model._ends |= set(model.tokenizer.encode(first, add_special_tokens=False))
    assert model.finish([asking("Why?")]) == [""]


def test_a_cancelled_draft_is_broken_off(build):
    model = build()
    with ticket.held(ticket.Ticket(is_stopped=lambda: model.usage.tokens_written >= 3)), pytest.raises(ticket.Stopped):
        model.finish([asking("Why?", max_tokens=500)])
    assert model.usage.tokens_written == 3


def test_idle_work_gives_way_in_mid_draft_and_then_starts_again(build, monkeypatch):
    monkeypatch.setattr(slots, "BETWEEN_CALLS", 0)
    model, long, members = build(), asking("Why?", max_tokens=40), []

    def a_member_comes():
        if model.usage.tokens_written == 3 and not members:
            held = ticket.Ticket()
            members.append(thread.submit(member, held))
            while held.stage < ticket.Stage.WRITING:
                pass
        return False

    def member(held):
        with ticket.held(held):
            return model.finish([PROMPTS[2]])

    with ThreadPoolExecutor(1) as thread, ticket.held(ticket.Ticket(ticket.Urgency.BACKGROUND, 0, a_member_comes)):
        assert model.finish([long]) == [generated(model, long)]
    assert members[0].result() == [generated(model, PROMPTS[2])] and model.usage.tokens_written == 3 + 1 + 40


def test_a_batch_that_does_not_fit_is_split_and_a_prompt_that_does_not_is_refused(build):
    model = build()
    expected = model.finish(PROMPTS)

    def allocate(rows, tokens):
        if rows > 1 or tokens > 500:
            raise torch.OutOfMemoryError

    before_each_pass(model, allocate)
    with pytest.raises(WriterDown, match="lack of memory"):
        model.finish([asking("Why? " * 500)])
    assert model.finish(PROMPTS) == expected
