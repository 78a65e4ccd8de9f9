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

KINDS = (
    (r"ban(?:s|ned|ning)?\b|prohibit|outlaw|illegal|criminali[sz]|a crime|restrict|forbid", ("ban", "allow")),
    (r"legal(?:i[sz]|\b)|decriminali[sz]|allow|permit|let\b|lift(?:ing)? the ban", ("allow", "ban")),
    (r"requir|compulsory|mandat|obliged|forc(?:e|ing)|have to (?!go)|made to\b", ("require", "exempt")),
    (r"optional|voluntary", ("exempt", "require")),
    (r"fund|subsidi|invest|spend|free\b(?! (?:to|speech|trade))|(?:money|cash) (?:for|on|to)", ("fund", "save")),
    (r"defund", ("save", "fund")),
    (r"aboli|scrap|get(?:ting)? rid|replac|end\b|ditch|phas(?:e|ed|ing) out|ha(?:s|ve) to go", ("abolish", "keep")),
    (r"keep\b(?!.*\b(?:il)?legal|.*\bban)|preserv|in place", ("keep", "abolish")),
)
NEGATION = re.compile(r"\b(?:not|never|no|dont|shouldnt|stop|against|oppose\w*|anti|wrong to)\b|n['’]t\b")
DISAPPROVAL = re.compile(
    r"\b(?:bad|terrible|awful|dumb|stupid|mistake|nonsense|pointless|harmful|worse|waste|more harm|(?:is|are|be) wrong(?! to))\b"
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


def kind_of(motion: Motion, side: Side) -> str:
    """What someone on `side` wants done: ban or allow, require or exempt, fund or save, and so on."""
    claim = statement(motion.text).lower()
    found = [
        (match.start(), -len(match[0]), kinds) for cue, kinds in KINDS if (match := re.search(rf"\b(?:{cue})", claim))
    ]
    start, _, kinds = min(found, default=(len(claim), 0, ("adopt", "reject")))
    # "Banning cars is a terrible idea" and "we shouldn't ban cars" both turn the cue round.
    turns = len(NEGATION.findall(claim[:start])) + bool(DISAPPROVAL.search(claim))
    if found and NEGATION.search(claim[start:]) and not NEGATION.search(claim[:start]):
        turns += bool(MODAL.search(claim[start:]))
    return kinds[(turns + (side == "con")) % 2]
