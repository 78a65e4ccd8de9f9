"""A speaker's own sentences, from a text that may be a transcript, with a chair, stage directions and wrapped lines."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from engine.text.markup import blanked
from engine.text.normalise import tidy
from engine.text.sentences import WRAPPED_LINE, sentence_spans

LONGEST_SENTENCE = 70  # words, since a transcript may have no full stops
MOST_SENTENCES = 200  # beyond which neighbours are joined, so that the work on a speech is bounded
# What a transcript calls those who interrupt a speech. A label alone on its line takes the next line too.
INTERRUPTION = re.compile(
    r"^[ \t*_]*(?:the (?:deputy )?speaker|(?:the )?(?:deputy |acting )?(?:chair(?:man|woman|person)?|moderator"
    r"|president|timekeeper|adjudicator|audience(?: member)?|poi|point of information))"
    r"(?: \([^()\n]*\))?[*_]*:[*_]*\s*.*",
    re.I | re.M,
)
DIRECTION = re.compile(
    r"\[[^\[\]\n]{0,60}\]"
    r"|(?:^|(?<=[.!?] ))\([^()\n]{0,40}\)(?=[ \t\r]*$| [A-Z])"
    r"|^[ \t]*\d{1,2}(?::\d\d){1,2}(?:[.,]\d+)?(?: --> [\d:.,]+)?(?=[ \t\r]*$| [A-Z])",
    re.M,
)
PARAGRAPH = re.compile(r"(?:[^\S\n]*\S.*\n?)+")
ENDS_IN_STOP = re.compile(r"[.!?…][\"'”’)\]*_]*\s*$")
LIST_ITEM = re.compile(r"\s*(?:[-*•#>]|\d{1,2}[.)] )")


@dataclass(frozen=True)
class Said:
    """One sentence. `words` are on one line and free of asides; `start` and `end` place it in the text."""

    words: str
    start: int
    end: int
    paragraph: int
    turn: int  # how often the speaker had been interrupted


def said_in(text: str) -> list[Said]:
    unwrapped = PARAGRAPH.sub(lambda paragraph: _unwrapped(paragraph[0]), blanked(text).replace("\r", " "))
    interruptions = [match.start() for match in INTERRUPTION.finditer(unwrapped)]
    own = DIRECTION.sub(_spaces, INTERRUPTION.sub(_spaces, unwrapped))
    found = []
    for number, paragraph in enumerate(PARAGRAPH.finditer(own)):
        for start, end in sentence_spans(paragraph[0], LONGEST_SENTENCE):
            start, end = paragraph.start() + start, paragraph.start() + end
            if any(map(str.isalpha, own[start:end])):
                found.append(Said(tidy(own[start:end]), start, end, number, sum(at < start for at in interruptions)))
    size = math.ceil(len(found) / MOST_SENTENCES) or 1
    runs = (found[at : at + size] for at in range(0, len(found), size))
    return [replace(run[0], words=" ".join(one.words for one in run), end=run[-1].end) for run in runs]


def quoted_from(text: str, run: Sequence[Said]) -> str:
    """The exact words of the text, from the first of these sentences to the last."""
    return text[run[0].start : run[-1].end]


def _unwrapped(paragraph: str) -> str:
    """Whoever ends a paragraph with a stop would have ended a sentence with one, so their other breaks only wrap."""
    lines = paragraph.rstrip().split("\n")
    if not ENDS_IN_STOP.search(lines[-1][-WRAPPED_LINE:]):
        return paragraph
    joined = lines[0]
    for line, following in zip(lines, lines[1:], strict=False):
        goes_on = len(line) >= WRAPPED_LINE or following.lstrip()[:1].islower()
        starts_anew = LIST_ITEM.match(following) or INTERRUPTION.match(following)
        is_wrap = goes_on and not starts_anew and not ENDS_IN_STOP.search(line[-WRAPPED_LINE:])
        joined += (" " if is_wrap else "\n") + following
    return joined + paragraph[len(joined) :]


def _spaces(match: re.Match[str]) -> str:
    return re.sub(r"[^\n]", " ", match[0])
