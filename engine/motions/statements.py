"""From a topic as someone typed it to its id, its motion and a thesis for each side."""

import re
from functools import lru_cache

from engine.names import slug
from engine.text.normalise import fingerprint
from engine.values import Side, Topic

LONGEST_ID = 90
POLICY_VERBS = (
    "abandon|abolish|adopt|allow|ban|boycott|break|bring|build|cancel|cap|close|criminali[sz]e|cut|decriminali[sz]e|"
    "defund|end|expand|extend|fight|forbid|fund|give|impose|increase|introduce|invest|keep|leave|legali[sz]e|let|limit|"
    "lower|make|mandate|nationali[sz]e|oppose|outlaw|pay|permit|phase|privati[sz]e|prohibit|protect|provide|raise|"
    "reduce|regulate|remove|repeal|replace|require|restrict|scrap|stop|subsidi[sz]e|support|switch|tax|teach|use"
)
# "Tax the rich" is an order, but "Tax cuts" is not.
MAYBE_NOUN = r"(?:tax|pay|fund|support|use|leave) (?!(?:the|an?|all|more|our)\b)"
LONGEST_PHRASE = 4
AUXILIARY = r"should|must|ought|would|will|can|is|are"
HOUSE = r"(?:this house|th)"
REWORDINGS = [
    (re.compile(pattern, re.IGNORECASE), replacement)
    for pattern, replacement in (
        (rf"^(?:resolved:|motion:|(?:be it )?resolved,? that|thbt?|{HOUSE} believes(?: that)?|that(?= we\b)) ", ""),
        (rf"^(?:thw|{HOUSE} (?:would|will|should)) ", "We should "),
        (rf"^(?:ths|{HOUSE} supports) ", "We should support "),
        (rf"^(?:tho|{HOUSE} opposes) ", "We should oppose "),
        (rf"^(?:thr|{HOUSE} regrets) ", "We should regret "),
        (r"^should we ", "We should "),
        (rf"^should (.+?) ((?:not )?(?:be|have|get|{POLICY_VERBS})) (?!be\b)", r"\1 should \2 "),
        (
            r"^(is|are) (.+?) ((?:better|worse|more|less|too|good|bad|worth|an?)\b.*|\w+)$",
            lambda m: f"{m[2]} {m[1].lower()} {m[3]}",
        ),
        (
            rf"^(?!.*\b(?:{AUXILIARY})\b)(?!{MAYBE_NOUN})({POLICY_VERBS}) (?!of\b)",
            lambda m: f"We should {m[1].lower()} ",
        ),
    )
]
QUESTION = re.compile(rf"(?:{AUXILIARY}|do|does|has|have|what|which|who|why|how)\b", re.IGNORECASE)
NEGATIONS = [
    (re.compile(pattern, re.IGNORECASE), replacement)
    for pattern, replacement in (
        (r"\bmore harm than good\b", "more good than harm"),
        (r"\bmore good than harm\b", "more harm than good"),
        (r"\b(should|must|ought)(?: not\b| never\b|n['’]t\b)", r"\1"),
        (r"\b(should|ought)\b", r"\1 not"),
        (r"\bmust\b", "need not"),
        (r"\b(is|are|would)(?: not\b|n['’]t\b)", r"\1"),
        (r"(?<!that )(?<!who )(?<!which )\b(is|are|would)\b", r"\1 not"),
    )
]
# "No child should work" is not denied by "No child should not work".
QUANTIFIED = re.compile(r"(?:no|nobody|none|nothing|only|all|every\w*|some\w*)\b", re.IGNORECASE)
FINITE_VERB = re.compile(
    rf"\b(?:{AUXILIARY}|do|does|has|have|needs?|brings?|makes?|causes?|harms?|helps?|outweighs?)\b", re.IGNORECASE
)


def topic_id(name: str) -> str:
    spelled = slug(name)
    return spelled if len(spelled) <= LONGEST_ID else slug(f"{spelled[: LONGEST_ID - 9]}-{fingerprint(name)[:8]}")


@lru_cache(maxsize=1024)
def statement(name: str) -> str:
    """The motion as a plain statement where its form is known: "THW ban zoos" is "We should ban zoos"."""
    typed = name if " " in name else re.sub("[-_]", " ", name)
    text = typed.rstrip(".?! ")
    for pattern, replacement in REWORDINGS:
        text = pattern.sub(replacement, text, count=1)
    if QUESTION.match(text):
        text = typed
    return text[:1].upper() + text[1:]


def opposite(motion: str) -> str:
    """The denial of a statement, or "" where no safe rule gives it."""
    if QUESTION.match(motion) or QUANTIFIED.match(motion):
        return ""
    return next((pattern.sub(swap, motion, count=1) for pattern, swap in NEGATIONS if pattern.search(motion)), "")


@lru_cache(maxsize=1024)
def thesis(motion: str, side: Side) -> str:
    """A sentence that states the side and nothing else."""
    if QUESTION.match(motion):
        return f'The answer to the question "{motion}" is {"yes" if side == "pro" else "no"}.'
    if denial := opposite(motion):
        return f"{motion if side == 'pro' else denial}."
    lowered = motion if motion[1:2].isupper() else motion[:1].lower() + motion[1:]
    if FINITE_VERB.search(motion):
        return f"{motion}." if side == "pro" else f"It is wrong to say that {lowered}."
    is_phrase = len(motion.split()) <= LONGEST_PHRASE and not re.match(MAYBE_NOUN, lowered)
    proposal = lowered if is_phrase else f'the motion "{motion}"'
    return f"We should {'support' if side == 'pro' else 'oppose'} {proposal}."


@lru_cache(maxsize=4096)
def topic_for(identifier: str, motion: str) -> Topic:
    claims: dict[Side, tuple[str, ...]] = {
        "pro": (thesis(motion, "pro").removesuffix("."),),
        "con": (thesis(motion, "con").removesuffix("."),),
    }
    return Topic(identifier, motion, opposite=claims["con"][0], claims=claims)
