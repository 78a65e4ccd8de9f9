"""The instruction model: CTranslate2 int8 on a CPU, transformers in half precision on a GPU.

Both use beam search, so the same prompt gives the same sentences.
"""

import os
from abc import ABC, abstractmethod
from pathlib import Path

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

from engine.models import conversion, hub

ChatMessage = dict[str, str]
BEAMS = 3
FEWEST_TOKENS, MOST_TOKENS = 6, 22


class InstructionModel(ABC):
    def __init__(self, folder: Path, preamble: list[ChatMessage]) -> None:
        self.tokenizer = AutoTokenizer.from_pretrained(folder)
        self.preamble = preamble
        self.preamble_ids = self._encode(self.tokenizer.apply_chat_template(preamble, tokenize=False))
        self.bare_space = self._encode(" ")[-1]  # what follows it is a figure or a misspelling
        self.stops = [self.tokenizer.convert_tokens_to_ids("."), self.tokenizer.eos_token_id]

    def complete(self, request: ChatMessage, opening: str) -> list[str]:
        """Ways to finish the sentence that the answer must open with. One that runs out of room is left out."""
        conversation = self.tokenizer.apply_chat_template(
            [*self.preamble, request], tokenize=False, add_generation_prompt=True
        )
        endings = self._generate(self._encode(conversation + opening)[len(self.preamble_ids) :])
        finished = [ids for ids in endings if set(ids) & set(self.stops)]
        return [self.tokenizer.decode(ids, skip_special_tokens=True) for ids in finished]

    def _encode(self, text: str) -> list[int]:
        return list(self.tokenizer.encode(text, add_special_tokens=False))

    @abstractmethod
    def _generate(self, prompt: list[int]) -> list[list[int]]:
        """The new tokens of each beam, after the preamble and `prompt`."""


class QuantisedModel(InstructionModel):
    def __init__(self, folder: Path, preamble: list[ChatMessage]) -> None:
        # Packed weights are a quarter faster, but packing holds two copies of the model, which passes 4 GB.
        os.environ.setdefault("CT2_PACKED_GEMM", "0")
        import ctranslate2

        super().__init__(folder, preamble)
        self.generator = ctranslate2.Generator(str(folder), compute_type="int8", intra_threads=torch.get_num_threads())
        self._generate(self.preamble_ids[:2], longest=1)  # reads the preamble into the cache, once

    def _generate(self, prompt: list[int], longest: int = MOST_TOKENS) -> list[list[int]]:
        [result] = self.generator.generate_batch(
            [self.tokenizer.convert_ids_to_tokens(prompt)],
            static_prompt=self.tokenizer.convert_ids_to_tokens(self.preamble_ids),
            include_prompt_in_result=False,
            beam_size=BEAMS,
            num_hypotheses=BEAMS,
            min_length=min(FEWEST_TOKENS, longest),
            max_length=longest,
            end_token=self.stops,
            return_end_token=True,
            suppress_sequences=[self.tokenizer.convert_ids_to_tokens([self.bare_space])],
        )
        return list(result.sequences_ids)


class TransformersModel(InstructionModel):
    def __init__(self, folder: Path, preamble: list[ChatMessage], device: torch.device) -> None:
        super().__init__(folder, preamble)
        dtype = torch.float32 if device.type == "cpu" else torch.float16
        self.model = AutoModelForCausalLM.from_pretrained(folder, dtype=dtype).to(device).eval()

    @torch.inference_mode()
    def _generate(self, prompt: list[int]) -> list[list[int]]:
        ids = torch.tensor([self.preamble_ids + prompt], device=self.model.device)
        outputs = self.model.generate(
            ids,
            attention_mask=torch.ones_like(ids),
            do_sample=False,
            num_beams=BEAMS,
            num_return_sequences=BEAMS,
            min_new_tokens=FEWEST_TOKENS,
            max_new_tokens=MOST_TOKENS,
            eos_token_id=self.stops,
            suppress_tokens=[self.bare_space],
            pad_token_id=self.tokenizer.eos_token_id,
        )
        return list(outputs[:, ids.shape[1] :].tolist())


def load_instruction_model(name: str, device: torch.device, preamble: list[ChatMessage]) -> InstructionModel:
    if device.type == "cpu":
        return QuantisedModel(conversion.converted(name), preamble)
    return TransformersModel(hub.fetch(name), preamble, device)
