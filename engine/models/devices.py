"""Choosing where the models run."""

import logging

import torch

from engine.errors import Refusal

log = logging.getLogger(__name__)


def pick_device(wanted: str = "auto") -> torch.device:
    available = {"cuda": torch.cuda.is_available(), "mps": torch.backends.mps.is_available(), "cpu": True}
    if wanted != "auto" and not available[wanted]:
        raise Refusal(f'PyTorch finds no {wanted} device here, so set models.device to "auto" or install its driver.')
    for name in ("cuda", "mps"):
        if available[name] and wanted in ("auto", name):
            if not (fault := trial(name)):
                return torch.device(name)
            log.warning("PyTorch sees a %s device but cannot compute on it (%s), so the CPU is used", name, fault)
    return torch.device("cpu")


def trial(name: str) -> str:
    """Why a small computation fails on the device, as when this PyTorch has no kernels for it. Empty if it works."""
    try:
        ones = torch.ones(8, 8, device=name, dtype=precision(torch.device(name)))
        return "" if (ones @ ones).softmax(-1).sum().item() == 8 else "it gave a wrong result"
    except (RuntimeError, AssertionError) as error:
        return str(error).partition("\n")[0]


def precision(device: torch.device) -> torch.dtype:
    return torch.float16 if device.type == "cuda" else torch.float32


def half_precision(device: torch.device) -> torch.dtype:
    """For a language model. One trained in bfloat16 can overflow in float16, but a T4 or V100 only emulates it."""
    is_native = device.type == "cuda" and torch.cuda.is_bf16_supported(including_emulation=False)
    return torch.bfloat16 if is_native else torch.float16


def batch_size(device: torch.device) -> int:
    return 32 if device.type == "cpu" else 256
