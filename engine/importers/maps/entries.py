"""A map's claims as entries for the pool. Needs no model."""

from engine.importers import cleaning
from engine.importers.addresses import as_link
from engine.importers.entries import MAX_CHARACTERS, MAX_QUOTE, Entry, Unusable, leading_sentences
from engine.importers.maps.tree import Claim
from engine.importers.selection import TOO_LONG
from engine.importers.spoken import opening_of, stands_alone
from engine.text.words import words
from engine.values import Side, other_side

ENOUGH_WORDS = 14
KEPT_WHOLE = 45  # words: a claim often makes its point in its last sentence
POINTING_REACH = 4  # words
# The deeper a claim lies, the more it is about the claim above it and the less about the motion.
QUALITY_BY_DEPTH = (1.0, 0.85, 0.7, 0.6, 0.5)


def from_claim(claim: Claim, topic: str, thesis_side: Side, source: str) -> Entry:
    said = claim.text[:MAX_QUOTE]
    enough = KEPT_WHOLE if len(words(said)) <= KEPT_WHOLE else ENOUGH_WORDS
    text = leading_sentences(opening_of(said, enough), MAX_CHARACTERS)
    if not text:
        raise Unusable(TOO_LONG if claim.text else cleaning.FRAGMENT)
    if not stands_alone(text, POINTING_REACH):
        raise Unusable(cleaning.DEPENDENT)
    return Entry(
        topic,
        thesis_side if claim.side == "pro" else other_side(thesis_side),
        text,
        source=source,
        link=as_link(claim.link),
        quality=QUALITY_BY_DEPTH[min(claim.depth, len(QUALITY_BY_DEPTH)) - 1],
        key=claim.id,
        answers=claim.answers,
        line=claim.line,
        quote=leading_sentences(claim.quote, MAX_QUOTE) or claim.quote[:MAX_QUOTE],
        citation=claim.citation[:MAX_CHARACTERS],
    )
