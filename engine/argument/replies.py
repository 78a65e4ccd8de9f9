"""A reply, read with the message that it answers."""

from engine.argument.own_claim import own_motion
from engine.argument.parts import is_short
from engine.argument.side import side_of
from engine.models.registry import Models
from engine.text.markup import plain
from engine.text.words import content_words, words
from engine.values import Motion, Pool, Side, other_side

POINTING = frozenset({"it", "it's", "its", "that", "that's", "thats", "this", "they", "they're", "them", "those"})
OPENING = 4  # words
FEWEST_CONTENT_WORDS = 3


def points_back(text: str) -> bool:
    """Whether the text leaves its subject to what came before, as "no, that costs too much" does. Uses no model."""
    said = plain(text)
    is_pointing = not POINTING.isdisjoint(words(said)[:OPENING])
    return is_short(text) and (is_pointing or len(content_words(said)) < FEWEST_CONTENT_WORDS)


def side_of_reply(models: Models, reply: str, earlier: str, motion: Motion, pool: Pool | None) -> Side | None:
    """The earlier message's side if the reply agrees with it, and the other if not. None if either is in doubt."""
    theirs = side_of(models, earlier, motion, pool, may_ask=False)
    claim = motion if motion.claimed else own_motion(models, earlier, may_write=False)
    if not (theirs.sure and claim.claimed):
        return None
    agreement = side_of(models, reply, Motion(claim.text), None, may_ask=False)
    if not agreement.sure:
        return None
    return theirs.side if agreement.side == "pro" else other_side(theirs.side)
