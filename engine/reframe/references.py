"""Keeping nouns and pronouns straight once a reason has been replaced."""

import re

from engine.reframe.layout import Chunk, Layout
from engine.reframe.voice import ARTICLE, Voice, is_plural, lowered
from engine.text.asides import blanked

PRONOUN = re.compile(r"\b(it|them|they)\b(?!['’])|\b(it['’]?s|they['’]?re)\b", re.I)
# "It is wrong to ..." and "that ain't it" refer to nothing.
EMPTY_IT = re.compile(
    r"\bit(?:['’]?s| is| was| would be)(?: \w+){1,3} (?:to|that)\b"
    r"|\bit['’]?s time|ain['’]?t it|where it is",
    re.I,
)
AUXILIARY = r"can|could|would|will|may|is|are|has|have|does|do|still|already|often|only|rarely|never"
# What follows the subject is its verb, unless the two make a noun, as in "marijuana arrests tear families apart".
COMPOUND = r"\w+(?:ers|ors|ists|ents)|arrests|shops|bans|laws|sales|clinics|plants|jobs|rises|promises|taxes|rates"
RAISING = re.compile(r"\b(?:rais|increas|hike|higher|bump|go up)", re.I)


def mend(layout: Layout, voice: Voice) -> None:
    """A pronoun whose noun was cut gets the noun back, and a noun said twice in a row becomes a pronoun."""
    earlier: list[Chunk] = []
    for sentence in layout.sentences:
        for before, chunk in zip([None, *sentence.chunks], sentence.chunks, strict=False):
            if chunk.new and before and before.kind == "claim":
                _shorten(chunk, before, voice)
            elif not chunk.new and _has_lost_its_noun(chunk, earlier, voice):
                _name(chunk, earlier, voice)
            earlier.append(chunk)


def _has_lost_its_noun(chunk: Chunk, earlier: list[Chunk], voice: Voice) -> bool:
    if voice.mention(chunk.text) or any(voice.mention(other.text) for other in earlier if not other.new):
        return False
    was_first = not blanked(voice.outline.text)[: chunk.start].strip()
    return not was_first and all(other.new or other.kind == "concession" for other in earlier)


def _name(chunk: Chunk, earlier: list[Chunk], voice: Voice) -> None:
    pronoun = PRONOUN.search(blanked(chunk.text))
    if not pronoun or EMPTY_IT.search(chunk.text) or (chunk.kind != "claim" and pronoun.start() > 0):
        return
    plural = pronoun[0].lower().startswith("the")
    if earlier and (opening := _subject_of(earlier[-1], voice)) and is_plural(opening[0]) == plural:
        return
    sources = (blanked(voice.outline.text)[: chunk.start], voice.topic.motion if voice.topic else "")
    for found in filter(None, map(voice.mention, sources)):
        if is_plural(found[0]) == plural and not re.match(r" \w+ers\b", found.string[found.end() :]):  # "sex workers"
            article = ARTICLE.search(found.string[: found.start()])
            name = f"{article[1].lower()} {found[0]}" if article else lowered(found[0])
            verb = (" are" if plural else " is") if pronoun[2] else ""
            chunk.text = chunk.text[: pronoun.start()] + name + verb + chunk.text[pronoun.end() :]
            return


def _subject_of(chunk: Chunk, voice: Voice) -> re.Match[str] | None:
    """The topic's name, if it is the whole subject of the chunk."""
    name = voice.mention(chunk.text)
    if not name or name.start():
        return None
    verb = r"[a-z]+(?<!s)" if is_plural(name[0]) else rf"(?!(?:{COMPOUND})\b)[a-z]+[^s\W]s"
    return name if re.match(rf" (?:{AUXILIARY}|{verb}) ", chunk.text[name.end() :]) else None


def _shorten(chunk: Chunk, claim: Chunk, voice: Voice) -> None:
    if re.match(r"a ban\b", claim.text, re.I):
        chunk.text = re.sub(r"^a ban\b", "it", chunk.text)
    theirs, ours = voice.mention(claim.text), _subject_of(chunk, voice)
    if not theirs or not ours or is_plural(theirs[0]) != is_plural(ours[0]):
        return
    # "Leave the minimum wage alone" does not name a higher one, nor "keep weed illegal" the legal kind.
    key = re.sub(r"^(?:an?|the) ", "", ours[0].lower()).split()[0]
    if key in re.findall(r"\w+", claim.text.lower()) or (key == "higher" and RAISING.search(claim.text)):
        chunk.text = ("they" if is_plural(ours[0]) else "it") + chunk.text[ours.end() :]
