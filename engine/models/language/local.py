"""Choosing the back end for `models.writer`, which is a hub id, a folder or a GGUF file."""

import logging
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING

import torch

from engine.errors import Refusal
from engine.loading import deferred
from engine.models import hub
from engine.models.language import conversion
from engine.models.language.architectures import architecture
from engine.models.language.interface import LanguageModel, Usage, WriterDown
from engine.models.language.llama import Llama

if TYPE_CHECKING:
    from engine.models.language import pytorch
else:
    pytorch = deferred("engine.models.language.pytorch")

Lock = AbstractContextManager[object]

log = logging.getLogger(__name__)


def load_local(name: str, device: torch.device, usage: Usage, building: Lock) -> LanguageModel:
    """`building` is held while transformers loads, but not during a download or a conversion."""
    try:
        return _back_end(name, device, usage, building)
    except WriterDown:
        raise
    except Refusal as refusal:
        raise WriterDown(str(refusal)) from refusal
    except Exception as error:  # transformers raises unrelated types for a folder that it cannot use
        log.error("The language model %s could not be loaded: %s: %s", name, type(error).__name__, error)
        raise WriterDown(
            f"The language model could not be loaded ({type(error).__name__}), so the bot's operator should check "
            "models.writer and the free memory."
        ) from error


def _back_end(name: str, device: torch.device, usage: Usage, building: Lock) -> LanguageModel:
    if name.lower().endswith(".gguf"):
        file = Path(name).expanduser()
        if not file.is_file():
            raise Refusal(f"There is no file {file.name}, so the bot's operator should check models.writer.")
    else:
        if device.type == "cuda":
            folder = hub.fetch(name)
            try:
                with building:
                    return pytorch.TransformersModel(folder, device, usage)
            except torch.OutOfMemoryError:
                log.warning("The language model does not fit on the GPU, so it runs on the CPU")
            torch.cuda.empty_cache()
            device = torch.device("cpu")
        if not (file := conversion.location(name)).exists():
            folder = hub.fetch(name)
            if architecture(folder) is None:
                with building:
                    return pytorch.TransformersModel(folder, device, usage)
            conversion.convert(folder, file)
    return Llama(file, torch.get_num_threads(), device.type != "cpu", usage)
