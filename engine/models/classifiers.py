"""One small DeBERTa that is three classifiers: entailment and, through adapters, stance (with parts) and grammar."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Any

import numpy as np
import torch
from safetensors.torch import load_file
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from engine.library import WEIGHTS
from engine.models import hub
from engine.models.adapters import Adapter, make_adaptable
from engine.models.batching import in_batches
from engine.models.devices import batch_size, precision
from engine.values import PARTS, Vectors

RELATIONS = ("contradiction", "entailment", "neutral")
STANCES = ("con", "pro", "none")
TOKEN_LABELS = len(PARTS) + 1  # the last output says whether the token names the subject
STANCE_RANK = 16
GRAMMAR_RANK = 8
LONGEST = 512
LONGEST_PUNCTUATION = 8


@dataclass(frozen=True)
class TokenReading:
    """For each token of a text: its offsets, its chance of being each of PARTS, and of naming the subject."""

    offsets: list[tuple[int, int]]
    parts: Vectors
    subject: Vectors


def skip_unreachable_positions(encoder: Any) -> None:
    """DeBERTa projects all 512 relative positions in every layer, but a text of n tokens reaches only 2n.

    Cutting the rest changes no output, and on a sentence it is most of the work.
    """
    positions = encoder.get_rel_embedding()
    middle = len(positions) // 2

    def narrow(_: Any, inputs: tuple[torch.Tensor, ...]) -> None:
        reach = min(middle, inputs[0].shape[1])
        encoder.get_rel_embedding = lambda: positions[middle - reach : middle + reach]
        for layer in encoder.layer:
            layer.attention.self.pos_ebd_size = reach

    encoder.register_forward_pre_hook(narrow)


def unpadded(text: str) -> str:
    """Long runs of punctuation cut short, since each mark would cost a token."""
    return "".join(
        "".join(run)[: None if is_word else LONGEST_PUNCTUATION] for is_word, run in groupby(text, str.isalnum)
    )


class Classifiers:
    def __init__(self, device: torch.device, training: bool = False) -> None:
        folder = hub.fetch(hub.CLASSIFIERS)
        self.device = device
        self._busy = threading.Lock()  # adapters and positions are switched in place
        self.tokenizer = AutoTokenizer.from_pretrained(folder, split_special_tokens=True)
        dtype = torch.float32 if training else precision(device)
        self.model = AutoModelForSequenceClassification.from_pretrained(folder, dtype=dtype)
        self.model.to(device).eval().requires_grad_(False)
        self.layers = make_adaptable(self.model.deberta.encoder.layer)
        skip_unreachable_positions(self.model.deberta.encoder)

    def relations(self, pairs: Sequence[tuple[str, str]]) -> Vectors:
        """For each (premise, hypothesis), the probabilities of RELATIONS."""
        return self._probabilities(pairs, len(RELATIONS), None)

    def stances(self, pairs: Sequence[tuple[str, str]]) -> Vectors:
        """For each (text, motion or claim), the probabilities of STANCES."""
        return self._probabilities(pairs, len(STANCES), self.stance_adapter)

    def grammar(self, texts: Sequence[str]) -> Vectors:
        """For each text, the probability that it is well formed."""
        return self._probabilities([(text,) for text in texts], 2, self.grammar_adapter)[:, 1]

    @torch.inference_mode()
    def parts(self, text: str) -> TokenReading:
        with self._busy:
            batch = self.encode([(text,)], return_offsets_mapping=True)
            offsets = batch.pop("offset_mapping")[0, 1:-1].tolist()
            logits = self.outputs(batch, self.stance_adapter)[1][0, 1:-1].float().cpu()
        return TokenReading(
            [(start, end) for start, end in offsets],
            logits[:, :-1].softmax(-1).numpy(),
            logits[:, -1].sigmoid().numpy(),
        )

    def encode(self, rows: Sequence[tuple[str, ...]], **options: bool) -> Any:
        columns = [list(column) for column in zip(*rows, strict=True)]
        batch = self.tokenizer(
            *columns, padding=True, truncation=True, max_length=LONGEST, return_tensors="pt", **options
        )
        return batch.to(self.device)

    def outputs(self, batch: Any, adapter: Adapter) -> tuple[torch.Tensor, torch.Tensor]:
        """The adapter's logits for each text and for each token."""
        with adapter.switched_on():
            states = self.model.deberta(**batch).last_hidden_state
        return adapter.text_head(self.model.pooler(states)), adapter.token_head(states)

    @cached_property
    def stance_adapter(self) -> Adapter:
        return self._load("stance", Adapter(self.layers, STANCE_RANK, len(STANCES), TOKEN_LABELS))

    @cached_property
    def grammar_adapter(self) -> Adapter:
        return self._load("grammar", Adapter(self.layers, GRAMMAR_RANK, 2))

    def _load(self, name: str, adapter: Adapter) -> Adapter:
        adapter.load_state_dict(load_file(WEIGHTS / f"{name}.safetensors"))
        return adapter.to(self.device, precision(self.device))

    @torch.inference_mode()
    def _probabilities(self, rows: Sequence[tuple[str, ...]], labels: int, adapter: Adapter | None) -> Vectors:
        rows = [tuple(map(unpadded, row)) for row in rows]

        def run(chunk: list[tuple[str, ...]]) -> Any:
            with self._busy:
                batch = self.encode(chunk)
                logits = self.outputs(batch, adapter)[0] if adapter else self.model(**batch).logits
            return logits.float().softmax(-1).cpu().numpy()

        return np.array(in_batches(rows, batch_size(self.device), run), dtype=np.float32).reshape(len(rows), labels)
