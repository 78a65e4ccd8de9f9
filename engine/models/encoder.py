"""Sentence embeddings from MiniLM."""

from collections.abc import Sequence

import numpy as np
import torch
from transformers import AutoModel, AutoTokenizer

from engine.models import hub
from engine.models.batching import in_batches
from engine.models.devices import batch_size, precision
from engine.values import Vectors

LONGEST = 512


class Encoder:
    def __init__(self, device: torch.device) -> None:
        folder = hub.fetch(hub.ENCODER)
        self.device = device
        self.tokenizer = AutoTokenizer.from_pretrained(folder, split_special_tokens=True)
        self.model = AutoModel.from_pretrained(folder, dtype=precision(device)).to(device).eval()

    def embed(self, texts: Sequence[str]) -> Vectors:
        """One unit-length row a text, so that a dot product is a cosine."""
        rows = in_batches(texts, batch_size(self.device), self._embed)
        return np.array(rows, dtype=np.float32).reshape(len(texts), self.model.config.hidden_size)

    @torch.inference_mode()
    def _embed(self, texts: list[str]) -> Vectors:
        batch = self.tokenizer(texts, padding=True, truncation=True, max_length=LONGEST, return_tensors="pt")
        batch = batch.to(self.device)
        summed = (self.model(**batch).last_hidden_state.float() * batch["attention_mask"].unsqueeze(-1)).sum(1)
        return torch.nn.functional.normalize(summed, dim=-1).cpu().numpy()
