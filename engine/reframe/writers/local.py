"""A writer on the local instruction model, which is made to start with the position and "because"."""

from typing import TYPE_CHECKING

from engine.errors import Refusal
from engine.models.registry import Models
from engine.reframe.writers import prompt
from engine.reframe.writers.brief import Brief, WriterDown

if TYPE_CHECKING:
    from engine.models.instruct import InstructionModel


class LocalWriter:
    def __init__(self, models: Models) -> None:
        self.models = models

    def load(self) -> "InstructionModel":
        with self.models.loading():
            from engine.models.instruct import load_instruction_model
        name, device = self.models.settings.writer, self.models.device
        return self.models.load("writer", lambda: load_instruction_model(name, device, prompt.preamble()))

    def write(self, brief: Brief) -> list[str]:
        try:
            model = self.load()
        except Refusal as error:
            raise WriterDown(str(error)) from error
        endings = model.complete(prompt.request(brief), prompt.opening(brief))
        return [prompt.clause_of(f"because {ending.strip()}") for ending in endings]
