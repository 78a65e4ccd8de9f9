"""A language model on transformers: for CUDA, and for architectures that cannot be converted for llama.cpp."""

import logging
import random
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

from engine import ticket
from engine.models.language import sampling
from engine.models.language.interface import TOO_LONG, LanguageModel, Prompt, Usage, WriterDown, yes_against_no
from engine.models.language.reader import Reader
from engine.models.language.slots import Slots

LIKELIEST = 20
JOBS_AT_ONCE, LARGEST_BATCH = 8, 16

log = logging.getLogger(__name__)


@dataclass(eq=False)
class Row:
    prompt: Prompt
    wants_odds: bool
    is_wanted: Callable[[], bool]  # if not, it is broken off without an answer
    answer: Any = None


class TransformersModel(LanguageModel):
    def __init__(self, folder: Path, device: torch.device, usage: Usage) -> None:
        self.usage = usage
        self.tokenizer = AutoTokenizer.from_pretrained(folder, padding_side="left")
        self.tokenizer.pad_token = self.tokenizer.pad_token or self.tokenizer.eos_token
        if not self.tokenizer.chat_template:
            raise WriterDown("The language model has no chat template, so set models.writer to an instruct model.")
        dtype = "auto" if device.type == "cpu" else _half(device)
        self.model = AutoModelForCausalLM.from_pretrained(folder, dtype=dtype).to(device).eval()
        ends = self.model.generation_config.eos_token_id
        self._ends = {self.tokenizer.eos_token_id, *(ends if isinstance(ends, list) else [ends])}
        self._slots, self._busy = Slots(JOBS_AT_ONCE), threading.Lock()
        self._waiting: list[Row] = []

    def finish(self, prompts: Sequence[Prompt]) -> list[str]:
        return self._answers(prompts, wants_odds=False)

    def odds(self, prompts: Sequence[Prompt]) -> list[float]:
        return self._answers(prompts, wants_odds=True)

    def _answers(self, prompts: Sequence[Prompt], wants_odds: bool) -> list[Any]:
        """Whichever thread has the model takes the other threads' waiting rows into its batch."""

        def is_wanted() -> bool:
            return not held.is_stopped() and not self._slots.must_yield(claim)

        held, rows = ticket.current(), [Row(prompt, wants_odds, is_wanted) for prompt in prompts]
        while unanswered := [row for row in rows if row.answer is None][:LARGEST_BATCH]:
            with self._slots.taken(held, held.check) as claim:
                self._waiting.extend(unanswered)
                with self._busy:
                    try:
                        if own := [row for row in unanswered if row.answer is None]:
                            alike = [row for row in self._waiting if row.wants_odds == wants_odds]
                            self._answer(list(dict.fromkeys([*own, *alike])))
                    finally:
                        for row in unanswered:
                            self._waiting.remove(row)
        if any(row.answer is TOO_LONG for row in rows):
            raise WriterDown(TOO_LONG)
        return [row.answer for row in rows]

    def _answer(self, rows: list[Row]) -> None:
        """As many of the first rows as fit in the memory."""
        rows = [row for row in rows if row.answer is None and row.is_wanted()][:LARGEST_BATCH]
        room = getattr(self.model.config, "max_position_embeddings", None) or 2**20
        for row in rows:
            if len(self.tokenizer.tokenize(self._text(row.prompt))) + row.prompt.max_tokens > room:
                row.answer = TOO_LONG
        while rows := [row for row in rows if row.answer is None]:
            try:
                (self._judge if rows[0].wants_odds else self._write)(rows)
                return
            except (RuntimeError, MemoryError) as error:
                if len(rows) == 1 or not isinstance(error, torch.OutOfMemoryError):
                    log.warning("The language model failed: %s", type(error).__name__)
                    raise WriterDown("The language model failed, most likely for lack of memory. Try again.") from None
                rows = rows[: len(rows) // 2]

    @torch.inference_mode()
    def _judge(self, rows: list[Row]) -> None:
        started = time.perf_counter()
        logits = self._reader(rows).logits
        chances, tokens = (part.tolist() for part in logits.log_softmax(-1).topk(LIKELIEST))
        for row, likeliest, logs in zip(rows, tokens, chances, strict=True):
            row.answer = yes_against_no(zip(map(self.tokenizer.decode, likeliest), logs, strict=True))
        self.usage.add(seconds_reading=time.perf_counter() - started)

    @torch.inference_mode()
    def _write(self, rows: list[Row]) -> None:
        """Each row has its own limit, stops and random numbers, so any drafts can share a batch."""
        started, spent_on = time.perf_counter(), "seconds_reading"
        reader = self._reader(rows)
        drafts: dict[Row, list[int]] = {row: [] for row in rows}
        rngs = {row: random.Random(row.prompt.seed) for row in rows}
        while True:
            logits, likeliest = (part.tolist() for part in reader.logits.topk(sampling.TOP_K))
            tokens = [
                sampling.choose(choices, scores, row.prompt.temperature, rngs[row])
                for row, choices, scores in zip(rows, likeliest, logits, strict=True)
            ]
            self.usage.add(tokens_written=len(drafts), **{spent_on: time.perf_counter() - started})
            started, spent_on = time.perf_counter(), "seconds_writing"
            for row, token in zip(rows, tokens, strict=True):
                if row in drafts:
                    drafts[row].append(token)
                    row.answer = self._finished(row.prompt, drafts[row])
            if not (drafts := {row: draft for row, draft in drafts.items() if row.answer is None and row.is_wanted()}):
                return
            reader.read(tokens)

    def _finished(self, prompt: Prompt, draft: list[int]) -> str | None:
        has_ended = draft[-1] in self._ends
        text = self.tokenizer.decode(draft[:-1] if has_ended else draft, skip_special_tokens=True)
        is_done = has_ended or len(draft) >= prompt.max_tokens or any(stop in text for stop in prompt.stop)
        return prompt.cut(text) if is_done else None

    def _text(self, prompt: Prompt) -> str:
        options = {"tokenize": False, "add_generation_prompt": True, "enable_thinking": False}
        return f"{self.tokenizer.apply_chat_template(list(prompt.messages), **options)}{prompt.opening}"

    def _reader(self, rows: list[Row]) -> Reader:
        texts = [self._text(row.prompt) for row in rows]
        batch = self.tokenizer(
            texts, add_special_tokens=False, padding=True, return_token_type_ids=False, return_tensors="pt"
        )
        self.usage.add(calls=len(rows), tokens_read=int(batch["attention_mask"].sum()))
        return Reader(self.model, batch.to(self.model.device), reads_on=not rows[0].wants_odds)


def _half(device: torch.device) -> torch.dtype:
    """Models that were trained in bfloat16 can overflow in float16."""
    return torch.bfloat16 if device.type == "cuda" and torch.cuda.is_bf16_supported() else torch.float16
