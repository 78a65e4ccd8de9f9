"""Whether a wording proposes what a motion does, or something else for the same subject."""

from functools import cache

from engine import library
from engine.models.registry import Models
from engine.motions import names, vectors
from engine.text.capitals import capitalised
from engine.text.words import content_words, stem, stems, words
from engine.values import Topic

SYNONYM = 0.7  # the cosine of two words
# The chances of entailment. The classifier is readier to say that a wording implies a motion than the reverse.
IMPLIES, IMPLIED = 0.965, 0.85
STANCES = stems("support oppose")  # what `positions` writes for a motion that only takes a side


def is_another(models: Models, claim: str, topic: Topic, wording: str) -> bool:
    """Whether it is as "tax marijuana" is to "legalise marijuana": neither proposal entails the other.

    The subject is left out of both, since the classifier takes any two sentences that share one to agree.
    """
    said, own = stems(claim), names.own(topic)
    new = [word for word in content_words(claim) if stem(word) not in own]
    sides = stems(topic.motion) ^ stems(topic.opposite)
    if not new or not (names.has_subject(topic, said) or _makes_it_act(claim, topic)):
        return False
    if said & (plain_verbs() | sides - names.subject(topic)):
        return False
    unsaid = [word for word in content_words(f"{topic.motion} {topic.opposite}") if stem(word) not in said]
    if (models.encoder.embed(new) @ vectors.vectors_of(models, unsaid).T).max(initial=0) >= SYNONYM:
        return False
    ours, theirs = (_without(text, said & own) for text in (claim, wording))
    implies, implied = models.classifiers.relations([(ours, theirs), (theirs, ours)])[:, 1]
    return bool(implies < IMPLIES and implied < IMPLIED)


@cache
def plain_verbs() -> frozenset[str]:
    """The stems of verbs such as "ban" and "keep", which are for or against a thing and say no more."""
    openings = (words(wording)[:3] for topic in library.topics().values() for wording in vectors.wordings(topic))
    return STANCES | {stem(verb) for *lead, verb in openings if lead == ["we", "should"]} & names.turning_stems()


def _makes_it_act(claim: str, topic: Topic) -> bool:
    """Whether what the motion would act on is to act itself, as in "AI should make laws"."""
    actor, _, deed = claim.partition(" should ")
    actors = stems(" ".join(wording.partition(" should ")[0] for wording in vectors.wordings(topic)))
    return bool(stems(actor) & stems(f"{topic.id} {topic.motion}") - actors) and "be" not in words(deed)


def _without(text: str, subject: frozenset[str]) -> str:
    """With "it" for the subject, which is looked for after any "should" first."""
    said = text.split()
    places = [at for at, word in enumerate(said) if stems(word) & subject]
    if places := [at for at in places if "should" in said[:at]] or places:
        before = said[: places[0]]
        has_article = bool(before) and before[-1].lower() in ("the", "a", "an")
        said = [*before[: len(before) - has_article], "it", *said[places[-1] + 1 :]]
    return f"{capitalised(' '.join(said))}."
