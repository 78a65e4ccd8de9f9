"""Cutting chunks out of a layout and putting new reasons in, with the joints mended."""

import random

from engine.offline.reframe import connectives
from engine.offline.reframe.connectives import ALSO, BECAUSE_OF, BUT, LINKS, PRONOUNS, THEREFORE
from engine.offline.reframe.layout import Chunk, Layout, Sentence
from engine.text.markup import blanked

FURTHER = ("On top of that, ", "What's more, ", "Besides, ")
FURTHER_IN_CHAT = ("plus ", "also ", "on top of that, ")
LONG_SENTENCE = 22
CONCEDING = ("even", "although", "though", "despite", "while", "whatever")


def splice(layout: Layout, cut: list[Chunk], reasons: list[str], rng: random.Random, whole: bool = False) -> None:
    """Replace `cut` with `reasons`. A `whole` unit is too long to share a sentence with the member's words."""
    waiting = [Chunk("", reason, "reason", new=True) for reason in reasons]
    place = next((chunk for chunk in cut if _takes_a_clause(layout, chunk, cut, whole)), None) if waiting else None
    if place and connectives.opens((*PRONOUNS, "this"), reasons[0]) and _claim_comes_later(layout, place):
        place = None
    for chunk in cut:
        if chunk is not place and chunk in layout.chunks:
            _cut(layout, chunk)
    if place:
        _replace(layout, place, waiting.pop(0), more=len(reasons) > 1)
    for reason in waiting:
        _add(layout, reason, rng, whole)
    _drop_unanswered_concessions(layout)
    if cut:
        _drop_also_from_the_first_reason(layout)


def _after(sentence: Sentence, chunk: Chunk) -> list[Chunk]:
    return sentence.chunks[sentence.chunks.index(chunk) + 1 :]


def _claim_comes_later(layout: Layout, chunk: Chunk) -> bool:
    kinds = [other.kind for other in layout.chunks]
    return "claim" in kinds and kinds.index("claim") > layout.chunks.index(chunk)


def _takes_a_clause(layout: Layout, chunk: Chunk, cut: list[Chunk], whole: bool) -> bool:
    sentence = layout.sentence_of(chunk)
    kept_after = [other for other in _after(sentence, chunk) if other not in cut]
    if chunk.kind == "concession" or chunk.dependent or chunk.phrase or (kept_after and kept_after[0].dependent):
        return False
    if connectives.find(BECAUSE_OF, chunk.joint):
        return False
    return not whole or all(other in cut for other in sentence.chunks)


def _replace(layout: Layout, old: Chunk, new: Chunk, more: bool) -> None:
    """With `more` reasons to come, a bare comma after the claim would read as a list."""
    sentence = layout.sentence_of(old)
    index = sentence.chunks.index(old)
    asked = sentence.is_question and index == 0
    new.joint = old.joint
    sentence.chunks[index] = new
    if layout.chunks[0] is new:
        new.joint = connectives.without((*ALSO, *BUT), new.joint)
    if index and not new.joint.strip(" ,"):
        new.joint = (
            " because " if sentence.chunks[index - 1].kind == "claim" and (more or not new.joint.strip()) else ", "
        )
    elif index and sentence.chunks[index - 1].kind == "claim" and not blanked(new.joint).strip():
        new.joint += "because "  # an emoji or a link was all that joined them
    for following in _after(sentence, new)[:1]:
        if following.joint.strip(" ,") in (("", "and") if following.kind == "claim" and index == 0 else ("",)):
            concludes = index == 0 and following.kind == "claim" and not connectives.opens(THEREFORE, following.text)
            following.joint = ", so " if concludes else ", "
    if asked and sentence.chunks[-1] is new:
        sentence.ending = _as_statement(sentence.ending)


