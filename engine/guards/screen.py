"""What a text must pass before any work is done on it."""

import math
from textwrap import shorten

from engine.errors import Refusal
from engine.guards import abuse, hostility, language
from engine.models.registry import Models

# The models do not know these.
OPENINGS = {"thw": "We should", "thbt": "We believe that", "ths": "We support", "tho": "We oppose", "thr": "We regret"}
LONGEST_QUOTE = 200
HOSTILE = "attacks a person or a group, or calls for harm to them"
NOT_ENGLISH = "That does not read as English, the only language that I work in. Send the argument in English."


def screen(models: Models, text: str) -> None:
    """Refuse abuse, and text that is not English. The checks that need no model come first."""
    _refuse("text", abuse.objection(text))
    if not language.words_of(text):
        raise Refusal("That text has no words to work with. Send an argument in English: a claim and a reason for it.")
    if not language.is_english(text):
        raise Refusal(NOT_ENGLISH)
    _refuse("text", _hostile(hostility.hostile_sentence(models, text)))


def refuse_abuse(text: str, what: str = "text") -> None:
    """The part of the screen that needs no model."""
    _refuse(what, abuse.objection(text))


def screen_motion(models: Models, motion_text: str, slide: str = "") -> None:
    """Refuse a motion, or its info slide, that demands hatred or violence against people. Hard motions pass."""
    _refuse("motion", abuse.objection(motion_text))
    _refuse("info slide", abuse.objection(slide))
    spelt_out = " ".join(OPENINGS.get(word.lower(), word) for word in motion_text.split())
    _refuse("motion", _hostile(hostility.hostile_sentence(models, spelt_out, hostility.MOTION_NEAR_HATRED)))
    # A slide casts its reader in a part ("You are a comedian"), which the classifier alone takes for an insult.
    _refuse("info slide", _hostile(hostility.hostile_sentence(models, slide, plain=math.inf)))


def _hostile(sentence: str | None) -> abuse.Objection | None:
    return abuse.Objection(HOSTILE, sentence) if sentence else None


def _refuse(what: str, objection: abuse.Objection | None) -> None:
    if objection:
        words = shorten(objection.words, LONGEST_QUOTE, placeholder="…")
        raise Refusal(f'That {what} {objection.fault}: "{words}". I will not work on it. Argue about the idea.')
