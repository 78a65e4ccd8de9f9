"""T5 on plain transformers, filling gaps under the paper's framed decoding."""

import re
from collections.abc import Mapping, Sequence

import torch
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer, LogitsProcessorList

from engine.config import PaperSettings
from engine.models import hub
from engine.reframe.paper.equations import framed_logits

SENTINEL = re.compile(r"<extra_id_(\d+)>")


class Infiller:
    def __init__(self, name: str, device: torch.device) -> None:
        folder = hub.fetch(name)
        self.device = device
        self.tokenizer = AutoTokenizer.from_pretrained(folder)
        # Full precision on every device: T5's activations overflow in half.
        self.model = AutoModelForSeq2SeqLM.from_pretrained(folder).to(device).eval()

    @torch.inference_mode()
    def fill(
        self, pieces: Sequence[str], specificity: Mapping[str, float], settings: PaperSettings, seed: int
    ) -> list[list[str]]:
        """For each candidate, the words for each gap between `pieces`. `specificity` maps tokens to p(f|v)."""
        masked = "".join(f"{piece} <extra_id_{gap}> " for gap, piece in enumerate(pieces[:-1])) + pieces[-1]
        boost = torch.zeros(self.model.config.vocab_size, device=self.device)
        boost[self.tokenizer.convert_tokens_to_ids(list(specificity))] = boost.new_tensor(list(specificity.values()))
        boost[self.tokenizer.all_special_ids] = 0
        torch.manual_seed(seed)
        outputs = self.model.generate(
            **self.tokenizer(" ".join(masked.split()), return_tensors="pt").to(self.device),
            do_sample=True,
            temperature=settings.temperature,
            num_beams=settings.beams,
            num_return_sequences=settings.candidates,
            min_new_tokens=settings.min_tokens,
            max_new_tokens=settings.max_tokens,
            # T5 goes on inventing gaps, and candidates that differ only there would be one candidate.
            eos_token_id=self.tokenizer.convert_tokens_to_ids(["</s>", f"<extra_id_{len(pieces) - 1}>"]),
            repetition_penalty=1.0 + settings.strength,
            logits_processor=LogitsProcessorList([lambda _, logits: framed_logits(logits, boost, settings.strength)]),
        )
        return [_fills(output, len(pieces) - 1) for output in self.tokenizer.batch_decode(outputs)]


def _fills(output: str, gaps: int) -> list[str]:
    opening, *rest = SENTINEL.split(re.sub(r"<pad>|</s>|<unk>", "", output))
    written = dict(reversed(list(zip(map(int, rest[::2]), rest[1::2], strict=True))))
    written.setdefault(0, opening)  # a strong boost can push the first sentinel out
    return [" ".join(written.get(gap, "").split()) for gap in range(gaps)]
