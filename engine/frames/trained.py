"""The token-level tagger of the four trained topics: one fine-tuned MiniLM with a head for each."""

import json
import threading
from bisect import bisect_right
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from safetensors.torch import load_file
from transformers import AutoModel, AutoTokenizer

from engine.frames.spans import Tagging
from engine.library import WEIGHTS
from engine.models import hub
from engine.models.batching import in_batches
from engine.models.devices import batch_size, precision
from engine.text.words import word_offsets
from engine.values import Vectors

LONGEST = 512
NEIGHBOUR_SHARE = 0.15  # spans are runs of words, so each word leans a little towards the two beside it


class TaggerNetwork(torch.nn.Module):
    """Output 0 of each head is "no frame", and the rest follow `frames[topic]`."""

    def __init__(self, frames: dict[str, list[str]]) -> None:
        super().__init__()
        folder = hub.fetch(hub.ENCODER)
        self.frames = frames
        self.lock = threading.Lock()  # the tokenizer serves one thread at a time
        self.tokenizer = AutoTokenizer.from_pretrained(folder, split_special_tokens=True)
        self.body = AutoModel.from_pretrained(folder, add_pooling_layer=False)
        self.body.embeddings.requires_grad_(False)
        width = self.body.config.hidden_size
        self.heads = torch.nn.ModuleDict({topic: torch.nn.Linear(width, len(ids) + 1) for topic, ids in frames.items()})

    @classmethod
    def shipped(cls, device: torch.device) -> "TaggerNetwork":
        network = cls(json.loads((WEIGHTS / "tagger.json").read_text("utf-8")))
        network.load_state_dict(network.state_dict() | load_file(WEIGHTS / "tagger.safetensors"))
        return network.to(device, precision(device)).eval()

    def encode(self, texts: list[str]) -> tuple[Any, list[list[list[int]]]]:
        batch = self.tokenizer(
            texts, padding=True, truncation=True, max_length=LONGEST, return_offsets_mapping=True, return_tensors="pt"
        )
        offsets = batch.pop("offset_mapping").tolist()
        return batch.to(self.body.device), offsets


class TrainedTagger:
    def __init__(self, network: TaggerNetwork, topic: str) -> None:
        self.network = network
        self.topic = topic

    def tag(self, texts: Sequence[str]) -> list[Tagging]:
        with self.network.lock:
            return in_batches(texts, batch_size(self.network.body.device), self._tag)

    @torch.inference_mode()
    def _tag(self, texts: list[str]) -> list[Tagging]:
        batch, offsets = self.network.encode(texts)
        logits = self.network.heads[self.topic](self.network.body(**batch).last_hidden_state)
        probabilities = logits.float().softmax(-1)[..., 1:].cpu().numpy()
        return [self._by_word(*row) for row in zip(texts, offsets, probabilities, strict=True)]

    def _by_word(self, text: str, tokens: list[list[int]], probabilities: Vectors) -> Tagging:
        words = word_offsets(text)
        starts = [start for start, _ in words]
        totals = np.zeros((len(words), probabilities.shape[1]), dtype=np.float32)
        counts = np.zeros((len(words), 1), dtype=np.float32)
        for token, (start, end) in enumerate(tokens):
            if end > start and words:
                word = max(0, bisect_right(starts, start) - 1)
                totals[word] += probabilities[token]
                counts[word] += 1
        means = totals / np.maximum(counts, 1)
        padded = np.concatenate([means[:1], means, means[-1:]])
        smoothed = (1 - 2 * NEIGHBOUR_SHARE) * means + NEIGHBOUR_SHARE * (padded[:-2] + padded[2:])
        return Tagging(text, tuple(self.network.frames[self.topic]), words, smoothed.astype(np.float32))
