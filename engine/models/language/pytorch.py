"""A language model on transformers: for CUDA, and for architectures that cannot be converted for llama.cpp."""

import logging
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

from engine import ticket
from engine.models.language.interface import TOO_LONG, LanguageModel, Prompt, Usage, WriterDown, yes_against_no
from engine.models.language.slots import Slots

LIKELIEST = 20
JOBS_AT_ONCE, LARGEST_BATCH = 8, 16

log = logging.getLogger(__name__)


@dataclass(eq=False)
class Row:
    prompt: Prompt
    wants_odds: bool
    answer: Any = None

    @property
    def kind(self) -> object:
        """Rows of one kind can be a batch, whoever asked for them."""
        prompt = self.prompt
        sampling = (prompt.temperature, prompt.seed) if prompt.temperature else None
        return self.wants_odds or (prompt.max_tokens, prompt.stop, sampling)


class TransformersModel(LanguageModel):
    def __init__(self, folder: Path, device: torch.device, usage: Usage) -> None:
        self.usage = usage
        self.tokenizer = AutoTokenizer.from_pretrained(folder, padding_side="left")
        self.tokenizer.pad_token = self.tokenizer.pad_token or self.tokenizer.eos_token
        if not self.tokenizer.chat_template:
            raise WriterDown("The language model has no chat template, so set models.writer to an instruct model.")
        dtype = "auto" if device.type == "cpu" else _half(device)
        self.model = AutoModelForCausalLM.from_pretrained(folder, dtype=dtype).to(device).eval()
        self._slots, self._busy = Slots(JOBS_AT_ONCE), threading.Lock()
        self._waiting: list[Row] = []

    def finish(self, prompts: Sequence[Prompt]) -> list[str]:
        return self._answers([Row(prompt, wants_odds=False) for prompt in prompts])

    def odds(self, prompts: Sequence[Prompt]) -> list[float]:
        return self._answers([Row(prompt, wants_odds=True) for prompt in prompts])

    def _answers(self, rows: list[Row]) -> list[Any]:
        """Whichever thread has the model takes the other threads' waiting rows into its batch."""
        held = ticket.current()
        while unanswered := [row for row in rows if row.answer is None][:LARGEST_BATCH]:
            with self._slots.taken(held, held.check):
                self._waiting.extend(unanswered)
                with self._busy:
                    try:
                        if first := next((row for row in unanswered if row.answer is None), None):
                            others = [row for row in self._waiting if row.kind == first.kind and row.answer is None]
                            self._answer(list(dict.fromkeys([first, *others]))[:LARGEST_BATCH])
                    finally:
                        for row in unanswered:
                            self._waiting.remove(row)
        if any(row.answer is TOO_LONG for row in rows):
            raise WriterDown(TOO_LONG)
        return [row.answer for row in rows]

    def _answer(self, rows: list[Row]) -> None:
        room = getattr(self.model.config, "max_position_embeddings", None) or 2**20
        for row in rows:
            if len(self.tokenizer.tokenize(self._text(row.prompt))) + row.prompt.max_tokens > room:
                row.answer = TOO_LONG
        if not (rows := [row for row in rows if row.answer is None]):
            return
        try:
            work = self._odds if rows[0].wants_odds else self._generate
            for row, answer in zip(rows, work([row.prompt for row in rows]), strict=True):
                row.answer = answer
        except (RuntimeError, MemoryError) as error:
            log.warning("The language model failed: %s", type(error).__name__)
            raise WriterDown("The language model failed, most likely for lack of memory. Try again.") from None

    @torch.inference_mode()
    def _odds(self, prompts: list[Prompt]) -> list[float]:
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
        self.usage.add(tokens_written=int((written != self.tokenizer.pad_token_id).sum()))
        texts = self.tokenizer.batch_decode(written, skip_special_tokens=True)
        return [prompt.cut(text) for prompt, text in zip(prompts, texts, strict=True)]

    def _text(self, prompt: Prompt) -> str:
        options = {"tokenize": False, "add_generation_prompt": True, "enable_thinking": False}
        return f"{self.tokenizer.apply_chat_template(list(prompt.messages), **options)}{prompt.opening}"

    def _encode(self, prompts: Sequence[Prompt]) -> Any:
        texts = list(map(self._text, prompts))
        batch = self.tokenizer(
            texts, add_special_tokens=False, padding=True, return_token_type_ids=False, return_tensors="pt"
        )
        self.usage.add(calls=len(prompts), tokens_read=int(batch["attention_mask"].sum()))
        return batch.to(self.model.device)


def _half(device: torch.device) -> torch.dtype:
    """Models that were trained in bfloat16 can overflow in float16."""
    return torch.bfloat16 if device.type == "cuda" and torch.cuda.is_bf16_supported() else torch.float16
