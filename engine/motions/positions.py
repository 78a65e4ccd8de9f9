"""Stating one side of a motion as a sentence."""

import re

from engine.motions.proposals import proposed
from engine.motions.terms import tokens
from engine.values import Motion, Side

MODAL = re.compile(r"\b(should|must|ought|would|will|is|are)(n['’]?t| not| never)?\b", re.I)
DEBATE_HOUSE = re.compile(r"^(?:thw|this house would)\s+", re.I)
HOUSE_BELIEVES = re.compile(r"^(?:thbt?|this house believes(?: that)?|resolved:?)\s+", re.I)
QUESTION = re.compile(r"^should\s+(we|the \w+|.+?(?= be )|\w+)\s+(.+)", re.I)
CHALLENGE = re.compile(r"^why (?:should|would(?=(?:n['’]?t)? we))(n['’]?t)? (\S+ .+)", re.I)
COMMAND = re.compile(
    r"(ban|abolish|legali[sz]e|allow|end|stop|fund|subsidi[sz]e|tax|keep|make|raise|lower|cut|scrap|build|require|"
    r"introduce|adopt|replace|limit|close|get rid of|bring back|decriminali[sz]e|privati[sz]e|nationali[sz]e)\b",
    re.I,
)

# The first cue that a motion holds names the two things that its sides may want done.
DISPUTES = (
    (
        r"ban(?:s|ned|ning)?\b|prohibit|outlaw|(?:il)?legal(?:i[sz]|\b)|(?:de)?criminali[sz]|forbid|allow",
        ("ban", "allow"),
    ),
    (r"requir|compulsory|mandat|obliged|forc(?:ed|ing)|optional|voluntary", ("require", "exempt")),
    (
        r"(?:de)?fund|subsidi|invest|spend|(?:be|making .*) free\b(?! to)|public money|(?:money|cash) for",
        ("fund", "save"),
    ),
    (
        r"aboli|scrap|close|shut|get(?:ting)? rid|replac|end\b|ditch|phas\w+ out|to go$|keep\b|stay$|in place",
        ("abolish", "keep"),
    ),
)


def statement(motion: str) -> str:
    """ "THW ban zoos", "ban zoos" and "should zoos be banned?" as plain statements."""
    text = HOUSE_BELIEVES.sub("", DEBATE_HOUSE.sub("We should ", " ".join(motion.split()))).rstrip(".?! ")
    if challenge := CHALLENGE.match(text):  # "why should we pay?" says that we should not
        asked = statement(f"should {challenge[2]}")
        return asked if challenge[1] else denial(asked)
    if question := QUESTION.match(text):
        text = f"{question[1]} should {question[2]}"
    elif COMMAND.match(text) and not re.search(r"\b(should|must)\b", text):
        text = f"We should {text[0].lower()}{text[1:]}"
    return text[:1].upper() + text[1:]


def denial(claim: str) -> str:
    if claim.startswith("We should support "):
        return claim.replace("support", "oppose", 1)
    if "more harm than good" in claim:
        return claim.replace("more harm than good", "more good than harm")
    if modal := MODAL.search(claim):
        return claim[: modal.start()] + modal[1] + ("" if modal[2] else " not") + claim[modal.end() :]
    return f"It is wrong to say that {claim[:1].lower()}{claim[1:]}"


def position(motion: Motion, side: Side) -> str:
    """What someone on `side` of the motion, as the user gave it, maintains."""
    if motion.topic is None:
        return statement(motion.text) if side == "pro" else denial(statement(motion.text))
    if motion.translate(side) == "pro":
        return statement(motion.topic.motion)
    return motion.topic.opposite or denial(statement(motion.topic.motion))


def wish(claim: str) -> str | None:
    """The kind of position that a claim takes, such as ban or allow. None if its words pull both ways."""
    proposal = proposed(tokens(claim))
    if proposal is None:
        return None
    wanted, unwanted = dispute(claim)
    favours = proposal.sign > 0
    if wanted == "abolish" and re.search(r"\breplac", claim, re.I):  # which is for the change, so against the thing
        return wanted if favours else unwanted
    return wanted if favours != (wanted in ("ban", "abolish")) else unwanted


def dispute(claim: str) -> tuple[str, str]:
    """The two kinds of position in a debate on this claim."""
    claim = statement(claim).lower()
    return next((kinds for cue, kinds in DISPUTES if re.search(rf"\b(?:{cue})", claim)), ("adopt", "reject"))
