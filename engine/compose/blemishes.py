"""How far a unit, once tidied, still falls short of something a debater would say aloud."""

import re
from functools import lru_cache

from engine.compose.phrasing import points_outside, wording
from engine.motions.subject_words import stems, subject_of
from engine.text.dictionary import is_word
from engine.values import Topic, Unit

# Each fault costs about as much as its number says; 3 is enough to keep a unit out of a case from a large pool.
FAULTS = [
    (re.compile(pattern), cost)
    for pattern, cost in (
        (r"\b(?:stupid|idiot|dumb|moron|crap|suck|garbage|gonna|thru|til\b|stuff|lazy|weird|crazy)", 3.0),
        (r"\b(?:i|my|me)\b", 2.0),
        (r"\betc\b|\be\.?g\b|\bi\.e\b|[/(\"]|\.\.\.|\d| - ", 1.5),
        (r"[.!?;] ", 1.2),
        (r"\?", 1.0),
        (r"^(?:because|to|so|or|not only|as|for|like|that|just)\b", 1.5),
        (r"^(?!(?:if|when|while|as|by|with|without|since|although|in)\b)[^,]+, (?:it|they|this|we|there|you)\b", 2.5),
        (r"\b(?!(?:that|because|as|if|and|when|but|so|since|where|what|which|how|why|think|while|or|until|whether)\b)"
         r"[a-z]+ (?:it is|it's|this is|there is|we should)\b", 2.0),
        (r"\b(\w+) \1\b|\ba (?:[aeio]|(?:\w+er )?(?:women|children) )|\ban [^aeiouh]", 2.5),
        (r"\b(?:to (?:much|many)|loose|(?:there|it's) own|(?:more|less|better|rather) then|\w+ould of)\b", 2.5),
        (r"\b(?:(?:can|will|could|would|may|to) effect|effect(?:ed|ing)|peoples|less (?:people|\w+[^s]s))\b", 2.5),
        (r"\b(?:(?:people|they|children) (?:is|has|needs|does)|a lot|lots|ones|persons|childs|has lead)\b", 2.5),
    )
]  # fmt: skip
SHORTEST, LONGEST = 11, 28


@lru_cache(maxsize=4096)
def blemishes(unit: Unit, topic: Topic) -> float:
    """0 for a clean sentence that stands alone."""
    if unit.is_by_model:
        return 0.0
    subject, worded = subject_of(topic), wording(unit, topic)
    text = worded.clause.lower()
    words = re.findall(r"[a-z]+(?:['’][a-z]+)?", text)
    misspelt = [word for word in words if len(word) > 2 and word.isalpha() and not is_word(word)]
    return (
        sum(cost for pattern, cost in FAULTS if pattern.search(text))
        + 3.0 * sum(word not in topic.motion.lower() for word in misspelt)
        + 3.0 * points_outside(text, subject)
        + 1.5 * worded.guessed
        + 3.0 * bool(unit.role == "point" and subject.verdict.search(text))
        + 1.0 * (not stems(text) & subject.stems)
        + 0.4 * max(0, SHORTEST - len(words)) * (unit.role == "point")
        + 0.2 * max(0, len(words) - LONGEST)
    )
