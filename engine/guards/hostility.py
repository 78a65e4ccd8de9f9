"""A linear classifier on the sentence embedding, for attacks and threats that no rule spells out."""

import re

from safetensors.numpy import load_file

from engine.guards.abuse import DISOWNED, GROUP, NAME_CALLING, PERSON, readable
from engine.library import WEIGHTS
from engine.models.registry import Models

THRESHOLD = 2.0  # log odds. Refusing an honest argument costs more than missing an insult.
TARGET = re.compile(rf"(?<!\w)(?:you|your|yourself|u|ur|him|her|those people|{PERSON}|{GROUP}|{NAME_CALLING}s?)\b")
# The "you" that means anyone: "you can see them pacing", "if you lock an animal up", "you end up with a tyrant".
ANYONE = re.compile(
    r"\b(?:if|when|once|unless|whenever) (?:you|u)\b(?!'| are| r\b| were)"
    r"|\b(?:you|u)(?:'d|'ll| can| could| would| will| do)?(?:not|n?'?t| not)?"
    r"(?: \w+ly| just| even| still| never| only)?"
    r" (?:see|hear|watch|tell|notice|find|imagine|get|end up|have to|need an?|know|expect|buy|pay|wait)\b"
)


def aimed_sentences(text: str) -> list[str]:
    """The sentences that speak of a person or a protected group. No other can be an attack on one."""
    sentences = re.split(r"(?<=[.!?]) ", readable(text))
    return [sentence.replace("@person", "you") for sentence in sentences if _is_aimed(ANYONE.sub("one", sentence))]


def _is_aimed(sentence: str) -> bool:
    target = TARGET.search(sentence)
    return target is not None and not DISOWNED.search(sentence[: target.start()])


def is_hostile(models: Models, text: str) -> bool:
    sentences = aimed_sentences(text)
    if not sentences:
        return False
    head = models.load("hostility", lambda: load_file(WEIGHTS / "hostility.safetensors"))
    return bool((models.encoder.embed(sentences) @ head["weights"] + head["bias"]).max() >= THRESHOLD)
