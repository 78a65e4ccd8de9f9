"""The entry point: Rostrum's next move in a practice match."""

from collections.abc import Sequence
from dataclasses import replace

from engine.argument.reader import read
from engine.errors import Refusal
from engine.models.registry import Models
from engine.motions.positions import position
from engine.names import quoted
from engine.practice.listening import gives_a_reason, hear, hits, is_answerable, is_question
from engine.practice.points import fresh_point
from engine.practice.script import remark, source_of
from engine.practice.values import ROUNDS, Match, Move, Point
from engine.rebut.quoting import reasons_of
from engine.rebut.rebuttal import rebut
from engine.rebut.values import Debate, NoAnswer, Rebuttal
from engine.text.markup import plain
from engine.values import Side, other_side

FEWEST_WORDS = 3


def spar(
    models: Models, debate: Debate, side: Side, match: Match, reply: str | None, answered: Sequence[str] = ()
) -> Move:
    """`side` is the member's, and with no `reply` Rostrum opens. `answered` is as for `rebut`."""
    if match.over:
        raise Refusal("That match is over. Start another with /practice.")
    made = [point.text for point in match.points]
    debate = replace(debate, said=[*debate.said, *made], last_point=made[-1] if made else "")
    if reply is None:
        return _open(models, debate, other_side(side), match)
    heard = hear(models, reply)
    argues = len(plain(heard.argument).split()) >= FEWEST_WORDS
    remarks = []
    if heard.asks_for_source and match.points and not match.points[-1].source_given:
        remarks.append(source_of(match.points[-1], match))
        match = _amended(match, -1, replace(match.points[-1], source_given=True))
        if not argues:  # asking costs no round
            return Move(remarks[0], match)
    elif heard.asks_for_source and not argues:
        remarks.append(remark("nothing_more", match))
    elif heard.concession and match.points and not argues:
        remarks.append(remark("conceded", match))
        match = _amended(match, -1, replace(match.points[-1], concession=heard.concession))
    elif not argues:
        raise Refusal("That is too short for me to answer. Press Practice again and give a reason.")
    if not argues:
        return _move_on(models, debate, other_side(side), match, remarks)
    return _answer(models, debate, side, match, heard.argument, remarks, answered)


def _open(models: Models, debate: Debate, side: Side, match: Match) -> Move:
    point = fresh_point(models, debate, side, len(match.points))
    if point is None:
        lack = "nothing that I wrote passed my checks" if models.has_writer else "this bot has no language model"
        raise Refusal(
            f"I have no point to open with: the pool has none for my side of {quoted(debate.motion.text)}, and {lack}. "
            "Name a topic from /pool topics, or add units with /pool suggest."
        )
    stand = f"My position: {position(debate.motion, side)}."
    return _making(point, match, [stand] if point.origin == "pool" else [])


def _answer(
    models: Models, debate: Debate, side: Side, match: Match, argument: str, remarks: list[str], answered: Sequence[str]
) -> Move:
    reading = read(models, argument, debate.motion, debate.pool, side)
    found = hits(models, debate.pool, reading, match) if is_answerable(reading) else []
    for hit in found:
        match = _amended(match, hit.place, replace(match.points[hit.place], answered=True, answer=hit.words))
    reasoned = gives_a_reason(reading)
    admits = [hit.words for hit in found if reasoned and hit.square and hit.place == len(match.points) - 1]
    match = replace(match, admitted=(*match.admitted, *admits))
    if not (reasoned or found or is_question(reading)):
        match = replace(match, assertions=(*match.assertions, argument))
    if len(match.points) >= ROUNDS:
        return _end(match, remarks)
    if not is_answerable(reading):
        return _move_on(models, debate, other_side(side), match, [*remarks, remark("no_reason", match)])
    try:
        rebuttal = rebut(models, debate, argument, side, answered)
    except NoAnswer:
        if not admits:
            match = replace(match, admitted=(*match.admitted, reasons_of(reading)[0].text))
        return _move_on(models, debate, other_side(side), match, [*remarks, remark("no_answer", match)])
    return _making(rebuttal, match, [*remarks, remark("admit", match)] if admits else remarks)


def _move_on(models: Models, debate: Debate, side: Side, match: Match, remarks: list[str]) -> Move:
    point = fresh_point(models, debate, side, len(match.points)) if len(match.points) < ROUNDS else None
    if point is None:
        return _end(match, remarks if len(match.points) < ROUNDS else [])
    return _making(point, match, [*remarks, remark("move_on", match)])


def _making(rebuttal: Rebuttal, match: Match, remarks: list[str]) -> Move:
    unit = rebuttal.unit
    question = "" if any(point.question == rebuttal.question for point in match.points) else rebuttal.question
    match = replace(match, points=(*match.points, Point(rebuttal.point, question, unit.credit, unit.quote)))
    text = f"{' '.join(remarks)}\n\n{rebuttal.text}".strip()
    return Move(text, match, question, rebuttal.answers, unit)


def _end(match: Match, remarks: list[str]) -> Move:
    why = f"That was round {ROUNDS} of {ROUNDS}." if len(match.points) >= ROUNDS else "I have run out of points."
    return Move(" ".join([*remarks, why]), replace(match, over=True))


def _amended(match: Match, place: int, point: Point) -> Match:
    points = list(match.points)
    points[place] = point
    return replace(match, points=tuple(points))
