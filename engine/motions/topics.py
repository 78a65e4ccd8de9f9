"""Which motion a name stands for, and which topic a text is about."""

import difflib
from collections.abc import Sequence

from engine.errors import Refusal
from engine.guards import abuse, language
from engine.models.registry import Models
from engine.motions import proposals, subjects
from engine.motions.openings import expanded
from engine.motions.positions import denial, read_positions, statement
from engine.motions.subjects import Naming
from engine.motions.terms import SETTING, clauses, content, tokens
from engine.names import quoted, slug
from engine.text.markup import prose
from engine.text.words import words as split_words
from engine.values import Motion, Topic

NEAREST = 3
MISSPELT = 0.85  # "maximum-wage" has 0.83 of "minimum-wage", and is a motion of its own
PARAPHRASE_COSINE = 0.7
PARAPHRASE_ENTAILMENT = 0.9
# What a text needs to be about a topic: its closeness, and its lead over every other common subject.
NEEDED = {Naming.NAMED: (0.4, -0.05), Naming.HINTED: (0.56, 0.15), Naming.UNNAMED: (0.58, 0.15)}
BEYOND_DOUBT = 0.6
ELSEWHERE = 0.4  # the closeness from which a text is plainly about a subject


def resolve(models: Models, topics: Sequence[Topic], name: str) -> Motion:
    """The motion that an id, an alias or free text stands for. Its `topic` is None if the pool lacks it."""
    name = " ".join(name.split())
    if motion := _listed(topics, name) or _by_rule(models, topics, name, name):
        return motion
    _refuse_misspelt_id(topics, name)
    if abuse.is_abusive(name):
        raise Refusal("That topic is abusive, so I will not work on it. Give a motion about a policy or an idea.")
    if motion := _by_rule(models, topics, subjects.respelt(topics, name), name):
        return motion
    if not language.is_english(expanded(name).claim):
        examples = ", ".join(topic.id for topic in nearest(models, topics, name))
        raise Refusal(
            f'{quoted(name)} is not a topic or a motion in English. Write one out, as in "we should ban zoos"'
            + (f", or choose a topic such as {examples}." if examples else ".")
        )
    return _by_paraphrase(models, topics, name) or Motion(name)


def detect(models: Models, topics: Sequence[Topic], text: str) -> Motion | None:
    """The pool's topic that the text is about, if there is one."""
    text = subjects.respelt(topics, text)
    words, demands = tokens(text), subjects.demanded(text)
    if not topics or not content(words):
        return None
    vector = models.encoder.embed([text])[0]
    named = {topic: subjects.naming(topic, words) for topic in topics}
    by_motion = (subjects.vectors_of(models, [topic.motion for topic in topics]) @ vector).argsort()[::-1]
    # With no library units to compare it with, a text must name an imported topic.
    unnamed = [topics[index] for index in by_motion[:NEAREST] if topics[index].terms]
    scores = {}
    for topic in dict.fromkeys([topic for topic in topics if named[topic]] + unnamed):
        leads = any(subjects.naming(topic, clause) == Naming.NAMED for clause in [clauses(words)[0], *demands])
        outright = named[topic] == Naming.NAMED and subjects.names_outright(topic, text)
        if demands and not leads and not _is_familiar(topic, demands) and (not outright or is_policy(demands)):
            continue  # "Alcohol should be banned, it is worse than weed" is about alcohol
        least, lead = NEEDED[named[topic]]
        closeness = subjects.closeness(models, topic, vector)
        if closeness < least and not outright:
            continue
        beyond_doubt = outright or (named[topic] == Naming.NAMED and closeness >= BEYOND_DOUBT)
        if beyond_doubt or closeness - subjects.closeness_elsewhere(models, topic.motion, vector) >= lead:
            scores[topic] = (leads, closeness - least)
    best = max(scores, key=lambda topic: scores[topic], default=None)
    return Motion(best.motion, best) if best else None


def continues(models: Models, motion: Motion, text: str) -> bool:
    """Whether the text could belong to that debate. "It costs too much" belongs to any."""
    topic = motion.topic or Topic("", motion.text)
    words = tokens(text)
    if subjects.naming(topic, words) or content(words) & (content(tokens(topic.motion)) - SETTING):
        return True
    vector = models.encoder.embed([prose(text)])[0]
    closeness = subjects.closeness(models, topic, vector)
    demands = subjects.demanded(text)
    if demands and closeness < ELSEWHERE and not _is_familiar(topic, demands):
        return False
    elsewhere = subjects.closeness_elsewhere(models, topic.motion, vector)
    return elsewhere < ELSEWHERE or elsewhere < closeness + 0.1


def nearest(models: Models, topics: Sequence[Topic], name: str) -> list[Topic]:
    """The few topics closest to the name, closest first."""
    vector = models.encoder.embed([name.replace("-", " ")])[0]
    cosines = subjects.vectors_of(models, [topic.motion for topic in topics]) @ vector
    ranked = [topics[index] for index in cosines.argsort()[::-1]]
    return list(dict.fromkeys(_spelt_like(topics, name) + ranked))[:NEAREST]


