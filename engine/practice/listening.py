"""What a member's reply does with Rostrum's points. A small model alone takes too much for an answer."""

from contextlib import suppress
from dataclasses import replace
from math import log

from engine.argument.reader import Reading
from engine.models.closeness import beyond_motion
from engine.models.language.interface import WriterDown
from engine.models.registry import Models
from engine.models.task import TaskFailed
from engine.offline.practice import STOCK_ACTS, TAKES_UP, act_of
from engine.practice.values import Match
from engine.tasks.hear_reply import HEAR_REPLY, Act, Turn
from engine.text.markup import plain
from engine.text.words import content_words

MOST_IN_A_REMARK = 8  # content words: a longer reply argues, whatever else it does
# In closeness to a point, beyond the motion. Between the two, the language model decides whether a reply answers it.
UNRELATED, SQUARELY = 0.2, 0.42
BY_CHANCE = 0.08  # times the log of a reply's sentences: the more it has, the nearer the nearest comes to any point


def hear(models: Models, motion: str, match: Match, reading: Reading) -> tuple[Act, Match]:
    """What the reply does with the latest point, and the match with its answers credited, one to a sentence."""
    if not match.points:
        return "changes the subject", match
    reply, latest = reading.text, match.latest
    said = [sentence.text for sentence in reading.sentences] or [reply]
    # A sentence is compared by its reasons, since a bare claim on the motion looks like every point.
    gists = [" ".join(one.text for one in reading.reasons if one.text in sentence) or sentence for sentence in said]
    vectors = beyond_motion(models, [*map(plain, gists), *(point.text for point in match.points)], motion)
    closeness = vectors[len(said) :] @ vectors[: len(said)].T  # a row for each point
    best, nearest = closeness.max(axis=1) - BY_CHANCE * log(len(said)), closeness.argmax(axis=1)
    act = _act(models, match.points[latest].text, reply, float(best[latest]))
    if act in STOCK_ACTS:
        return act, match
    hits = [latest] if act == "answers the point" else []
    others = [place for place, point in enumerate(match.points) if point.is_open and place != latest]
    other = max(others, key=lambda place: best[place], default=None)
    if other is not None and best[other] >= TAKES_UP and not (hits and nearest[other] == nearest[latest]):
        hits += [other] * (_act(models, match.points[other].text, reply, float(best[other])) == "answers the point")
    for place in hits:
        match = match.amended(place, replace(match.points[place], answered=True, answer=said[nearest[place]]))
    return act, match


def _act(models: Models, point: str, reply: str, closeness: float) -> Act:
    act = act_of(models, plain(reply), closeness)
    if models.has_writer:
        with suppress(WriterDown, TaskFailed):
            heard = HEAR_REPLY.run(models, Turn(point, plain(reply))).act
            if heard in STOCK_ACTS:
                return heard if len(content_words(reply)) <= MOST_IN_A_REMARK else act
            enough = UNRELATED if heard == "answers the point" else SQUARELY
            return "answers the point" if closeness >= enough else "changes the subject"
    return act
