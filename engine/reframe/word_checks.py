"""The checks that need no model. Each says whether new words are acceptable beside the member's."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from engine.text.markup import asides, plain
from engine.text.words import content_words, stem, stems, words

MARKUP = frozenset("<>[]{}|*_`#@\\\ufffd")
NEEDS_MORE = frozenset(("a", "an", "the", "and", "or", "but", "than", "their", "its", "our", "which"))
# Cutting a clause may turn a pronoun into its noun, or leave these with nothing to refer to.
REPLACEABLE = frozenset(("it", "its", "it's", "them", "they", "they're", "theyre", "for", "that", "this", "reason"))
FEWEST_WORDS = 4


def is_clean(new: str) -> bool:
    """Enough words, with no markup, no stutter and no loose end."""
    said, content = words(new), [stem(word) for word in content_words(new)]
    pairs = list(pairwise(content))
    stutters = any(first == second for first, second in pairwise(said))
    repeats = len(set(pairs)) < len(pairs) or max(Counter(content).values(), default=0) > 2
    has_markup = MARKUP.intersection(new) or asides(new)
    return len(said) >= FEWEST_WORDS and not (said[-1] in NEEDS_MORE or has_markup or stutters or repeats)


def says_something_new(new: str, said: str) -> bool:
    fresh = stems(new) - stems(said)
    return len(fresh) >= 2 and len(fresh) >= len(stems(new)) / 3


def keeps_markup_whole(original: str, draft: str) -> bool:
    """Every mention, link and emoji is still there, and no pair of marks has lost a half."""

    def halves(text: str) -> list[int]:
        said = plain(text)
        odd = [said.count(mark) % 2 for mark in ("**", "*", "||", "~~", '"')]
        return [*odd, said.count("(") - said.count(")"), said.count("“") - said.count("”")]

    whole = all(now in (0, before) for now, before in zip(halves(draft), halves(original), strict=True))
    return whole and all(aside in draft for aside in asides(original))


def keeps(passages: Sequence[str], draft: str) -> bool:
    """Each passage's words are in the draft, in order."""
    drafted = words(plain(draft))
    for passage in passages:
        remaining = iter(drafted)
        if not all(word in remaining for word in words(plain(passage)) if word not in REPLACEABLE):
            return False
    return True
