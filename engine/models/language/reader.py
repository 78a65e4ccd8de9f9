"""Feeding a transformers model a batch of prompts, and then one token of each answer at a time."""

from typing import Any

import torch


class Reader:
    """`logits` are those of each row's next token. The batch is padded on the left."""

    def __init__(self, model: Any, batch: Any, reads_on: bool) -> None:
        self._model, self._mask, self._reads_on = model, batch["attention_mask"], reads_on
        self._cache = None
        self.logits = self._forward(batch["input_ids"])

    def read(self, tokens: list[int]) -> None:
        self._mask = torch.nn.functional.pad(self._mask, (0, 1), value=1)
        self.logits = self._forward(self._mask.new_tensor(tokens)[:, None])

    def _forward(self, tokens: torch.Tensor) -> torch.Tensor:
        inputs = self._model.prepare_inputs_for_generation(
            tokens,
            attention_mask=self._mask,
            position_ids=(self._mask.cumsum(-1) - 1).clamp(min=0)[:, -tokens.shape[1] :],
            cache=self._cache,
            use_cache=self._reads_on,
            is_first_iteration=self._cache is None,
            logits_to_keep=1,
        )
        output = self._model(**inputs)
        self._cache = output.cache
        logits: torch.Tensor = output.logits[:, -1].float()
        return logits
