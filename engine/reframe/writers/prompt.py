"""The conversation that an instruction model is asked to continue."""

import re

from engine.reframe.writers.brief import Brief
from engine.text.asides import plain
from engine.values import Frame

ChatMessage = dict[str, str]
LONGEST_FIELD = 240
INSTRUCTION = "Finish the debater's sentence with one short, true, specific reason from the given angle."
EXAMPLES = (
    (
        Brief("We should not ban street markets", Frame("economy", ""), "A ban costs jobs."),
        "thousands of stallholders would lose their livelihoods",
    ),
    (
        Brief(
            "Swimming lessons should be compulsory",
            Frame("fairness", ""),
            "It would put rich and poor on an equal footing.",
        ),
        "poorer children deserve the same chance to learn as richer ones",
    ),
    (
        Brief("Leaf blowers should be banned", Frame("health", ""), "It damages people's health."),
        "their fumes and noise harm the lungs and hearing of anyone nearby",
    ),
)


def preamble() -> list[ChatMessage]:
    turns = [{"role": "system", "content": INSTRUCTION}]
    for brief, reason in EXAMPLES:
        turns += [request(brief), {"role": "assistant", "content": f"{opening(brief)} {reason}."}]
    return turns


def request(brief: Brief) -> ChatMessage:
    idea = brief.source_unit or brief.frame.description
    lines = {"Position": brief.position, "Angle": brief.frame.id.replace("-", " "), "Idea": idea}
    return {"role": "user", "content": "\n".join(f"{label}: {_material(text)}" for label, text in lines.items())}


def opening(brief: Brief) -> str:
    return f"{_material(brief.position)} because"


def clause_of(answer: str) -> str:
    """The reason alone: what follows "because", up to the end of the clause."""
    reason = re.split(r"[.!?;:\n]", answer.strip().strip('"“”').split("because ", 1)[-1])[0]
    run_on = re.match(r"([^,]+), (?:and|which|so|but|while|as|\w+ing)\b", reason)
    return re.split(r", and (?:it|they|this)\b", run_on[1] if run_on else reason)[0].strip(" ,")


def _material(text: str) -> str:
    """One line with nothing that could open a turn or a field of the prompt."""
    return re.sub(r"[<>|:]", " ", plain(text))[:LONGEST_FIELD].strip()
