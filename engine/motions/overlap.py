"""Two wordings, word by word. A neighbour adds a telling word to a motion, lacks one, or puts another in its place."""

import math
from collections import Counter
from functools import lru_cache

import numpy as np

from engine import library
from engine.models.registry import Models
from engine.motions import names, proposals, vectors
from engine.motions.fitted import Evidence
from engine.text.dictionary import is_name
from engine.text.words import content_words, stem, stems, words
from engine.values import Topic, Vectors

UNLIKE, ALIKE = 0.3, 0.75  # cosines of two words
FAMILIAR = 6  # uses in a topic's arguments


def in_order(claim: str, wording: str) -> float:
    """From -1 to 1, how far their shared words come in one order. The classifiers read "A over B" as "B over A"."""
    theirs = [stem(word) for word in content_words(wording)]
    places = [theirs.index(word) for word in dict.fromkeys(map(stem, content_words(claim))) if word in theirs]
    turns = [np.sign(later - place) for at, place in enumerate(places) for later in places[at + 1 :]]
    return float(np.mean(turns)) if turns else 0.0


def is_broader(claim: str, topic: Topic) -> bool:
    """Whether it only leaves out a telling word of the subject, as "ban video games" does "violent"."""
    said = stems(claim)
    has_nothing_new = said - names.turning_stems() <= stems(f"{topic.motion} {topic.opposite}")
    lacks = any(word.isalpha() and names.is_telling(word) for word in names.subject(topic) - said)
    return has_nothing_new and lacks and not names.has_subject(topic, said)


def is_narrower(claim: str, topic: Topic) -> bool:
    """Whether it is a whole wording and then goes on, as "ban boxing for women" does."""
    said = [stem(word) for word in content_words(claim)]
    own = names.own(topic) | names.turning_stems()
    for wording in map(stems, vectors.wordings(topic)):
        if wording and wording <= set(said) and set(said[max(map(said.index, wording)) :]) - own:
            return True
    return False


def qualifies(claim: str, topic: Topic) -> bool:
    """Whether a new word stands right beside the subject, as in "ban online gambling"."""
    said = ["", "", *words(claim), ""]
    beside = [
        word
        for name in names.names(topic)
        for at in range(2, len(said) - len(name))
        if stems(" ".join(said[at : at + len(name)])) == name
        for word in (said[at + len(name)], "" if said[at - 2] == "should" else said[at - 1])  # that is its verb
    ]
    return bool(stems(" ".join(beside)) - names.own(topic) - proposals.plain_verbs())


def ends_on_a_limit(claim: str, topic: Topic) -> bool:
    """Whether its last phrase is one new word, as in "legalise weed for children"."""
    *_, link, last = ["", *words(claim)]
    return not stems(link) and bool(stems(last) - names.own(topic) - proposals.plain_verbs())


def unmatched(models: Models, claim: str, topic: Topic, wording: str) -> Evidence:
    """A word that only one of them has is made up for by a like word that only the other has."""
    said, own = stems(claim), names.own(topic)
    new = [word for word in content_words(claim) if stem(word) not in own]
    left = [word for word in content_words(wording) if stem(word) not in said]
    new_vectors, left_vectors = models.encoder.embed(new), vectors.vectors_of(models, left)
    turning = vectors.vectors_of(models, names.turning_words())
    added = _unlike(new_vectors, left_vectors)
    things = added * _unlike(new_vectors, turning)
    strange = things * [1 - min(1, _uses(topic.id)[stem(word)] / FAMILIAR) for word in new]
    unsaid = _unlike(left_vectors, new_vectors)
    lacking = unsaid * [word not in names.turning_words() for word in left]
    subject, has_subject = names.subject(topic), names.has_subject(topic, said)
    subject_lacking = float((lacking * [stem(word) in subject for word in left]).max(initial=0))
    return {
        "most added": float(added.max(initial=0)),
        "all strange": math.log1p(strange.sum()),
        "all lacking": math.log1p(lacking.sum()),
        "subject lacking": subject_lacking,
        "adds to the subject": float(strange.max(initial=0)) * has_subject,
        "only the subject": float(has_subject and not things.any()),
        "named": names.naming(topic, said),
        "length": math.log1p(len(said)),
        "length of the wording": math.log1p(len(stems(wording))),
        "new name": float(any(map(is_name, new))),
        "other number": float(any(map(str.isdigit, new)) and any(map(str.isdigit, own))),
    }


def _unlike(these: Vectors, those: Vectors) -> Vectors:
    """For each of these words, from 0 if one of those means the same to 1 if none comes near."""
    scaled: Vectors = np.clip((ALIKE - (these @ those.T).max(axis=1, initial=0)) / (ALIKE - UNLIKE), 0, 1)
    return scaled


@lru_cache(maxsize=32)
def _uses(topic_id: str) -> Counter[str]:
    return Counter(stem(word) for unit in library.units(topic_id) for word in content_words(unit.text))
