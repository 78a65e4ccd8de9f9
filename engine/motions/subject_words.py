"""What a motion's words say about its subject, for reading units that lean on it."""

import re
from dataclasses import dataclass
from functools import lru_cache

from engine.values import Topic

ACTIVE = re.compile(r"we should (?!not\b|be\b|have\b)(?P<verb>[a-z]+) (?P<object>.+)", re.IGNORECASE)
PASSIVE = re.compile(r"(?P<object>.+?) (?:should (?:not )?(?:be )?(?:an? )?|brings? |do(?:es)? )(?P<verb>[a-z]+)", re.I)
WRAPPING = re.compile(r"^(?:the (?:use|development) of|for the abolition of) ", re.IGNORECASE)
PREPOSITION = re.compile(r" (?:of|for|in|on|to|from|at|with) ")
HOSTILE = ("ban", "abol", "aband", "prohib", "end", "cancel", "oppos", "clos", "stop", "limit", "fight", "crimin")
VERDICTS = "ban|abolish|abandon|prohibit|outlaw|legal|illegal|subsidi|allowed(?! to)"
STEM = re.compile(r"\b(?=[a-z]{4})[a-z]{3}(?:(?!s\b)[a-z]){0,2}")  # up to five letters, without a plural's s
DOUBLING = ("ban", "stop", "cap", "cut", "scrap", "permit")


@dataclass(frozen=True)
class Subject:
    name: str  # "whaling", or "" if the motion's form is unknown
    plural: bool
    policy: str  # "banning whaling", or ""
    hostile: bool  # whether the motion is against its subject
    stems: frozenset[str]  # of the motion's words
    verdict: re.Pattern[str]  # finds a restatement of either side's claim


@lru_cache(maxsize=4096)
def stems(text: str) -> frozenset[str]:
    return frozenset(STEM.findall(text.lower()))


@lru_cache(maxsize=256)
def subject_of(topic: Topic) -> Subject:
    motion = topic.motion.rstrip(".?!")
    active = ACTIVE.match(motion)
    parts = active or PASSIVE.match(motion)
    verb, named = (parts["verb"].lower(), parts["object"]) if parts else ("", "")
    name = topic.subject or WRAPPING.sub("", named)
    head = PREPOSITION.split(name)[0].lower()
    verdicts = f"{VERDICTS}|{verb[:6]}" if verb else VERDICTS
    return Subject(
        name=name,
        plural=topic.plural if topic.subject else bool(re.search(r"(?:[^siu]s|men|children|people)$", head)),
        policy=f"{_gerund(verb)} {named}" if active else "",
        hostile=topic.favours_subject == "con" if topic.subject else verb.startswith(HOSTILE),
        stems=stems(" ".join([motion, *topic.terms])) - {"shoul"},
        verdict=re.compile(
            rf"(?:should|must|needs? to|ought)(?:n['’]?t)? (?:\w+ ){{0,2}}(?:{verdicts})|more (?:harm|good) than"
        ),
    )


def _gerund(verb: str) -> str:
    return f"{verb}{verb[-1]}ing" if verb in DOUBLING else f"{verb.removesuffix('e')}ing"
