"""Writing a model's safetensors as a 4-bit GGUF file, a few rows at a time so that it takes little memory."""

import json
import math
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import gguf
import numpy as np
import torch  # noqa: F401 (now, since on Windows an import can hang once a thread waits on standard input)
from safetensors import safe_open

from engine.models import child
from engine.models.language.architectures import architecture, pre_tokenizer

ROWS_AT_ONCE = 4096
Kind = gguf.GGMLQuantizationType


def write(source: Path, target: Path) -> None:
    config = _json(source / "config.json")
    name = architecture(source)
    if name is None:
        raise ValueError(f"{config['model_type']} is not an architecture that can be converted")
    writer = gguf.GGUFWriter(target, name)
    _describe_network(writer, config)
    _describe_tokenizer(writer, source, config)
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH[name.upper()], config["num_hidden_layers"])
    tensors = list(_tensors(source))
    for _, key, shape in tensors:
        kind = _kind(key, shape)
        size = int(np.prod(gguf.quant_shape_to_byte_shape(shape, kind)))
        stored_as = names.get_name(key, try_suffixes=(".weight", ".bias"))
        writer.add_tensor_info(stored_as or key, shape, np.dtype(np.float32), size, kind)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_ti_data_to_file()
    for done, (file, key, shape) in enumerate(tensors):
        if done % math.ceil(len(tensors) / 10) == 0:
            print(f"Converting the language model, which happens once: {done / len(tensors):.0%}.", flush=True)
        heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
        writer.write_tensor_data(_quantised(file, key, shape, heads.get(key.split(".")[-2])))
    writer.close()


def _json(path: Path) -> Any:
    return json.loads(path.read_text("utf-8"))


def _tensors(source: Path) -> Iterator[tuple[Path, str, list[int]]]:
    for file in sorted(source.glob("model*.safetensors")):
        with safe_open(file, "pt") as weights:
            yield from ((file, key, weights.get_slice(key).get_shape()) for key in weights.keys())  # noqa: SIM118


def _kind(key: str, shape: list[int]) -> Kind:
    if len(shape) == 1 or shape[1] % gguf.GGML_QUANT_SIZES[Kind.Q4_0][0]:
        return Kind.F32
    # The vocabulary's rows decide every token, and suffer most from rounding.
    return Kind.Q8_0 if "embed_tokens" in key or "lm_head" in key else Kind.Q4_0


def _quantised(file: Path, key: str, shape: list[int], heads: int | None) -> Any:
    pieces = []
    for start in range(0, shape[0], ROWS_AT_ONCE):
        with safe_open(file, "pt") as weights:  # opened anew, or every page that was read would stay in memory
            rows = weights.get_slice(key)[start : start + ROWS_AT_ONCE].float().numpy().copy()
        pieces.append(gguf.quantize(rows, _kind(key, shape)))
    whole = np.concatenate(pieces)
    if heads:  # llama.cpp rotates neighbouring rows of a head, where transformers rotates its two halves
        return whole.reshape(heads, 2, -1, *whole.shape[1:]).swapaxes(1, 2).reshape(whole.shape)
    return whole


def _describe_network(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    head_size = config.get("head_dim") or config["hidden_size"] // config["num_attention_heads"]
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_Q4_0)
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_key_length(head_size)
    writer.add_value_length(head_size)
    writer.add_rope_dimension_count(head_size)
    writer.add_rope_freq_base((config.get("rope_parameters") or config).get("rope_theta", 10000.0))
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_vocab_size(config["vocab_size"])
    if config["model_type"] == "granite":
        writer.add_attention_scale(config["attention_multiplier"])
        writer.add_embedding_scale(config["embedding_multiplier"])
        writer.add_residual_scale(config["residual_multiplier"])
        writer.add_logit_scale(config["logits_scaling"])


def _describe_tokenizer(writer: gguf.GGUFWriter, source: Path, config: dict[str, Any]) -> None:
    tokenizer = _json(source / "tokenizer.json")
    added = {token["id"]: token for token in tokenizer["added_tokens"]}
    texts = {number: text for text, number in tokenizer["model"]["vocab"].items()}
    texts |= {number: token["content"] for number, token in added.items()}

    def kind(number: int) -> gguf.TokenType:
        if number in added:
            return gguf.TokenType.CONTROL if added[number]["special"] else gguf.TokenType.USER_DEFINED
        return gguf.TokenType.NORMAL if number in texts else gguf.TokenType.UNUSED

    numbers = range(config["vocab_size"])
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre(pre_tokenizer(tokenizer) or "default")
    writer.add_token_list([texts.get(number, f"[PAD{number}]") for number in numbers])
    writer.add_token_types([kind(number) for number in numbers])
    gguf.SpecialVocab(source, load_merges=True).add_to_gguf(writer, quiet=True)


if __name__ == "__main__":
    child.leave_with_parent(Path(sys.argv[2]).unlink)
    write(Path(sys.argv[1]), Path(sys.argv[2]))
