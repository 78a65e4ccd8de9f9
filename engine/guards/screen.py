"""What a text must pass before any work is done on it."""

import re

from engine.errors import Refusal
from engine.guards.abuse import is_abusive
from engine.models.registry import Models


def screen(models: Models, text: str) -> None:
    if not re.search("[A-Za-z]{2}", text):
        raise Refusal("I can only work with English. Send the argument in English.")
    if is_abusive(text):
        raise Refusal("That text attacks a person or a group. Argue against the idea instead.")
