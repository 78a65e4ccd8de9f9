"""What a motion's words say about its subject, for reading units that lean on it."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import takewhile

from engine.motions.proposals import proposed
from engine.motions.terms import tokens
from engine.text.phrases import Phrases
from engine.text.words import stems, words
from engine.values import Topic

# In "X should be banned" and "X brings more harm than good", what parts the subject from the verb.
BEFORE_VERB = Phrases(
    "should, should be, should be a, should be an, should not, should not be, bring, brings, do, does"
)
NO_POLICY = ("not", "be", "have")  # after "we should"
WRAPPING = Phrases("the use of, the development of, for the abolition of")
OBLIGING = Phrases("should, shouldn't, shouldnt, must, mustn't, need to, needs to, ought")
VERDICTS = ("ban", "abolish", "abandon", "prohibit", "outlaw", "legal", "illegal", "subsidi")
WEIGHING = Phrases("more harm than, more good than")
PREPOSITIONS = ("of", "for", "in", "on", "to", "from", "at", "with")
IRREGULAR_PLURALS = ("men", "children", "people")
DOUBLING = ("ban", "stop", "cap", "cut", "scrap", "permit")


@dataclass(frozen=True)
class Subject:
    name: str  # "whaling", or "" if the motion's form is unknown
    plural: bool
    verb: str  # "ban", or ""
    policy: str  # "banning whaling", or ""
    hostile: bool  # whether the motion is against its subject
    stems: frozenset[str]  # of the motion's words

    def is_ruled_on(self, text: str) -> bool:
        """Whether the text restates either side's claim, as "it should be banned" does."""
        verdicts = (*VERDICTS, self.verb[:6]) if self.verb else VERDICTS
        rest = text
        while found := OBLIGING.find(rest):
            rest = rest[found[1] :]
            following = words(rest[:80])
            for word, after in zip(following[:3], [*following[1:], ""], strict=False):
                if word.startswith(verdicts) or (word == "allowed" and after != "to"):
                    return True
        return WEIGHING.within(text)


@lru_cache(maxsize=256)
def subject_of(topic: Topic) -> Subject:
    verb, named, is_policy = _verb_and_object(topic.motion.rstrip(".?!"))
    name = topic.subject or named.removeprefix(WRAPPING.opening(named)).strip()
    head = list(takewhile(lambda word: word not in PREPOSITIONS, name.lower().split()))
    proposal = proposed(tokens(topic.motion))
    is_against = proposal is not None and (proposal.sign < 0) != (proposal.action == "lower")
    return Subject(
        name=name,
        plural=topic.plural if topic.subject else bool(head) and is_plural(head[-1]),
        verb=verb,
        policy=f"{_gerund(verb)} {named}" if is_policy else "",
        hostile=topic.favours_subject == "con" if topic.subject else is_against,
        stems=stems(" ".join([topic.motion, *topic.terms])),
    )


def is_plural(word: str) -> bool:
    return word.endswith(IRREGULAR_PLURALS) or (word.endswith("s") and not word.endswith(("ss", "is", "us")))


def _verb_and_object(motion: str) -> tuple[str, str, bool]:
    """Also whether the motion has the form "we should ban whaling"."""
    parts = motion.split(maxsplit=3)
    if len(parts) == 4 and motion.lower().startswith("we should ") and parts[2].lower() not in NO_POLICY:
        return parts[2].lower(), parts[3], True
    found = BEFORE_VERB.find(motion)
    if found and found[0] and (after := words(motion[found[1] :])):
        return after[0], motion[: found[0]].strip(), False
    return "", "", False


def _gerund(verb: str) -> str:
    return f"{verb}{verb[-1]}ing" if verb in DOUBLING else f"{verb.removesuffix('e')}ing"
