"""Which motion a name stands for."""

import difflib
import tomllib
from collections.abc import Sequence
from functools import cache

from engine import library
from engine.errors import Refusal
from engine.guards import abuse, language
from engine.models.registry import Models
from engine.motions import sameness, vectors
from engine.motions.affirmative import affirmative
from engine.motions.openings import expanded
from engine.motions.positions import denial, statement
from engine.names import quoted, slug
from engine.text.dictionary import is_word
from engine.text.words import with_ize, words
from engine.values import Motion, Topic

OTHER_NAMES = library.ASSETS / "other-names.toml"
NEAREST = 3
MISSPELT = 0.85  # "maximum-wage" has 0.83 of "minimum-wage", and is a motion of its own
NEIGHBOUR = 0.68  # the cosine from which a topic is worth offering


def resolve(models: Models, topics: Sequence[Topic], name: str) -> Motion:
    """The motion that an id or free text stands for. Its `topic` is None if the pool lacks it."""
    name = " ".join(name.split())
    if motion := listed(topics, name):
        return motion
    _refuse_misspelt_id(topics, name)
    if abuse.is_abusive(name):
        raise Refusal("That topic is abusive, so I will not work on it. Give a motion about a policy or an idea.")
    if not language.is_english(expanded(name).claim):
        examples = ", ".join(topic.id for topic in nearest(models, topics, name))
        raise Refusal(
            f'{quoted(name)} is not a topic or a motion in English. Write one out, as in "we should ban zoos"'
            + (f", or choose a topic such as {examples}." if examples else ".")
        )
    claim = sameness.claim_of(models, name)
    if not (found := sameness.same_motion(models, topics, claim)):
        return Motion(name)
    topic, is_reversed = found
    # A subject alone states no motion, so the reply could not say what was understood.
    return _motion(topic, (topic.opposite or denial(topic.motion)) if claim.subject else name, is_reversed)


def listed(topics: Sequence[Topic], name: str) -> Motion | None:
    """By id, motion, opposite or other name, in any case or spacing or behind a stock opening. Uses no model."""
    if not slug(name):
        return None
    known = {_letters(topic.opposite): (topic, True) for topic in reversed(topics) if topic.opposite}
    known |= {_letters(topic.motion): (topic, False) for topic in reversed(topics)}
    # An id comes first, so that a club's own topic is not lost when the library gains its motion.
    known |= {_letters(topic.id): (topic, False) for topic in reversed(topics)}
    if found := known.get(_letters(name)):
        return _motion(found[0], name, found[1])
    known = {_letters(affirmative(con)): (topic, True) for topic in topics if (con := _denied(topic))} | known
    for wording, denies in ((statement(name), False), (denial(name), True)):
        if found := known.get(_letters(affirmative(wording))):
            return _motion(found[0], name, found[1] != denies)
    # Never denied: a name may say more than its motion, so whoever would not ban guns may still want them controlled.
    topic_id, is_reversed = _other_names().get(_as_stated(name), ("", False))
    return next((_motion(topic, name, is_reversed) for topic in topics if topic.id == topic_id), None)


def nearest(models: Models, topics: Sequence[Topic], name: str) -> list[Topic]:
    """The few topics closest to the name, closest first."""
    return list(dict.fromkeys(_spelt_like(topics, name) + [topic for topic, _ in _ranked(models, topics, name)]))[
        :NEAREST
    ]


def neighbour(models: Models, topics: Sequence[Topic], name: str) -> Topic | None:
    """A topic that whoever asked for this other motion may want too."""
    return next((topic for topic, cosine in _ranked(models, topics, name) if cosine >= NEIGHBOUR), None)


def _ranked(models: Models, topics: Sequence[Topic], name: str) -> list[tuple[Topic, float]]:
    vector = models.encoder.embed([statement(name.replace("-", " ")) if slug(name) else name])[0]
    cosines = vectors.cosines(models, topics, vector).max(axis=1)
    return [(topics[index], float(cosines[index])) for index in cosines.argsort()[::-1][:NEAREST]]


@cache
def _other_names() -> dict[str, tuple[str, bool]]:
    """For each name, its topic's id and whether it stands for the opposite."""
    return {
        spelling: (topic_id, side == "against")
        for topic_id, sides in tomllib.loads(OTHER_NAMES.read_text("utf-8")).items()
        for side, names in sides.items()
        for name in names
        for spelling in (_as_stated(name), _letters(f"We should {name}"), _letters(f"We should support {name}"))
    }


def _as_stated(name: str) -> str:
    return _letters(statement(name))


def _denied(topic: Topic) -> str:
    return topic.motion.replace(" should ", " should not ", 1) if topic.motion.startswith("We should ") else ""


def _letters(name: str) -> str:
    return slug(with_ize(name.casefold())).replace("-", "")


def _motion(topic: Topic, name: str, is_reversed: bool) -> Motion:
    return Motion(name if is_reversed else topic.motion, topic, is_reversed)


def _spelt_like(topics: Sequence[Topic], name: str) -> list[Topic]:
    by_letters = {_letters(topic.id): topic for topic in topics}
    return [by_letters[key] for key in difflib.get_close_matches(_letters(name), by_letters, NEAREST, MISSPELT)]


def _refuse_misspelt_id(topics: Sequence[Topic], name: str) -> None:
    is_like_an_id = name.replace("-", "").replace("_", "").isalnum()
    if is_like_an_id and (near := _spelt_like(topics, name)) and not all(map(is_word, words(name))):
        raise Refusal(
            f"There is no topic {quoted(name)}. Did you mean {' or '.join(topic.id for topic in near)}? "
            "For another motion, write it out as a sentence."
        )
