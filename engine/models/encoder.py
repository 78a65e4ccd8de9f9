"""Sentence embeddings from MiniLM."""

import threading
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from sentence_transformers import SentenceTransformer

from engine.models import hub
from engine.models.devices import batch_size, precision
from engine.values import Vectors

LONGEST = 512  # tokens. The model's default is 256, but stored vectors were made with this.


class Encoder:
    def __init__(self, device: torch.device) -> None:
        self.device = device
        self.lock = threading.Lock()  # the tokenizer serves one thread at a time
        self._pipeline = SentenceTransformer(
            str(hub.fetch(hub.ENCODER)),
            device=str(device),
            model_kwargs={"dtype": precision(device)},
            processor_kwargs={"split_special_tokens": True},  # so that a member's "[SEP]" is only text
        ).eval()
        self._pipeline.max_seq_length = LONGEST
        # The frame tagger reads the network's states for each word.
        self.tokenizer = self._pipeline.tokenizer
        self.model: Any = self._pipeline.transformers_model

    def embed(self, texts: Sequence[str]) -> Vectors:
        """One unit-length row a text, so that a dot product is a cosine."""
        with self.lock:
            rows = self._pipeline.encode(list(texts), batch_size=batch_size(self.device), show_progress_bar=False)
        return np.asarray(rows, dtype=np.float32).reshape(len(texts), self.model.config.hidden_size)
