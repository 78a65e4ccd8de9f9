"""What a text must pass before any work is done on it."""

from engine.errors import Refusal
from engine.guards import abuse, hostility, language
from engine.models.registry import Models

ABUSIVE = "That text {}, so I will not work on it. Argue against the idea instead."
NOT_ENGLISH = "That does not read as English, the only language that I work in. Send the argument in English."


def screen(models: Models, text: str) -> None:
    """Refuse abuse, and text that is not English. The checks that need no model come first."""
    if fault := abuse.objection(text):
        raise Refusal(ABUSIVE.format(fault))
    if not language.words_of(text):
        raise Refusal("That text has no words to work with. Send an argument in English: a claim and a reason for it.")
    if not language.is_english(models, text):
        raise Refusal(NOT_ENGLISH)
    if hostility.is_hostile(models, text):
        raise Refusal(ABUSIVE.format("attacks a person or a group"))
