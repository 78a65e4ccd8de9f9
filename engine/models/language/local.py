"""Choosing the back end for `models.writer`, which is a hub id, a folder or a GGUF file."""

from pathlib import Path

import torch

from engine.errors import Refusal
from engine.models import hub
from engine.models.language import conversion
from engine.models.language.architectures import architecture
from engine.models.language.interface import LanguageModel, Usage, WriterDown
from engine.models.language.llama import Llama


def load_local(name: str, device: torch.device, usage: Usage) -> LanguageModel:
    try:
        model = _back_end(name, device)
    except Refusal as refusal:
        raise WriterDown(str(refusal)) from refusal
    model.usage = usage
    model.load()
    return model


def _back_end(name: str, device: torch.device) -> LanguageModel:
    if name.lower().endswith(".gguf"):
        file = Path(name).expanduser()
        if not file.is_file():
            raise Refusal(f"There is no file {file.name}, so the bot's operator should check models.writer.")
    elif device.type == "cuda" or not (file := conversion.location(name)).exists():
        folder = hub.fetch(name)
        if device.type == "cuda" or architecture(folder) is None:
            from engine.models.language.pytorch import TransformersModel

            return TransformersModel(folder, device)
        conversion.convert(folder, file)
    return Llama(file, torch.get_num_threads(), on_gpu=device.type != "cpu")
