"""Choosing where the models run."""

import torch

from engine.errors import Refusal


def pick_device(wanted: str = "auto") -> torch.device:
    available = {"cuda": torch.cuda.is_available(), "mps": torch.backends.mps.is_available(), "cpu": True}
    if wanted == "auto":
        return torch.device(next(name for name, present in available.items() if present))
    if not available[wanted]:
        raise Refusal(f'PyTorch finds no {wanted} device here, so set models.device to "auto" or install its driver.')
    return torch.device(wanted)


def precision(device: torch.device) -> torch.dtype:
    return torch.float16 if device.type == "cuda" else torch.float32


def batch_size(device: torch.device) -> int:
    return 32 if device.type == "cpu" else 256
