"""How a rebuttal, a move in a practice match and a match's coaching read, without their buttons."""

from bot.chat import render
from bot.chat.render import Field, Reply, escape
from bot.services.messages import RebutResult
from engine.practice.values import ROUNDS, Match, Point

LONGEST_QUOTATION = 300


def rebuttal(result: RebutResult, body: str, side: str, footer: str, round_number: int | None, quoting: bool) -> Reply:
    """`side` is the member's, in words. `round_number` is set in a match."""
    practising = round_number is not None
    fields = [
        ("In answer to", quotation(result.answers) if quoting else ""),
        ("My question" if practising else "Ask them", escape(result.question)),
        ("Your side" if practising else "I read the argument as", side),
        _sources(result),
        ("Note", escape("\n".join(result.notes))),
    ]
    if not practising:
        return render.card("A rebuttal", body, fields, footer=footer)
    footer += " Press Practice to reply, or Sum up for coaching."
    return render.card(f"Practice, round {round_number} of {ROUNDS}", body, fields, footer=footer)


def posted_fields(result: RebutResult, quoting: bool) -> list[Field]:
    """Another member's words are never quoted in public, where their erasure could not reach them."""
    return [
        ("In answer to", quotation(result.answers) if quoting else ""),
        ("Question", "" if result.question in result.text else escape(result.question)),
    ]


def _sources(result: RebutResult) -> Field:
    return "Sources", "\n".join(
        f"{escape(source.source)}\n{quotation(source.quote, render.FIELD // 2)}".strip() for source in result.sources
    )


def quotation(words: str, limit: int = LONGEST_QUOTATION) -> str:
    return f"“{render.brief(words, limit)}”" if words else ""


def coaching(match: Match, closing: str = "") -> Reply:
    body = f"{escape(closing)}\nYou took up {len(match.answered)} of my {render.counted(len(match.points), 'point')}."
    fields = [
        ("Unanswered", _listed([escape(point.text) for point in match.dropped])),
        ("Answered", _listed([_with_reply(point, point.answer) for point in match.answered])),
        ("Conceded", _listed([_with_reply(point, point.concession) for point in match.conceded])),
        ("Your best points", _listed([quotation(words) for words in match.admitted])),
        ("Asserted without a reason", _listed([quotation(words) for words in match.assertions])),
        ("Next time", _advice(match)),
    ]
    footer = "A rough guide: I judge whether an answer is about a point, not whether it wins."
    return render.card("Practice summary", body.strip(), fields, footer=footer)


def _with_reply(point: Point, words: str) -> str:
    return escape(point.text) + (f"\n  You: {quotation(words)}" if words else "")


def _listed(items: list[str]) -> str:
    return "\n".join(f"- {item}" for item in items)


def _advice(match: Match) -> str:
    # Until the match is over, the member has had no turn on the latest point.
    dropped = [point for point in match.dropped if match.over or point is not match.points[-1]]
    advice = [
        "Name each of your opponent's points and answer it before you add your own: a judge counts a dropped point as "
        "conceded."
        if dropped
        else "",
        "Follow each claim with “because”, and then an example." if match.assertions else "",
    ]
    return "\n".join(filter(None, advice))
