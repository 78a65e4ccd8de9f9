"""A language model on transformers: for CUDA, and for architectures that cannot be converted for llama.cpp."""

import logging
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer, MinPLogitsWarper, TopKLogitsWarper, TopPLogitsWarper

from engine.models import devices
from engine.models.language.back_end import BackEnd, Call
from engine.models.language.interface import TOO_LONG, CutOff, Prompt, Usage, WriterDown
from engine.models.language.slots import CHECK_SECONDS, Slots
from engine.models.language.thinking import Sieve

LARGEST_BATCH = 16
SAMPLERS = (
    TopKLogitsWarper(40),
    TopPLogitsWarper(0.95),
    MinPLogitsWarper(0.05),
)  # llama.cpp's, which tasks are tried on
HALF_A_CHARACTER = "\ufffd"

log = logging.getLogger(__name__)


@dataclass(eq=False)
class Row:
    """One call in a batch."""

    call: Call
    tokens: list[int]
    sieve: Sieve
    chance: torch.Generator
    written: list[int] = field(default_factory=list)
    shown: int = 0  # characters
    error: Exception | None = None
    done: threading.Event = field(default_factory=threading.Event)

    def end(self, error: Exception | None = None) -> None:
        self.error = error
        self.done.set()


class TransformersModel(BackEnd):
    """The calls that are waiting when the model comes free are written as one batch."""

    continues = True

    def __init__(self, folder: Path, device: torch.device, usage: Usage) -> None:
        super().__init__(Slots(LARGEST_BATCH), usage)
        self.device = str(device)
        self.tokenizer = AutoTokenizer.from_pretrained(folder, padding_side="left")
        self.tokenizer.pad_token = self.tokenizer.pad_token or self.tokenizer.eos_token
        if not self.tokenizer.chat_template:
            raise WriterDown("The language model has no chat template, so set models.writer to an instruct model.")
        dtype = "auto" if device.type == "cpu" else devices.half_precision(device)
        self.model = AutoModelForCausalLM.from_pretrained(folder, dtype=dtype).to(device).eval()
        ends = self.model.generation_config.eos_token_id
        self._ends = {self.tokenizer.eos_token_id, *(ends if isinstance(ends, list) else [ends])} - {None}
        self._thread, self._lock = ThreadPoolExecutor(1), threading.Lock()
        self._waiting: list[Row] = []

    def write(self, call: Call) -> None:
        prompt = call.prompt
        with self._lock:  # a tokenizer cannot be shared between threads
            tokens = self.tokenizer.encode(self._text(prompt), add_special_tokens=False)
        if len(tokens) + prompt.max_tokens > (getattr(self.model.config, "max_position_embeddings", None) or 2**20):
            raise WriterDown(TOO_LONG)
        row = Row(call, tokens, Sieve(prompt, prompt.opening), torch.Generator().manual_seed(prompt.seed))
        self._waiting.append(row)
        self._thread.submit(self._write_waiting)
        try:
            while not row.done.wait(CHECK_SECONDS):
                call.check()
        finally:
            with self._lock:
                row.done.set()
        if row.error:
            raise row.error

    def _text(self, prompt: Prompt) -> str:
        options = {"tokenize": False, "add_generation_prompt": True, "enable_thinking": False}
        return f"{self.tokenizer.apply_chat_template(list(prompt.messages), **options)}{prompt.opening}"

    def _write_waiting(self) -> None:
        self._write_batch([self._waiting.pop(0) for _ in range(len(self._waiting))])

    def _write_batch(self, rows: list[Row]) -> None:
        """In halves, if the memory does not hold it."""
        if not (rows := [row for row in rows if not row.done.is_set()]):
            return None
        try:
            return self._generate(rows)
        except Exception as error:  # whatever it is, the callers on other threads must hear of it
            if len(rows) == 1 or not isinstance(error, torch.OutOfMemoryError):
                log.warning("The language model failed: %s", type(error).__name__)
                for row in (row for row in rows if not row.done.is_set()):
                    row.end(WriterDown("The language model failed, most likely for lack of memory. Try again."))
                return None
        self._write_batch(rows[: len(rows) // 2])
        return self._write_batch(rows[len(rows) // 2 :])

    def _generate(self, rows: list[Row]) -> None:
        """Each row has its own cap, temperature and random numbers, so any calls can share a batch."""
        since, spent_on = time.perf_counter(), "seconds_reading"

        def choose(_: torch.Tensor, scores: torch.Tensor) -> torch.Tensor:
            return torch.cat([_chosen(row, one[None]) for row, one in zip(rows, scores, strict=True)])

        def hear(tokens: torch.Tensor, _: object, **__: object) -> torch.Tensor:
            nonlocal since, spent_on
            self.usage.add(**{spent_on: time.perf_counter() - since})
            since, spent_on = time.perf_counter(), "seconds_writing"
            with self._lock:
                for row, token in zip(rows, tokens[:, -1].tolist(), strict=True):
                    if not row.done.is_set():
                        self._take(row, token)
            return torch.tensor([row.done.is_set() for row in rows], device=tokens.device)

        with self._lock:
            batch = self.tokenizer.pad({"input_ids": [row.tokens + row.written for row in rows]}, return_tensors="pt")
        self.usage.add(calls=len(rows), tokens_read=int(batch["attention_mask"].sum()))
        self.model.generate(
            **batch.to(self.model.device),
            max_new_tokens=max(row.call.prompt.max_tokens for row in rows),
            do_sample=False,
            num_beams=1,
            eos_token_id=list(self._ends),
            pad_token_id=self.tokenizer.pad_token_id,
            logits_processor=[choose],
            stopping_criteria=[hear],
        )
        for row in (row for row in rows if not row.done.is_set()):  # stopped by a limit of the model's own
            row.end(CutOff())

    def _take(self, row: Row, token: int) -> None:
        self.usage.add(tokens_written=1)
        has_ended = token in self._ends
        row.written += [] if has_ended else [token]
        # After the prompt's last token, or some tokenizers would drop the answer's first space.
        before, text = (
            self.tokenizer.decode(row.tokens[-1:] + more, skip_special_tokens=True) for more in ([], row.written)
        )
        text = text[len(before) :].rstrip(HALF_A_CHARACTER)
        is_last = has_ended or len(row.written) >= row.call.prompt.max_tokens
        if piece := row.sieve.take(text[row.shown :]) + (row.sieve.rest() if is_last else ""):
            row.call.say(piece)
        row.shown = len(text)
        if is_last:
            row.end(None if has_ended else CutOff())


def _chosen(row: Row, scores: torch.Tensor) -> torch.Tensor:
    """Scores in which the row's next token is the highest."""
    if not (temperature := row.call.prompt.temperature) or row.done.is_set():
        return scores
    for sampler in SAMPLERS:
        scores = sampler(None, scores)
    token = torch.multinomial((scores / temperature).softmax(-1).cpu(), 1, generator=row.chance)
    return torch.zeros_like(scores).scatter(1, token.to(scores.device), 1.0)
