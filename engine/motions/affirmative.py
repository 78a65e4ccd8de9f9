"""A position without its double negative. A small language model reads "should not ban" as "should ban"."""

from engine.text.phrases import Phrases

FORBIDDING = ("ban", "forbid", "prohibit", "outlaw", "criminalise", "criminalize")
ENDING = ("abolish", "abandon", "disband", "dismantle", "dissolve", "eliminate", "remove", "repeal", "scrap")
AFFIRMATIVES = {
    **{f"should not {verb}": "should allow" for verb in FORBIDDING},
    **{f"should not {verb}": "should keep" for verb in ENDING},
    **{f"should not be {done}": "should be allowed" for done in ("banned", "forbidden", "prohibited", "outlawed")},
    **{f"should not be {done}": "should be kept" for done in ("abolished", "removed", "repealed", "scrapped")},
}
DOUBLE_NEGATIVES = Phrases(AFFIRMATIVES)
# What follows these belongs to the verb that would go: "ban them from voting", "scrap it and build another".
TIED_TO_THE_VERB = Phrases("from, and, or, until, unless, except, in favour, in favor, instead, rather")


def affirmative(position: str) -> str:
    """ "We should not ban zoos" is "We should allow zoos". Any other position stays as it is."""
    found = DOUBLE_NEGATIVES.find(position)
    if not found or TIED_TO_THE_VERB.within(position[found[1] :]):
        return position
    return DOUBLE_NEGATIVES.replaced(position, AFFIRMATIVES)
