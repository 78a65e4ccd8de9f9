"""Low-rank adapters, which let one network in memory do several jobs."""

from collections.abc import Iterator
from contextlib import contextmanager

import torch
from torch import nn


class Adaptable(nn.Module):
    """A frozen linear layer plus the correction of whichever adapter is switched on."""

    def __init__(self, base: nn.Linear) -> None:
        super().__init__()
        self.base = base
        self.correction: nn.Module | None = None

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        outputs: torch.Tensor = self.base(inputs)
        return outputs if self.correction is None else outputs + self.correction(inputs)


def make_adaptable(network: nn.Module) -> list[Adaptable]:
    layers = []
    for parent in list(network.modules()):
        for name, child in parent.named_children():
            if isinstance(child, nn.Linear):
                layers.append(Adaptable(child))
                setattr(parent, name, layers[-1])
    return layers


class Adapter(nn.Module):
    """One job's corrections, with a head for the whole text and one for each token."""

    def __init__(self, layers: list[Adaptable], rank: int, text_labels: int, token_labels: int = 1) -> None:
        super().__init__()
        self._layers = layers
        self.corrections = nn.ModuleList(_correction(layer.base, rank) for layer in layers)
        width = layers[0].base.in_features
        self.text_head = nn.Linear(width, text_labels)
        self.token_head = nn.Linear(width, token_labels)

    @contextmanager
    def switched_on(self) -> Iterator[None]:
        for layer, correction in zip(self._layers, self.corrections, strict=True):
            layer.correction = correction
        try:
            yield
        finally:
            for layer in self._layers:
                layer.correction = None


def _correction(base: nn.Linear, rank: int) -> nn.Module:
    up = nn.Linear(rank, base.out_features, bias=False)
    nn.init.zeros_(up.weight)
    return nn.Sequential(nn.Linear(base.in_features, rank, bias=False), up)