def _cut(layout: Layout, chunk: Chunk) -> None:
    sentence = layout.sentence_of(chunk)
    index = sentence.chunks.index(chunk)
    before, after = sentence.chunks[:index], sentence.chunks[index + 1 :]
    if after and after[0].dependent and not chunk.dependent:
        if chunk.subject or after[0].kind == "claim":
            after[0].subject = chunk.subject or "it"
            after[0].text, after[0].dependent = f"{after[0].subject} {after[0].text}", False
        else:  # nothing is left for it to lean on
            _cut(layout, after.pop(0))
    sentence.chunks.remove(chunk)
    if not sentence.chunks:
        _drop(layout, sentence)
    elif not after:
        if len(before) > 1 and all(other.kind == "reason" for other in before[-2:]) and before[-1].joint == ", ":
            before[-1].joint = " and " if "and" in chunk.joint else ", "
    elif chunk.kind == "concession" and not before:
        after[0].joint = connectives.without(BUT, after[0].joint).lstrip(" ,;")
    elif (after[0].kind == "reason" and (not before or before[-1].kind != "reason")) or (
        before and before[-1].kind == "concession"
    ):
        after[0].joint = chunk.joint
    elif not before:
        after[0].joint = connectives.without(LINKS, chunk.joint)


def _drop(layout: Layout, sentence: Sentence) -> None:
    index = layout.sentences.index(sentence)
    del layout.sentences[index]
    earlier = [chunk for kept in layout.sentences[:index] for chunk in kept.chunks]
    if index < len(layout.sentences) and not (earlier and earlier[-1].kind == "reason"):
        opener = layout.sentences[index].chunks[0]
        opener.joint = connectives.without(LINKS, opener.joint)
        if not earlier:
            opener.joint = connectives.without(BUT, opener.joint)


def _add(layout: Layout, reason: Chunk, rng: random.Random, whole: bool) -> None:
    reasons = [chunk for chunk in layout.chunks if chunk.kind == "reason"]
    claims = [chunk for chunk in layout.chunks if chunk.kind == "claim"]
    if not layout.sentences:
        layout.sentences.append(Sentence([reason], ".", True))
        return
    anchor = reasons[-1] if reasons else max(claims, key=lambda claim: len(claim.text), default=layout.chunks[-1])
    sentence = layout.sentence_of(anchor)
    has_room = not whole and not sentence.is_question and sentence.chunks[-1] is anchor
    length = sum(len(chunk.text.split()) for chunk in sentence.chunks)
    alone = sum(chunk.kind == "reason" for chunk in sentence.chunks) == 1
    if has_room and anchor.kind == "claim":
        reason.joint = " because "
        anchor.text = connectives.without(("for that reason", "for this reason"), anchor.text).strip()
    elif has_room and anchor.kind == "reason" and alone and length < LONG_SENTENCE and " and " not in anchor.text:
        reason.joint = ", and "
    else:
        reason.joint = rng.choice(FURTHER if sentence.capital else FURTHER_IN_CHAT) if reasons else ""
        index = layout.sentences.index(sentence) + 1
        stop = "." if sentence.capital or index < len(layout.sentences) else ""
        layout.sentences.insert(index, Sentence([reason], stop, sentence.capital))
        return
    sentence.chunks.append(reason)


def _drop_unanswered_concessions(layout: Layout) -> None:
    """ "Sure, it is clean" with its "but" cut away would argue for the other side."""
    while layout.chunks and layout.chunks[-1].kind == "concession" and len(layout.chunks) > 1:
        last = layout.chunks[-1]
        if len(layout.sentence_of(last).chunks) > 1 and last.joint.strip(" ,"):
            return
        if connectives.opens(CONCEDING, last.text):
            return
        _cut(layout, last)


def _drop_also_from_the_first_reason(layout: Layout) -> None:
    first = next((chunk for chunk in layout.chunks if chunk.kind == "reason"), None)
    if first and not first.new:
        first.text = first.text.replace(" also ", " ", 1)
        if too := connectives.closing(("too", "as well"), first.text):
            first.text = first.text[: too.start()].rstrip(" ,")


def _as_statement(ending: str) -> str:
    words = blanked(ending)
    marks = [at for at, mark in enumerate(words) if mark in "?!"]
    return ending[: marks[0]] + "." + ending[marks[-1] + 1 :] if marks else ending
