"""The three equations of Heinisch, Mindlin and Cimiano (2023)."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from engine.config import Weights

if TYPE_CHECKING:
    import torch


def framed_logits(logits: "torch.Tensor", specificity: "torch.Tensor", strength: float) -> "torch.Tensor":
    """Equation 1. `specificity` is p(f|v), summed over the frames to add. Forbidden tokens stay forbidden."""
    highest = logits.amax(-1, keepdim=True)
    lowest = logits.where(logits.isfinite(), highest).amin(-1, keepdim=True)
    return logits + strength * (highest - lowest) * specificity


@dataclass(frozen=True)
class Metrics:
    validity: float
    proximity: float
    topic: float
    frame: float
    grammar: float

    def score(self, weights: Weights) -> float:
        """Equation 2."""
        return sum(weight * getattr(self, name) for name, weight in weights)


def frame_validity(predicted: Mapping[str, float], target: Collection[str]) -> float:
    """Equation 3: the Jaccard similarity of the predicted and target frames, weighted by probability."""
    hits = sum(chance for frame, chance in predicted.items() if frame in target)
    strays = sum(chance for frame, chance in predicted.items() if frame not in target)
    return hits / (len(target) + strays) if target or strays else 1.0
