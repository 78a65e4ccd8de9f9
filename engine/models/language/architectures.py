"""Which models can be converted for llama.cpp. Any other runs on transformers."""

import json
from pathlib import Path
from typing import Any

CONVERTIBLE = ("granite", "llama", "smollm3")


def architecture(source: Path) -> str | None:
    """llama.cpp's name for the model in this folder, if the converter knows both its network and its tokenizer."""
    files = [source / "config.json", source / "tokenizer.json"]
    if not all(file.exists() for file in files) or not any(source.glob("model*.safetensors")):
        return None
    config, tokenizer = (json.loads(file.read_text("utf-8")) for file in files)
    rope = config.get("rope_scaling") or config.get("rope_parameters") or {}
    plain = rope.get("rope_type", rope.get("type", "default")) == "default" and "quantization_config" not in config
    name: str = config.get("model_type", "")
    return name if name in CONVERTIBLE and plain and pre_tokenizer(tokenizer) else None


def pre_tokenizer(tokenizer: dict[str, Any]) -> str | None:
    """llama.cpp's name for the way that a byte-level tokenizer cuts text into words."""
    top = tokenizer.get("pre_tokenizer") or {}
    steps = top.get("pretokenizers", [top])
    kinds = tuple(step.get("type") for step in steps)
    if kinds == ("Split", "ByteLevel") and r"\p{N}{1,3}" in steps[0]["pattern"].get("Regex", ""):
        return "llama-bpe"
    return {("ByteLevel",): "refact", ("Digits", "ByteLevel"): "smollm"}.get(kinds)
