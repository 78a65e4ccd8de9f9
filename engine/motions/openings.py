"""The stock openings of tournament motions, such as THW and "This house, as the EU, regrets"."""

import re
from dataclasses import dataclass

from engine.text.capitals import capitalised, mid_sentence
from engine.text.words import words
from engine.values import Positions

LETTERS = {"b": "believe", "bt": "believe", "w": "would", "s": "support", "o": "oppose", "r": "regret", "p": "prefer"}
VERB = r"believes?|thinks?|holds?|would|will|should|supports?|opposes?|regrets?|prefers?"
HOUSE = re.compile(
    rf"""(?P<condition>.*?)\b(?:this\ house|th|(?:^|(?<=,\ ))that\ we|^that(?=,?\ as\b))
    (?:[,:]?\ ?\(?(?P<actor>as\ .+?|being\ .+?)\)?[,:]?(?:\ we)?(?=\ ))??
    (?:[,:]?\ (?P<verb>{VERB}|(?-i:W|BT?|S|O|R|P))|(?<=th)(?P<letters>bt?|[wsorp])(?P<late_actor>,\ as\ [^,]+)?)
    \b[,:]?\ (?P<rest>.+)""",
    re.IGNORECASE | re.VERBOSE,
)
RESOLVED = re.compile(r"^(?:(?:be it )?resolved[:,]?|motion:)\s+(?:that,? )?|^that,? (?!is\b|was\b|would\b)", re.I)
ROUND = re.compile(r"^round \d+(?::| [-–—]) |\.? (?:[-–—] round \d+|\(round \d+\))$", re.I)  # as a tab sheet labels it
OPPOSITE_VERBS = {"support": "oppose", "oppose": "support", "regret": "welcome"}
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
        return Expanded("", RESOLVED.sub("", text, count=1))
    typed = (house["verb"] or house["letters"]).lower()
    verb = LETTERS.get(typed) or SYNONYMS.get(typed.removesuffix("s"), typed.removesuffix("s"))
    setting, rest = _setting(house["condition"], house["actor"] or house["late_actor"] or ""), house["rest"]
    if verb == "believe":
        return Expanded(setting, rest[4:].lstrip(", ") if rest.lower().startswith(("that ", "that,")) else rest)
    if verb == "would":
        rest = rest.removeprefix("would ")  # "THW would ..."
        return Expanded(setting, f"We should {rest[0].lower() + rest[1:] if rest.split()[0].istitle() else rest}")
    if verb == "prefer" and words(rest)[:2] == ["a", "world"] and not _names_the_alternative(rest):
        return Expanded(setting, f"We should prefer {rest}", f"We should prefer the world as it is to {rest}")
    denial = f"We should {OPPOSITE_VERBS[verb]} {rest}" if verb in OPPOSITE_VERBS else ""
    return Expanded(setting, f"We should {verb} {rest}", denial)


def _names_the_alternative(preference: str) -> bool:
    said = words(preference)
    return said.count("world") > 1 or not COMPARING.isdisjoint(said)


def _setting(condition: str, actor: str) -> str:
    condition, actor = RESOLVED.sub("", condition).strip(' ,:"'), actor.strip(" ,")
    if condition.endswith((".", "!", "?", ".)")):
        setting = f"{condition} {capitalised(actor)}," if actor else condition
    else:
        setting = ", ".join(filter(None, (condition, actor[:1].lower() + actor[1:]))) + ","
    return "" if setting == "," else capitalised(setting)
