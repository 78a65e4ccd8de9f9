"""The entry point: Rostrum's next move in a practice match."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from engine.argument.reader import read
from engine.checks.repeats import says_more
from engine.critique.critique import critique
from engine.errors import Refusal
from engine.models.registry import Models
from engine.names import quoted
from engine.practice.listening import hear
from engine.practice.points import fresh_point, reply_to, source_of
from engine.practice.values import ROUNDS, Match, Move, Point
from engine.rebut.rebuttal import answer
from engine.rebut.values import Debate, Rebuttal
from engine.text.markup import plain
from engine.text.sentences import sentences
from engine.values import Side, other_side

FEWEST_WORDS = 3  # in an argument


def spar(
    models: Models, debate: Debate, side: Side, match: Match, reply: str | None, answered: Sequence[str] = ()
) -> Move:
    """`side` is the member's, and with no `reply` Rostrum opens. `answered` is as for `rebut`."""
    if match.over:
        raise Refusal("That match is over. Start another with /practice.")
    debate = replace(debate, said=[*debate.said, *(point.text for point in match.points)])
    if reply is None:
        return _open(models, debate, side, match)
    reading = read(models, reply, debate.motion, debate.pool, side)
    act, match = hear(models, debate.positions.pro, match, reading)
    if act == "asks for a source":
        return _give_source(match)
    if act == "gives in":
        match = match.amended(match.latest, replace(match.points[match.latest], concession=reply))
        return _move_on(models, debate, side, match, "Then that point is mine.")
    if act == "only denies it":
        match = replace(match, assertions=(*match.assertions, reply))
        return _move_on(models, debate, side, match, "You deny it, but you give me no reason.")
    if len(plain(reply).split()) < FEWEST_WORDS:
        raise Refusal("That is too short for me to answer. Press Reply again and give a reason.")
    match = replace(match, arguments=(*match.arguments, reply))
    if match.round >= ROUNDS:
        return _end(models, debate, side, match)
    # Shown its own point beside a reply that ignores it, a small model takes that point for the member's.
    last_point = match.points[match.latest].text if act == "answers the point" else ""
    if rebuttal := answer(models, replace(debate, last_point=last_point), reading, answered):
        return _attack(models, debate, match, rebuttal)
    match = replace(match, admitted=(*match.admitted, reading.reasons[0].text if reading.reasons else reply))
    return _move_on(models, debate, side, match, "I have no good answer to that, so the point is yours.")


def sum_up(models: Models, debate: Debate, side: Side, match: Match) -> Move:
    """The match as it stands, with the weakest place in the member's arguments."""
    with suppress(Refusal):  # they have argued nothing
        found = critique(models, "\n\n".join(match.arguments), debate.motion, debate.positions, side, debate.pool)
        match = replace(match, advice=next(iter(found.findings), None))
    return Move(f"This is round {match.round} of {ROUNDS}.", match)


def _open(models: Models, debate: Debate, side: Side, match: Match) -> Move:
    if point := fresh_point(models, debate, other_side(side), match.level):
        return _making(debate, match, [point], point.text)
    lack = "I could not write one" if models.has_writer else "this bot has no language model"
    raise Refusal(
        f"I have no point to open with: the pool has none for my side of {quoted(debate.motion.text)}, and {lack}. "
        "Name a topic from /pool topics, or add units with /pool suggest."
    )


def _give_source(match: Match) -> Move:
    """Asking costs no round."""
    point = match.points[match.latest]
    said = "I have told you all that I have on that. Now answer it." if point.source_given else source_of(point)
    return Move(said, match.amended(match.latest, replace(point, source_given=True)))


def _attack(models: Models, debate: Debate, match: Match, rebuttal: Rebuttal) -> Move:
    """The answer to their argument. Unless the match is easy it presses what they ducked, and a hard one adds more."""
    points, said, latest = [rebuttal], [rebuttal.text], match.latest if match.points else 0
    ducked = [place for place, point in enumerate(match.points) if point.is_open and not point.pressed]
    # Pressing in every round is nagging, so an even match does not do it twice running.
    is_due = match.level == "hard" or (match.level == "even" and not (latest and match.points[latest - 1].pressed))
    if ducked and is_due:
        point = match.points[ducked[-1]]
        match = match.amended(ducked[-1], replace(point, pressed=True))
        said.append(f"You still have not answered this: “{_gist(debate, point)}”")
    elif match.level == "hard":
        further = replace(debate, said=[*debate.said, rebuttal.text])
        if more := fresh_point(models, further, rebuttal.side, "hard"):
            points.append(more)
            said.append(f"And here is another point. {more.text}")
    return _making(debate, match, points, "\n\n".join(said))


def _gist(debate: Debate, point: Point) -> str:
    """Its first sentence that does more than take a side."""
    said, stands = sentences(point.text), f"{debate.positions.pro} {debate.positions.con}"
    return next((one for one in said if says_more(one, stands)), said[0])


def _move_on(models: Models, debate: Debate, side: Side, match: Match, remark: str) -> Move:
    point = fresh_point(models, debate, other_side(side), match.level) if match.round < ROUNDS else None
    if point is None:
        return _end(models, debate, side, match)
    return _making(debate, match, [point], f"{remark} Try this one.\n\n{point.text}")


def _making(debate: Debate, match: Match, points: Sequence[Rebuttal], text: str) -> Move:
    first = points[0]
    question = "" if any(point.question == first.question for point in match.points) else first.question
    made = [
        Point(one.text, "" if place else question, one.unit.credit, one.unit.quote, is_second=bool(place))
        for place, one in enumerate(points)
    ]
    hint = reply_to(debate, first.unit) if match.level == "easy" else None
    match, units = replace(match, points=(*match.points, *made)), tuple(one.unit for one in points)
    return Move(text, match, question, first.answers, units, sentences(hint.text)[0] if hint else "")


def _end(models: Models, debate: Debate, side: Side, match: Match) -> Move:
    why = f"That was round {ROUNDS} of {ROUNDS}." if match.round >= ROUNDS else "I have run out of points."
    return Move(why, replace(sum_up(models, debate, side, match).match, over=True))