def _letters(name: str) -> str:
    return slug(name).replace("-", "")


def _motion(topic: Topic, name: str, is_reversed: bool) -> Motion:
    return Motion(name if is_reversed else topic.motion, topic, is_reversed)


def _listed(topics: Sequence[Topic], name: str) -> Motion | None:
    """An id or a listed wording, in any case and spacing. Ids and motions outrank another topic's aliases."""
    typed = _letters(name)
    listed: list[tuple[Topic, tuple[str, ...], bool]] = [(topic, (topic.id, topic.motion), False) for topic in topics]
    for topic in topics:
        listed.append((topic, (*topic.aliases, *topic.claims.get("pro", ())), False))
        listed.append((topic, (topic.opposite, *topic.reversed_aliases, *topic.claims.get("con", ())), True))
    found = (_motion(topic, name, flipped) for topic, names, flipped in listed if typed in map(_letters, names))
    return next(found, None) if typed else None


def _by_rule(models: Models, topics: Sequence[Topic], wording: str, name: str) -> Motion | None:
    typed = proposals.read(wording)
    matches = [(found, topic) for topic in topics if (found := proposals.match(topic, typed))]
    if not matches:
        return None
    found, topic = min(matches, key=lambda pair: (pair[0].spare_words, not pair[1].terms))
    if not found.bare and _subject_acts(models, wording, topic):
        return None
    # A subject alone states no motion, so the reply could not say what was understood.
    wording = (topic.opposite or denial(statement(topic.motion))) if found.bare else name
    return _motion(topic, wording, found.reversed)


def _subject_acts(models: Models, wording: str, topic: Topic) -> bool:
    """The rules ignore word order, so they take "AI should make laws" for a motion on AI laws.

    A motion is another one when it has the topic's subject do something, instead of doing something to it.
    """
    said = split_words(statement(wording))
    if not topic.terms or "be" in said or "should" not in said or (said[0] == "we" and "let" not in said):
        return False
    if said[0] == "should":
        said = split_words(read_positions(models, wording, False).pro)
    cut = said.index("let") + 2 if "let" in said else said.index("should")
    actor, deed = (content(tokens(" ".join(part))) for part in (said[:cut], said[cut:]))
    known = proposals.wordings(topic)
    named = frozenset[str]().union(*known.terms) - proposals.SETTING - proposals.SCHOOL_SETTING
    is_done_to = any(subject <= deed for subject in (*map(content, known.terms), *known.subjects))
    return bool(actor & named and deed) and not is_done_to


def _by_paraphrase(models: Models, topics: Sequence[Topic], name: str) -> Motion | None:
    """For words that no rule knows: the same motion entails, and is entailed by, one of the topic's wordings."""
    claim = statement(name)
    vector = models.encoder.embed([claim])[0]
    candidates = []
    for topic in nearest(models, topics, claim)[:2]:
        if subjects.brings_in_another(topic, tokens(name)) or _subject_acts(models, name, topic):
            continue
        sided = [(phrase, False) for phrase in (topic.motion, *topic.aliases)]
        sided += [(phrase, True) for phrase in (topic.opposite, *topic.reversed_aliases) if phrase]
        stated = [statement(phrase) for phrase, _ in sided]
        cosines = subjects.vectors_of(models, stated) @ vector
        candidates += [(cosines[index], topic, stated[index], sided[index][1]) for index in range(len(sided))]
    for cosine, topic, phrase, flipped in sorted(candidates, key=lambda candidate: -candidate[0])[:NEAREST]:
        if cosine < PARAPHRASE_COSINE:
            break
        if models.classifiers.relations([(claim, phrase), (phrase, claim)])[:, 1].min() >= PARAPHRASE_ENTAILMENT:
            return _motion(topic, name, flipped)
    return None


def _spelt_like(topics: Sequence[Topic], name: str) -> list[Topic]:
    by_letters = {_letters(topic.id): topic for topic in topics}
    return [by_letters[key] for key in difflib.get_close_matches(_letters(name), by_letters, NEAREST, MISSPELT)]


def _refuse_misspelt_id(topics: Sequence[Topic], name: str) -> None:
    if name.replace("-", "").replace("_", "").isalnum() and (near := _spelt_like(topics, name)):
        raise Refusal(
            f"There is no topic {quoted(name)}. Did you mean {' or '.join(topic.id for topic in near)}? "
            "For another motion, write it out as a sentence."
        )


def _is_familiar(topic: Topic, demands: list[tuple[str, ...]]) -> bool:
    """Whether a demand is made mostly in the topic's own words, as "women should choose" is in abortion's."""
    familiar = subjects.familiar_words(topic)
    things = [content(demand) - SETTING for demand in demands]
    return any(len(thing & familiar) > len(thing) / 2 for thing in things)


def is_policy(demands: list[tuple[str, ...]]) -> bool:
    """Whether a demand is a motion, as "boxing should be banned" is and "nobody should suffer" is not."""
    return any(set(demand) - content(demand) - {"NOT"} for demand in demands)
