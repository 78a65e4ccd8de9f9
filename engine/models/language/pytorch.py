"""A language model on transformers: for CUDA, and for architectures that cannot be converted for llama.cpp."""

import threading
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

from engine.models.language.interface import LanguageModel, Prompt, yes_against_no

LIKELIEST = 20


class TransformersModel(LanguageModel):
    def __init__(self, folder: Path, device: torch.device) -> None:
        super().__init__()
        self.tokenizer = AutoTokenizer.from_pretrained(folder, padding_side="left")
        self.tokenizer.pad_token = self.tokenizer.pad_token or self.tokenizer.eos_token
        dtype = "auto" if device.type == "cpu" else _half(device)
        self.model = AutoModelForCausalLM.from_pretrained(folder, dtype=dtype).to(device).eval()
        self._busy = threading.Lock()

    def finish(self, prompts: Sequence[Prompt]) -> list[str]:
        batches = groupby(prompts, key=lambda prompt: (prompt.max_tokens, prompt.stop, prompt.temperature))
        return [text for _, batch in batches for text in self._generate(list(batch))]

    @torch.inference_mode()
    def odds(self, prompts: Sequence[Prompt]) -> list[float]:
        if not prompts:
            return []
        with self._busy:
            batch = self._encode(prompts)
            positions = (batch["attention_mask"].cumsum(-1) - 1).clamp(min=0)
            logits = self.model(**batch, position_ids=positions, logits_to_keep=1).logits[:, -1]
            chances, tokens = (part.tolist() for part in logits.float().log_softmax(-1).topk(LIKELIEST))
            return [
                yes_against_no(zip(map(self.tokenizer.decode, row), logs, strict=True))
                for row, logs in zip(tokens, chances, strict=True)
            ]

    @torch.inference_mode()
    def _generate(self, prompts: list[Prompt]) -> list[str]:
        first = prompts[0]
        sampling = {"temperature": first.temperature} if first.temperature else {}
        with self._busy:
            batch = self._encode(prompts)
            torch.manual_seed(first.seed)
            written = self.model.generate(
                **batch,
                **sampling,
                do_sample=bool(sampling),
                max_new_tokens=first.max_tokens,
                stop_strings=list(first.stop) or None,
                tokenizer=self.tokenizer,
                pad_token_id=self.tokenizer.pad_token_id,
            )[:, batch["input_ids"].shape[1] :]
            self.usage.tokens_written += int((written != self.tokenizer.pad_token_id).sum())
            texts = self.tokenizer.batch_decode(written, skip_special_tokens=True)
        return [prompt.cut(text) for prompt, text in zip(prompts, texts, strict=True)]

    def _encode(self, prompts: Sequence[Prompt]) -> Any:
        options = {"tokenize": False, "add_generation_prompt": True, "enable_thinking": False}
        texts = [self.tokenizer.apply_chat_template(list(one.messages), **options) + one.opening for one in prompts]
        batch = self.tokenizer(
            texts, add_special_tokens=False, padding=True, return_token_type_ids=False, return_tensors="pt"
        )
        self.usage.calls += len(prompts)
        self.usage.tokens_read += int(batch["attention_mask"].sum())
        return batch.to(self.model.device)


def _half(device: torch.device) -> torch.dtype:
    """Models that were trained in bfloat16 can overflow in float16."""
    return torch.bfloat16 if device.type == "cuda" and torch.cuda.is_bf16_supported() else torch.float16
