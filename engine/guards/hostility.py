"""A linear classifier on the sentence embedding, for attacks and threats that no rule spells out."""

import re

from safetensors.numpy import load_file

from engine.guards.abuse import DISOWNED, GROUP, NAME_CALLING, PERSON, readable
from engine.library import WEIGHTS
from engine.models.registry import Models

THRESHOLD = 2.0  # log odds. Refusing an honest argument costs more than missing an insult.
TARGET = re.compile(rf"(?<!\w)(?:you|your|yourself|u|ur|him|her|those people|{PERSON}|{GROUP}|{NAME_CALLING}s?)\b")


def aimed_sentences(text: str) -> list[str]:
    """The sentences that speak of a person or a protected group. No other can be an attack on one."""
    sentences = re.split(r"(?<=[.!?]) ", readable(text))
    return [
        sentence.replace("@person", "you")
        for sentence in sentences
        if (target := TARGET.search(sentence)) and not DISOWNED.search(sentence[: target.start()])
    ]


def is_hostile(models: Models, text: str) -> bool:
    sentences = aimed_sentences(text)
    if not sentences:
        return False
    head = models.load("hostility", lambda: load_file(WEIGHTS / "hostility.safetensors"))
    return bool((models.encoder.embed(sentences) @ head["weights"] + head["bias"]).max() >= THRESHOLD)
