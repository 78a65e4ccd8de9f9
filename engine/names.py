"""Matching the names that people type against the ones that exist."""

import difflib
import re
from collections.abc import Iterable

from engine.errors import Refusal
from engine.values import Side, Strategy, Style

SIDES: dict[str, Side] = {"pro": "pro", "for": "pro", "con": "con", "against": "con"}
STRATEGIES: dict[str, Strategy] = {"logos": "logos", "pathos": "pathos"}
STYLES: dict[str, Style] = {"speech": "speech", "outline": "outline"}
LONGEST_ECHO = 60


def slug(name: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", name.casefold().replace("'", "").replace("’", "")))


def quoted(text: str) -> str:
    """The user's words, short enough to repeat in a message."""
    text = " ".join(text.split())
    return f'"{text}"' if len(text) <= LONGEST_ECHO else f'"{text[:LONGEST_ECHO]}…"'


def choose(name: str, valid: Iterable[str], kind: str) -> str:
    """The valid name that `name` spells, whatever its case and spacing."""
    by_letters = {slug(option).replace("-", ""): option for option in valid}
    typed = slug(name).replace("-", "")
    if typed in by_letters:
        return by_letters[typed]
    near = [by_letters[key] for key in difflib.get_close_matches(typed[:LONGEST_ECHO], by_letters, n=3)]
    hint = f"Did you mean {' or '.join(near)}? " if near else ""
    raise Refusal(f"There is no {kind} {quoted(name)}. {hint}Choose from: {', '.join(by_letters.values())}.")


def parse_side(name: str) -> Side:
    return SIDES[choose(name, SIDES, "stance")]


def parse_style(name: str) -> Style:
    return STYLES[choose(name, STYLES, "style")]


def parse_strategy(name: str) -> Strategy:
    return STRATEGIES[choose(name, STRATEGIES, "strategy")]
