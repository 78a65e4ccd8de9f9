"""The words that debaters' files use for the two sides."""

from engine.names import SIDES
from engine.values import Side

FOR = ("pros", "proposition", "prop", "government", "gov", "govt", "affirmative", "aff", "support", "favour", "favor")
AGAINST = ("cons", "opposition", "opp", "negative", "neg", "oppose", "contra")
STANCES: dict[str, Side] = {**SIDES, **dict.fromkeys(FOR, "pro"), **dict.fromkeys(AGAINST, "con")}
