import signal
import subprocess
import sys
from pathlib import Path

import pytest

from engine.models import conversion

WORDS = ["<unk>", "<s>", "</s>", "yes", "no"]
# Dies with the weights half written.
KILLED = """
import os, signal, sys
from pathlib import Path
from ctranslate2.specs import ModelSpec
from engine.models import conversion

def die(self, path):
    Path(path).write_bytes(b"half")
    os.kill(os.getpid(), signal.SIGKILL)
ModelSpec._serialize = die
conversion.convert(Path(sys.argv[1]), Path(sys.argv[2]))
"""


@pytest.fixture
def llama(tmp_path, monkeypatch):
    from tokenizers import Tokenizer, models
    from transformers import LlamaConfig, LlamaForCausalLM, PreTrainedTokenizerFast

    folder = tmp_path / "llama"
    sizes = {"hidden_size": 16, "intermediate_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2}
    LlamaForCausalLM(LlamaConfig(vocab_size=len(WORDS), **sizes)).save_pretrained(folder)
    words = Tokenizer(models.WordLevel({word: number for number, word in enumerate(WORDS)}, "<unk>"))
    special = dict(zip(("unk_token", "bos_token", "eos_token"), WORDS, strict=False))
    PreTrainedTokenizerFast(tokenizer_object=words, chat_template="<s>", **special).save_pretrained(folder)
    monkeypatch.setattr(conversion, "user_cache_path", lambda *_, **__: tmp_path / "cache")
    return str(folder)


def test_a_killed_conversion_leaves_no_model_and_the_next_one_works(llama):
    import ctranslate2

    target = conversion.location(llama)
    killed = subprocess.run([sys.executable, "-c", KILLED, llama, target], cwd=Path(__file__).parents[3])
    assert killed.returncode == -signal.SIGKILL
    assert not target.exists() and list(target.parent.glob("*/model.bin"))

    assert conversion.converted(llama) == target
    [result] = ctranslate2.Generator(str(target)).generate_batch([["<s>"]], min_length=3, max_length=3)
    assert result.sequences[0] and set(result.sequences[0]) <= set(WORDS)
    assert [path for path in target.parent.iterdir() if path.is_dir()] == [target]


def test_smoothing_tames_an_outlying_channel_and_changes_no_output(llama):
    import torch
    from transformers import LlamaForCausalLM

    from engine.models.smoothing import smooth

    model, sample = LlamaForCausalLM.from_pretrained(llama).requires_grad_(False), [1, 3, 4, 3]
    norm = model.model.layers[0].input_layernorm
    norm.weight[0] = 1000
    before = model(torch.tensor([sample])).logits
    smooth(model, sample)
    assert norm.weight[0] / norm.weight.median() < 50
    assert torch.allclose(model(torch.tensor([sample])).logits, before, atol=1e-6)
