"""The kind of dispute that a motion is, such as ban against allow, for choosing general reasons."""

import re

from engine.motions.positions import statement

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


def dispute(claim: str) -> tuple[str, str]:
    """The two kinds of position in a debate on this claim."""
    claim = statement(claim).lower()
    return next((kinds for cue, kinds in DISPUTES if re.search(rf"\b(?:{cue})", claim)), ("adopt", "reject"))
