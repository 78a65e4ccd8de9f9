"""Two wordings, word by word. A neighbour adds a telling word to a motion, lacks one, or puts another in its place."""

import math
from collections import Counter
from functools import cache, lru_cache

import numpy as np

from engine import library
from engine.models.registry import Models
from engine.motions import subjects, vectors
from engine.motions.fitted import Evidence
from engine.text.dictionary import is_name
from engine.text.words import content_words, stem, stems
from engine.values import Topic, Vectors

TURNS = 4  # in how many of the library's topics a word has to tell the motion from its opposite
UNLIKE, ALIKE = 0.3, 0.75  # cosines of two words
FAMILIAR = 6  # uses in a topic's arguments


def in_order(claim: str, wording: str) -> float:
    """From -1 to 1, how far their shared words come in one order. The classifiers read "A over B" as "B over A"."""
    theirs = [stem(word) for word in content_words(wording)]
    places = [theirs.index(word) for word in dict.fromkeys(map(stem, content_words(claim))) if word in theirs]
    turns = [np.sign(later - place) for at, place in enumerate(places) for later in places[at + 1 :]]
    return float(np.mean(turns)) if turns else 0.0


def unmatched(models: Models, claim: str, topic: Topic, wording: str) -> Evidence:
    """A word that only one of them has is made up for by a like word that only the other has."""
    said, own = stems(claim), stems(f"{topic.id} {topic.motion} {topic.opposite}")
    new = [word for word in content_words(claim) if stem(word) not in own]
    left = [word for word in content_words(wording) if stem(word) not in said]
    new_vectors, left_vectors = models.encoder.embed(new), vectors.vectors_of(models, left)
    turning = vectors.vectors_of(models, _turning_words())
    added = _unlike(new_vectors, left_vectors)
    things = added * _unlike(new_vectors, turning)
    strange = things * [1 - min(1, _uses(topic.id)[stem(word)] / FAMILIAR) for word in new]
    lacking = _unlike(left_vectors, new_vectors) * [word not in _turning_words() for word in left]
    shared = stems(topic.motion) & stems(topic.opposite)
    return {
        "most added": float(added.max(initial=0)),
        "most of a thing added": float(things.max(initial=0)),
        "most strange": float(strange.max(initial=0)),
        "all strange": math.log1p(strange.sum()),
        "most lacking": float(lacking.max(initial=0)),
        "all lacking": math.log1p(lacking.sum()),
        "subject lacking": float((lacking * [stem(word) in shared for word in left]).max(initial=0)),
        "only adds": float(things.max(initial=0)) * (not left),
        "only lacks": float(lacking.max(initial=0)) * (not new),
        "named": subjects.naming(topic, said),
        "length": math.log1p(len(said)),
        "length of the wording": math.log1p(len(stems(wording))),
        "new name": float(any(map(is_name, new))),
        "other number": float(any(map(str.isdigit, new)) and any(map(str.isdigit, own))),
    }


def _unlike(these: Vectors, those: Vectors) -> Vectors:
    """For each of these words, from 0 if one of those means the same to 1 if none comes near."""
    scaled: Vectors = np.clip((ALIKE - (these @ those.T).max(axis=1, initial=0)) / (ALIKE - UNLIKE), 0, 1)
    return scaled


@cache
def _turning_words() -> list[str]:
    """Words such as "ban" and "keep", which give a motion its direction and say nothing of its subject."""
    pairs = (map(content_words, vectors.wordings(topic)) for topic in library.topics().values())
    counts = Counter(word for pro, con in pairs for word in set(pro) ^ set(con))
    return sorted(word for word, count in counts.items() if count >= TURNS)


@lru_cache(maxsize=32)
def _uses(topic_id: str) -> Counter[str]:
    return Counter(stem(word) for unit in library.units(topic_id) for word in content_words(unit.text))
