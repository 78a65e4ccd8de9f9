"""What a writer thinks, in the language model's own few words."""

from engine.argument.abridging import abridged
from engine.models.language.interface import Prompt
from engine.models.language.prompts import following, prompt
from engine.models.registry import Models
from engine.motions.positions import position
from engine.text.capitals import mid_sentence
from engine.values import Motion, Side


def view_prompt(models: Models, text: str, motion: Motion) -> Prompt:
    pro = position(motion, "pro")
    return prompt("side-view", position=pro, text=abridged(models, text, pro))


def after_view(models: Models, text: str, motion: Motion, side: Side, view: str, request: Prompt) -> Prompt:
    """A request about a text that has been summed up. With no `view`, the side's position stands in."""
    return following(view_prompt(models, text, motion), f"{view or mid_sentence(position(motion, side))}.", request)
