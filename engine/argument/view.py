"""What a writer thinks, in the language model's own few words."""

from dataclasses import replace

from engine.argument.abridging import abridged
from engine.models.language.interface import Prompt
from engine.models.language.prompts import cue, following, prompt
from engine.models.registry import Models
from engine.motions.positions import position
from engine.text.capitals import mid_sentence
from engine.text.sentences import sentences
from engine.values import Motion, Side


def view_prompt(models: Models, text: str, motion: Motion) -> Prompt:
    pro = position(motion, "pro")
    return prompt("side-view", position=pro, text=abridged(models, text, pro))


def view_of(models: Models, asked: Prompt) -> str:
    """A clause, which may break off."""
    return next(iter(sentences(models.writer.finish([asked])[0])), "").rstrip(".")


def odds_of_support(models: Models, asked: Prompt, view: str, supported: str) -> float:
    return models.writer.odds([replace(asked, opening=cue("side-view", "verdict", view=view, position=supported))])[0]


def after_view(models: Models, text: str, motion: Motion, side: Side, view: str, request: Prompt) -> Prompt:
    """A request about a text that has been summed up. With no `view`, the side's position stands in."""
    return following(view_prompt(models, text, motion), f"{view or mid_sentence(position(motion, side))}.", request)
