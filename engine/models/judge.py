"""A large DeBERTa that says whether a text bears out a claim. It hears a side far better than the small classifiers."""

import threading
from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
import torch
from torch import nn
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from engine.models import hub
from engine.models.batching import in_batches
from engine.models.classifiers import skip_unreachable_positions, unpadded
from engine.models.devices import batch_size, precision
from engine.values import Vectors

LONGEST = 320  # tokens of a text and its claim
BATCHES_A_BATCH = 8  # of the small models', since its states are larger


class Judge:
    def __init__(self, device: torch.device) -> None:
        folder = hub.fetch(hub.JUDGE)
        self.device = device
        self._busy = threading.Lock()  # positions and widened weights are switched in place
        self.tokenizer = AutoTokenizer.from_pretrained(folder, split_special_tokens=True)
        self.model = AutoModelForSequenceClassification.from_pretrained(folder, dtype=torch.float16)
        self.model.to(device).eval().requires_grad_(False)
        if precision(device) == torch.float32:
            _widen_on_use(self.model)
        skip_unreachable_positions(self.model.deberta.encoder)

    @torch.inference_mode()
    def odds(self, pairs: Sequence[tuple[str, str]]) -> Vectors:
        """For each (text, claim), the log odds that the text bears the claim out."""

        def run(chunk: list[tuple[str, str]]) -> Any:
            texts, claims = [unpadded(text) for text, _ in chunk], [claim for _, claim in chunk]
            with self._busy:
                batch = self.tokenizer(
                    texts, claims, padding=True, truncation=True, max_length=LONGEST, return_tensors="pt"
                )
                logits = self.model(**batch.to(self.device)).logits.float().cpu()
            return (logits[:, 0] - logits[:, 1]).numpy()

        return np.array(in_batches(pairs, batch_size(self.device) // BATCHES_A_BATCH, run), dtype=np.float32)


def _widen_on_use(model: Any) -> None:
    """The large weights stay as the file has them, in half the memory, and are widened one at a time."""
    large = [module for module in model.modules() if isinstance(module, nn.Linear)]
    room = torch.empty(max(module.weight.numel() for module in large), device=model.device)

    def linear(module: nn.Linear, states: torch.Tensor) -> torch.Tensor:
        weight = room[: module.weight.numel()].view(module.weight.shape).copy_(module.weight)
        return nn.functional.linear(states, weight, module.bias.float())

    for module in model.modules():
        if module in large:
            module.forward = partial(linear, module)
        elif module is model.get_input_embeddings():
            module.register_forward_hook(lambda _module, _tokens, rows: rows.float())
        elif isinstance(module, nn.LayerNorm | nn.Embedding):
            module.float()
