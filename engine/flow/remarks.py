"""A speech's sentences, each parted into its signposts, the other side's view, and the speaker's own words."""

import re
from dataclasses import dataclass
from itertools import pairwise

from engine.flow.cues import Cues, Move, is_first, is_joint, is_reason, points_back
from engine.text.markup import blanked
from engine.text.sentences import sentence_spans
from engine.text.words import content_words, word_offsets, words

LONGEST_SENTENCE = 60  # words, after which a run-on is cut
LONGEST_HEADING = 6
EARLY = 3  # words
# A paragraph that opens by quoting someone, in quotation marks or as chat does, goes on to answer them.
QUOTED = re.compile(r'^[ \t]*(?:(?P<line>> .*)|["“][^"“”]+["”])', re.MULTILINE)
MOSTLY = 0.9  # a quotation this large is the speech itself
PAUSES = frozenset(",;:–—")
STOPS = frozenset(";:")
DROPPED: frozenset[Move] = frozenset({"signpost", "case", "turn", "conclusion", "filler"})
THEIRS: frozenset[Move] = frozenset({"report", "allowance", "concession"})


@dataclass(frozen=True)
class Clause:
    words: tuple[str, ...]
    starts: tuple[int, ...]  # of each word
    end: int
    after_stop: bool  # a colon or semicolon comes before it

    def after(self, count: int) -> "Clause":
        return Clause(self.words[count:], self.starts[count:], self.end, False)


@dataclass(frozen=True)
class Remark:
    """One sentence. `own` runs to its end, and is empty if the speaker asserts nothing in it."""

    start: int
    end: int
    opens_paragraph: bool
    moves: tuple[Move, ...]  # in the order made
    about: str  # the subject that it announces, or the view that it reports or grants
    own: str
    headed: str  # `own` with the heading that it follows, as in "On cost, ..."
    gist: str  # `own` up to its reason
    names_opponent: bool
    is_called_first: bool  # its signpost numbers it first

    @property
    def gives_reason(self) -> bool:
        return any(is_reason(word) for word in words(self.own))

    @property
    def leans(self) -> bool:
        """Whether it needs the sentence before it to be understood."""
        return self.makes("reference") or any(map(points_back, words(self.own)[:EARLY]))

    def makes(self, *moves: Move) -> bool:
        return any(move in self.moves for move in moves)


def remarks(cues: Cues, text: str) -> list[Remark]:
    quoted = [match.span() for match in QUOTED.finditer(text) if len(match[0]) < MOSTLY * len(text.strip())]
    prose = blanked(QUOTED.sub(lambda match: match[0].replace(">", " ", 1) if match["line"] else match[0], text))
    found: list[Remark] = []
    for start, end in sentence_spans(prose, LONGEST_SENTENCE):
        if clauses := _clauses(prose, start, end):
            opens_paragraph = "\n" in text[found[-1].end if found else 0 : start]
            if any(first <= clauses[0].starts[0] and clauses[-1].end <= last for first, last in quoted):
                view = " ".join(prose[start:end].split())
                found.append(Remark(start, end, opens_paragraph, ("report",), view, "", "", "", False, False))
            else:
                found.append(_remark(cues, prose, clauses, start, end, opens_paragraph))
    return found


def _remark(cues: Cues, prose: str, clauses: list[Clause], start: int, end: int, opens_paragraph: bool) -> Remark:
    names_opponent = any(cues.names_opponent(clause.words) for clause in clauses)
    moves: list[Move] = []
    about: list[str] = []
    rest = list(clauses)
    heading, is_called_first = None, False
    while rest:
        clause = rest[0]
        cue = cues.opening(clause.words)
        move = cue.move
        if move == "topic":
            move = "heading" if len(clause.words) <= LONGEST_HEADING else "plain"
        moves.append(move)
        is_called_first |= move in ("signpost", "case", "heading") and is_first(clause.words[: cue.length])
        if move in DROPPED:
            rest[:1] = [clause.after(cue.length)] if cue.length < len(clause.words) else []
        elif move in THEIRS:
            taken = _until_turn(cues, rest, move, is_bare=cue.length == len(clause.words))
            if cue.length < len(clause.words) or taken > 1:
                first = clause.starts[cue.length] if cue.length < len(clause.words) else rest[1].starts[0]
                about.append(prose[first : rest[taken - 1].end])
            del rest[:taken]
        elif move == "heading":
            heading = clause.starts[0]
            about.append(" ".join(rest.pop(0).words[cue.length :]))
        elif move == "denial":
            del rest[0]
        elif move == "courtesy":
            del rest[: next((place for place, later in enumerate(rest) if place and later.after_stop), len(rest))]
        elif len(rest) > 1 and rest[1].after_stop and len(clause.words) <= 2:  # a label, as in "Cost: ..."
            about.append(" ".join(rest.pop(0).words))
            moves[-1] = "heading"
        else:
            break
    own = " ".join(prose[rest[0].starts[0] : end].split()) if rest else ""
    if (
        rest
        and len(content_words(own)) <= 2
        and len(own.split()) <= 3
        and (opens_paragraph or {"signpost", "case"} & {*moves})
    ):
        about.append(own)  # a bare subject, as in "Second, fairness."
        moves[-1], own, rest = "heading", "", []
    is_headed = own and heading is not None and not THEIRS & {*moves}
    headed = " ".join(prose[heading:end].split()) if is_headed else own
    gist = _gist(prose, rest) or own
    return Remark(
        start,
        end,
        opens_paragraph,
        tuple(moves),
        " ".join(" ".join(about).split()),
        own,
        headed,
        gist,
        names_opponent,
        is_called_first,
    )


def _until_turn(cues: Cues, clauses: list[Clause], move: Move, is_bare: bool) -> int:
    """How many clauses give the other side's view. "Even if" and its like last for one, unless a turn follows."""
    for place, clause in enumerate(clauses[1:], 1):
        if (clause.after_stop and not (is_bare and place == 1)) or cues.opening(clause.words).move in (
            "turn",
            "denial",
        ):
            return place
    return 1 if move == "allowance" and not is_bare else len(clauses)


def _gist(prose: str, clauses: list[Clause]) -> str:
    """The clauses before a reason or a colon, if they say enough by themselves."""
    for before, clause in pairwise(clauses):
        head = " ".join(prose[clauses[0].starts[0] : before.end].split())
        if (clause.after_stop or is_reason(clause.words[0])) and len(content_words(head)) >= 4:
            return head
    return ""


def _clauses(prose: str, start: int, end: int) -> list[Clause]:
    runs: list[tuple[list[tuple[int, int]], bool]] = []
    pause = ","
    for first, last in ((start + first, start + last) for first, last in word_offsets(prose[start:end])):
        token = prose[first:last]
        is_spaced = prose[last : last + 1].isspace()
        if token[0].isalnum():
            if pause or is_joint(token.lower()):
                runs.append(([], pause in STOPS))
            runs[-1][0].append((first, last))
            pause = ""
        elif (token in PAUSES and (is_spaced or token == "—")) or (is_spaced and prose[first - 1 : last] == " -"):
            pause = token
    return [
        Clause(
            tuple(prose[first:last].casefold().replace("’", "'") for first, last in spans),
            tuple(first for first, _ in spans),
            spans[-1][1],
            after_stop,
        )
        for spans, after_stop in runs
    ]
