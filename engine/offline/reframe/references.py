"""Keeping nouns and pronouns straight once a reason has been replaced."""

import re

from engine.offline.reframe import connectives
from engine.offline.reframe.layout import AUXILIARIES, Chunk, Layout
from engine.offline.reframe.voice import Voice, article_before, is_plural
from engine.text.markup import blanked
from engine.text.words import STOP_WORDS, content_words, is_negation, words

# Each pronoun, whether it is plural, and the verb that it hides.
PRONOUNS = {
    "it": (False, ""),
    "its": (False, " is"),
    "them": (True, ""),
    "they": (True, ""),
    "theyre": (True, " are"),
}
INFLECTIONS = ("s", "ing")
SPELLINGS = ("it", "it's", "them", "they", "they're")


def mend(layout: Layout, voice: Voice) -> None:
    """A pronoun whose noun was cut gets the noun back, and a noun said twice in a row becomes a pronoun."""
    earlier: list[Chunk] = []
    for sentence in layout.sentences:
        for before, chunk in zip([None, *sentence.chunks], sentence.chunks, strict=False):
            if chunk.new and before and before.kind == "claim":
                _use_a_pronoun(chunk, before, voice)
            elif not chunk.new and _has_lost_its_noun(chunk, earlier, voice):
                _restore_the_noun(chunk, earlier, voice)
            earlier.append(chunk)


def _has_lost_its_noun(chunk: Chunk, earlier: list[Chunk], voice: Voice) -> bool:
    if voice.mention(chunk.text) or any(voice.mention(other.text) for other in earlier if not other.new):
        return False
    was_first = not blanked(voice.text)[: chunk.start].strip()
    return not was_first and all(other.new or other.kind == "concession" for other in earlier)


def _restore_the_noun(chunk: Chunk, earlier: list[Chunk], voice: Voice) -> None:
    pronoun = connectives.find(SPELLINGS, blanked(chunk.text))
    if not pronoun or (chunk.kind != "claim" and pronoun.start() > 0):
        return
    plural, verb = PRONOUNS["".join(filter(str.isalpha, pronoun[0].lower()))]
    following = words(chunk.text[pronoun.end() :])
    if not plural and (verb or following[:1] == ["is"]) and {"to", "that"} & set(following[:4]):
        return  # "it is wrong to ..." refers to nothing
    if earlier and (name := voice.mention(earlier[-1].text)) and not name.start() and is_plural(name[0]) == plural:
        return
    sources = (blanked(voice.text)[: chunk.start], voice.topic.motion if voice.topic else "")
    for found in filter(None, map(voice.mention, sources)):
        if is_plural(found[0]) == plural and (voice.topic or _is_whole_subject(found)):
            noun = voice.clause(f"{article_before(found)} {found[0]}")
            chunk.text = chunk.text[: pronoun.start()] + noun + verb + chunk.text[pronoun.end() :]
            return


def _is_whole_subject(name: re.Match[str]) -> bool:
    """Whether a verb follows the name. In "marijuana arrests tear families apart", none does."""
    after, then, *_ = [*words(name.string[name.end() :]), "", ""]
    if after in AUXILIARIES or is_plural(name[0]):
        return after in AUXILIARIES or (after not in STOP_WORDS and not after.endswith("s"))
    may_be_verb = then in AUXILIARIES or not (then in STOP_WORDS or is_negation(then) or then.endswith(INFLECTIONS))
    return after.endswith("s") and not may_be_verb


def _use_a_pronoun(chunk: Chunk, claim: Chunk, voice: Voice) -> None:
    theirs, ours = voice.mention(claim.text), voice.mention(chunk.text)
    if not theirs or not ours or ours.start() or is_plural(theirs[0]) != is_plural(ours[0]):
        return
    # "Keep weed illegal" does not name legal weed, so an opponent's claim must have the name's first word.
    is_named = voice.favours_subject or set(content_words(ours[0])[:1]) <= set(words(claim.text))
    if is_named and _is_whole_subject(ours):
        chunk.text = ("they" if is_plural(ours[0]) else "it") + chunk.text[ours.end() :]
