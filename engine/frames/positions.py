"""Stating one side of a motion as a sentence."""

import re

from engine.values import Motion, Side

MODAL = re.compile(r"\b(should|must|ought|would|will|is|are)(n['’]?t| not| never)?\b", re.I)
DEBATE_HOUSE = re.compile(r"^(?:thw|this house would)\s+", re.I)
HOUSE_BELIEVES = re.compile(r"^(?:thbt?|this house believes(?: that)?|resolved:?)\s+", re.I)
QUESTION = re.compile(r"^should\s+(we|the \w+|.+?(?= be )|\w+)\s+(.+)", re.I)
COMMAND = re.compile(
    r"(ban|abolish|legali[sz]e|allow|end|stop|fund|subsidi[sz]e|tax|keep|make|raise|lower|cut|scrap|build|require|"
    r"introduce|adopt|replace|limit|close|get rid of|bring back|decriminali[sz]e|privati[sz]e|nationali[sz]e)\b",
    re.I,
)


def statement(motion: str) -> str:
    """ "THW ban zoos", "ban zoos" and "should zoos be banned?" as plain statements."""
    text = HOUSE_BELIEVES.sub("", DEBATE_HOUSE.sub("We should ", " ".join(motion.split()))).rstrip(".?! ")
    if question := QUESTION.match(text):
        text = f"{question[1]} should {question[2]}"
    elif COMMAND.match(text) and not re.search(r"\b(should|must)\b", text):
        text = f"We should {text[0].lower()}{text[1:]}"
    return text[:1].upper() + text[1:]


def denial(claim: str) -> str:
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
