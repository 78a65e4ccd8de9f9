"""The stock openings of tournament motions, such as THW and "This house, as the EU, regrets"."""

import re
from dataclasses import dataclass

from engine.text.capitals import capitalised, mid_sentence
from engine.text.dictionary import is_ordinary
from engine.text.words import STOP_WORDS, words
from engine.values import Positions

LETTERS = {"b": "believe", "bt": "believe", "w": "would", "s": "support", "o": "oppose", "r": "regret", "p": "prefer"}
VERB = r"believes?|thinks?|holds?|would|will|should|supports?|opposes?|regrets?|prefers?|welcomes?|condemns?"
HOUSE = re.compile(
    rf"""(?P<condition>.*?)\b(?:this\ house|th|(?-i:H(?=(?:W|BT?)\b))|(?:^|(?<=,\ ))that\ we|^that(?=,?\ as\b))
    (?:[,:]?\ ?\(?(?P<actor>(?:as|being|which\ is)\ .+?)\)?[,:]?(?:\ we)?(?=\ ))??
    (?:[,:]?\ (?P<verb>{VERB}|(?-i:W|BT?|S|O|R|P))|(?<=h)(?P<letters>bt?|[wsorp])(?P<late_actor>,\ as\ [^,]+)?)
    \b[,:]?\ (?P<rest>.+)""",
    re.IGNORECASE | re.VERBOSE,
)
RESOLVED = re.compile(r"^(?:(?:be it )?resolved[:,]?|motion:)\s+(?:that,? )?|^that,? (?!is\b|was\b|would\b)", re.I)
ROUND = re.compile(r"^round \d+(?::| [-–—]) |\.? (?:[-–—] round \d+|\(round \d+\))$", re.I)  # as a tab sheet labels it
CAPITALISED = re.compile(r"\b[A-Z][a-z]*\b")
LEFT_OVER = re.compile(r"\b(?:TH[A-Z]{0,2}(?<!THE)(?<!THC)|(?i:this \w?ouse))\b")
OPPOSITE_VERBS = {"support": "oppose", "oppose": "support", "regret": "welcome", "welcome": "regret"}
COMPARING = frozenset(["over", "rather", "instead", "opposed", "compared", "versus", "vs", "one", "quo", "current"])
SYNONYMS = {"think": "believe", "hold": "believe", "will": "would", "should": "would"}


@dataclass(frozen=True)
class Expanded:
    """A motion without its stock opening. `setting` is its condition and its actor, which both sides share."""

    setting: str
    claim: str
    denial: str = ""  # where the opening itself gives it

    def with_setting(self, claim: str) -> str:
        if not self.setting:
            return capitalised(claim)
        if not self.setting.endswith(","):
            return f"{self.setting} {capitalised(claim)}"
        return f"{self.setting} {mid_sentence(claim)}"

    def positions(self, pro: str, con: str) -> Positions:
        return Positions(self.with_setting(pro), self.with_setting(con))


def expanded(wording: str) -> Expanded:
    text = ROUND.sub("", " ".join(wording.split()).rstrip(". "))
    text = text.strip('"“”') if text[:1] in '"“' and text[-1:] in '"”' else text.lstrip("“")
    text = text.capitalize() if text.isupper() and text.count(" ") > 3 else text
    house = HOUSE.fullmatch(text)
    if not house:
        return Expanded("", RESOLVED.sub("", _without_titles(text) if is_title_case(text) else text, count=1))
    typed = (house["verb"] or house["letters"]).lower()
    verb = LETTERS.get(typed) or SYNONYMS.get(typed.removesuffix("s"), typed.removesuffix("s"))
    setting, rest = _setting(house["condition"], house["actor"] or house["late_actor"] or ""), house["rest"]
    rest = _without_titles(rest) if is_title_case(text) else rest
    first, _, after = rest.partition(" ")
    if verb == "would" and first.lower() == "would":  # "THW would ..."
        first, _, after = (rest := after).partition(" ")
    if verb == "believe" and first.lower() == "in" and typed != "bt" and "," not in rest and " should " not in rest:
        verb, rest = "support", after
    elif verb == "would" and first.lower() == "prefer":
        verb, rest = "prefer", after
    if verb == "believe":
        return Expanded(setting, rest[4:].lstrip(", ") if rest.lower().startswith(("that ", "that,")) else rest)
    if verb == "would":
        return Expanded(setting, f"We should {rest[0].lower() + rest[1:] if rest.split()[0].istitle() else rest}")
    if verb == "prefer" and words(rest)[:2] == ["a", "world"] and not _names_the_alternative(rest):
        return Expanded(setting, f"We should prefer {rest}", f"We should prefer the world as it is to {rest}")
    denial = f"We should {OPPOSITE_VERBS[verb]} {rest}" if verb in OPPOSITE_VERBS else ""
    return Expanded(setting, f"We should {verb} {rest}", denial)


def is_title_case(wording: str) -> bool:
    """Whether every word has a capital, and not only because they make a name: "THS the United Nations"."""
    house = HOUSE.fullmatch(wording)
    said = (house["rest"] if house else wording).split()
    telling = [word for word in said if word.lower() not in STOP_WORDS and word[0].isalpha()]
    opens_with_a_verb = house and (house["verb"] or house["letters"]).lower() in ("w", "would")
    has_proof = opens_with_a_verb or any(word.istitle() and word.lower() in STOP_WORDS for word in said[1:])
    return bool(has_proof) and len(telling) > 1 and all(word[0].isupper() for word in telling)


def _without_titles(text: str) -> str:
    """A name made of ordinary words loses its capitals too."""
    return CAPITALISED.sub(lambda word: word[0].lower() if is_ordinary(word[0].lower()) else word[0], text)


def has_opening(text: str) -> bool:
    """Whether some of a stock opening is left, because it was misspelt or in a form that no rule knows."""
    return bool(LEFT_OVER.search(text))


def _names_the_alternative(preference: str) -> bool:
    said = words(preference)
    return said.count("world") > 1 or not COMPARING.isdisjoint(said)


def _setting(condition: str, actor: str) -> str:
    condition, actor = RESOLVED.sub("", condition).strip(' ,:"'), actor.strip(" ,").replace("which is ", "as ", 1)
    if condition.endswith((".", "!", "?", ".)")):
        setting = f"{condition} {capitalised(actor)}," if actor else condition
    else:
        setting = ", ".join(filter(None, (condition, actor[:1].lower() + actor[1:]))) + ","
    return "" if setting == "," else capitalised(setting)
