"""From a motion in any wording to its two positions.

Rules cover the stock openings and a sentence with one plain "should". engine/tasks/state_positions.py has the
rest. Without a language model, a position quotes the motion, which is clumsy but never wrong.
"""

import re

from engine.models.registry import Models
from engine.motions.openings import expanded
from engine.text.capitals import capitalised, mid_sentence
from engine.text.words import words
from engine.values import Motion, Positions, Side

POLICY_VERBS = (
    "abandon|abolish|adopt|allow|ban|boycott|break|bring|build|cancel|cap|close|criminali[sz]e|cut|decriminali[sz]e|"
    "defund|end|expand|extend|fight|forbid|fund|get rid|give|impose|increase|introduce|invest|keep|leave|legali[sz]e|"
    "let|limit|lower|make|mandate|nationali[sz]e|oppose|outlaw|pay|permit|phase|privati[sz]e|prohibit|protect|provide|"
    "raise|reduce|regulate|remove|repeal|replace|require|restrict|scrap|stop|subsidi[sz]e|support|switch|tax|teach|use"
)
AUXILIARIES = frozenset(["should", "must", "ought", "would", "will", "can", "is", "are", "do", "does", "has", "have"])
PAST_AUXILIARIES = frozenset(["did", "was", "were", "could"])
ASKING = AUXILIARIES | PAST_AUXILIARIES | {"what", "which", "who", "why", "how"}
# "Tax the rich" is an order, but "Tax cuts" is not.
ORDER = re.compile(rf"(?!(?:tax|pay|fund|support|use|leave) (?!(?:the|an?|all|more|our)\b))(?:{POLICY_VERBS}) (?!of\b)")
SHOULD_QUESTION = re.compile(r"(why )?should(n['’]?t)? (we(?= )|.+?(?<! to)(?= (?:not )?be )) (.+)", re.IGNORECASE)
SHOULD = re.compile(r"\b(should)( not\b| never\b|n['’]?t\b)?", re.IGNORECASE)
# Beside these, a "not" says something else: "No child should not work", "We should not only fund schools".
SCOPED_SUBJECTS = frozenset(["no", "nobody", "none", "nothing", "neither", "only", "all", "every", "everyone", "some"])
SCOPED_VERBS = frozenset(["only", "no", "rather", "prefer", "either", "neither"])
SURELY_A_SUBJECT, MAYBE_A_SUBJECT = 2, 5  # words of a motion that only names a thing, such as "cycle lanes"
LONGEST_SUBJECT = 24  # words, in a question


def positions_of(motion: Motion) -> Positions:
    """What each side of the motion, as the user gave it, maintains. Uses no model."""
    if motion.positions:
        return motion.positions
    if motion.topic is None:
        return plain_positions(motion.text)
    plain = plain_positions(motion.topic.motion)
    pro, con = motion.topic.motion if motion.topic.theme else plain.pro, motion.topic.opposite or plain.con
    return Positions(con, pro) if motion.reversed else Positions(pro, con)


def position(motion: Motion, side: Side) -> str:
    return positions_of(motion).of(side)


def statement(wording: str) -> str:
    """ "THW ban zoos", "ban zoos" and "should we ban zoos?" are all "We should ban zoos". Another question stays."""
    parts = expanded(wording)
    return parts.with_setting(_claim(parts.claim))


def is_unmarked(text: str) -> bool:
    """Whether a few words with no auxiliary leave it open if they are a subject, an order or a claim."""
    return bool(words(text)) and _is_bare(text, MAYBE_A_SUBJECT)


def denial(wording: str) -> str:
    return plain_positions(wording).con


def plain_positions(wording: str) -> Positions:
    """The positions as far as they can be given with no model."""
    if found := by_rule(wording):
        return found
    parts = expanded(wording)
    claim = _claim(parts.claim)
    if is_question(claim):
        return parts.positions(*(f'The answer to the question "{claim}" is {answer}' for answer in ("yes", "no")))
    lowered = mid_sentence(claim)
    if _is_bare(claim, SURELY_A_SUBJECT) and words(claim) == words(wording):
        return parts.positions(f"We should support {lowered}", f"We should oppose {lowered}")
    if claim.startswith("We should prefer "):
        return parts.positions(claim, claim.replace("should", "should not", 1))
    return parts.positions(claim, f"It is wrong to say that {lowered}")


def by_rule(wording: str) -> Positions | None:
    parts = expanded(wording)
    claim = _claim(parts.claim)
    opposite = parts.denial or _with_should_turned(claim)
    return parts.positions(claim, opposite) if opposite else None


def _claim(text: str) -> str:
    bare = text.rstrip("?! ")
    if question := SHOULD_QUESTION.fullmatch(bare):
        why, negative, subject, rest = question.groups()
        return f"{subject} should {'not ' if why and not negative else ''}{rest}"  # "why should we pay?" says not to
    if ORDER.match(bare.lower()) and AUXILIARIES.isdisjoint(words(bare)):
        return f"We should {bare[0].lower()}{bare[1:]}"
    return text if is_question(text) else bare


def is_question(text: str) -> bool:
    return not ASKING.isdisjoint(words(text)[:1])


def _is_bare(text: str, longest: int) -> bool:
    said = [word for word in words(text) if word not in ("the", "a", "an")]
    return len(said) <= longest and AUXILIARIES.isdisjoint(said)


def _with_should_turned(claim: str) -> str:
    """The denial of a claim that has one plain "should", or "" for any other."""
    found = list(SHOULD.finditer(claim))
    if len(found) != 1 or is_question(claim):
        return ""
    should = found[0]
    before, after = claim[: should.start()], claim[should.end() :]
    if SCOPED_SUBJECTS.intersection(words(before)[:1]) or SCOPED_VERBS.intersection(words(after)[:2]):
        return ""
    if {"that", "whether"}.intersection(words(before)[-3:]) and AUXILIARIES.intersection(words(before)):
        return ""  # "It is a myth that we should..."
    return f"{before}{should[1]}{'' if should[2] else ' not'}{after}"


def unasked(models: Models, question: str) -> str:
    """A yes-or-no question with its first word moved to where it reads best, or "" for another question.

    Asked to restate a question, the language model tends to answer it.
    """
    verb, *rest = question.rstrip("?! ").split() or [""]
    if verb.lower() == "why" and rest[:1] in (["should"], ["would"]):  # a challenge, which says that we should not
        verb, rest = "should not", rest[1:]
    elif verb.lower() not in AUXILIARIES | PAST_AUXILIARIES or rest[:1] == ["not"]:
        return ""
    cuts = range(1, min(len(rest), LONGEST_SUBJECT + 1))
    orders = [capitalised(" ".join([*rest[:cut], verb.lower(), *rest[cut:]])) for cut in cuts]
    return orders[int(models.classifiers.grammar([f"{order}." for order in orders]).argmax())] if orders else ""
