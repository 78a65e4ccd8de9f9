"""The training loop that the tagger and the adapters share."""

import random
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

import torch
from safetensors.torch import save_file
from tqdm import tqdm

Example = TypeVar("Example")
SEED = 13
WARM_UP = 0.06
BUCKET = 25


def batches(
    examples: Sequence[Example], size: int, length: Callable[[Example], int], rng: random.Random
) -> list[list[Example]]:
    """One shuffled epoch, with examples of similar length together so that little is padding."""
    shuffled = rng.sample(list(examples), len(examples))
    epoch = []
    for start in range(0, len(shuffled), size * BUCKET):
        bucket = sorted(shuffled[start : start + size * BUCKET], key=length)
        epoch += [bucket[index : index + size] for index in range(0, len(bucket), size)]
    rng.shuffle(epoch)
    return epoch


def fit(
    network: torch.nn.Module,
    steps: Sequence[list[Example]],
    loss: Callable[[list[Example]], torch.Tensor],
    learning_rate: float,
) -> None:
    parameters = [parameter for parameter in network.parameters() if parameter.requires_grad]
    optimiser = torch.optim.AdamW(parameters, lr=learning_rate, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / (WARM_UP * len(steps)), (1 - step / len(steps)) / (1 - WARM_UP))
    )
    network.train()
    recent = 0.0
    for batch in (progress := tqdm(steps, desc="Training", mininterval=10)):
        value = loss(batch)
        torch.autograd.backward(value)
        torch.nn.utils.clip_grad_norm_(parameters, 1.0)
        optimiser.step()
        schedule.step()
        optimiser.zero_grad()
        recent = 0.97 * recent + 0.03 * value.item()
        progress.set_postfix(loss=f"{recent:.3f}", refresh=False)
    network.eval()


def save(weights: dict[str, torch.Tensor], path: Path) -> None:
    save_file({name: tensor.detach().half().contiguous().cpu() for name, tensor in weights.items()}, path)
