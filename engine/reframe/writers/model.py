"""A writer on the language model, which is made to start with the position and "because"."""

import re

from engine.models.language.interface import LanguageModel
from engine.models.language.prompts import prompt
from engine.reframe.writers.brief import Brief


class ModelWriter:
    def __init__(self, model: LanguageModel) -> None:
        self.model = model

    def write(self, brief: Brief) -> list[str]:
        idea = brief.source_unit or brief.frame.description
        asked = prompt("reason", seed=brief.seed, position=brief.position, angle=brief.frame.id, idea=idea)
        return [clause_of(answer) for answer in self.model.finish([asked])]


def clause_of(answer: str) -> str:
    """The reason alone: what follows "because", up to the end of the clause."""
    reason = re.split(r"[.!?;:\n]", answer.strip().strip('"“”').split("because ", 1)[-1])[0]
    run_on = re.match(r"([^,]+), (?:and|which|so|but|while|as|\w+ing)\b", reason)
    return re.split(r", and (?:it|they|this)\b", run_on[1] if run_on else reason)[0].strip(" ,")
