"""How a rebuttal, a move in a practice match and a match's coaching read, without their buttons."""

from bot.chat import render
from bot.chat.render import Field, Reply, escape
from bot.services.messages import PracticeResult, RebutResult
from engine.practice.values import ROUNDS, Match, Point

LONGEST_QUOTATION, LONGEST_POINT = 300, 160


def rebuttal(result: RebutResult, body: str, side: str, footer: str, quoting: bool) -> Reply:
    """`side` is the answered text's, in words."""
    fields = [
        ("In answer to", quotation(result.answers) if quoting else ""),
        ("Ask them", escape(result.question)),
        ("I read the argument as", side),
    ]
    return _credited("A rebuttal", body, fields, result, footer)


def move(result: PracticeResult, body: str, side: str, footer: str) -> Reply:
    """`side` is the member's, in words."""
    fields = [("My question", escape(result.question)), ("A hint", escape(result.hint)), ("Your side", side)]
    return _credited(f"Practice, round {result.match.round} of {ROUNDS}", body, fields, result, footer)


def _credited(title: str, body: str, fields: list[Field], result: RebutResult, footer: str) -> Reply:
    credits = (f"{escape(one.source)}\n{quotation(one.quote, render.FIELD // 2)}".strip() for one in result.sources)
    about = [("Sources", "\n".join(dict.fromkeys(credits))), ("Note", escape("\n".join(result.notes)))]
    return render.card(title, body, [*fields, *about], footer=footer)


def posted_fields(result: RebutResult, quoting: bool) -> list[Field]:
    """Another member's words are never quoted in public, where their erasure could not reach them."""
    return [
        ("In answer to", quotation(result.answers) if quoting else ""),
        ("Question", "" if result.question in result.text else escape(result.question)),
    ]


def quotation(words: str, limit: int = LONGEST_QUOTATION) -> str:
    return f"“{render.brief(words, limit)}”" if words else ""


def coaching(match: Match, closing: str) -> Reply:
    faced = len(match.answered) + len(match.conceded) + len(match.dropped)
    score = f"You answered {len(match.answered)} of my {render.counted(faced, 'point')}." if faced else ""
    fields = [
        ("One thing to do better", _advice(match)),
        ("Unanswered", _listed([_with_reply(point, "") for point in match.dropped])),
        ("Answered", _listed([_with_reply(point, point.answer) for point in match.answered])),
        ("Conceded", _listed([_with_reply(point, point.concession) for point in match.conceded])),
        ("I had no answer to", _listed([quotation(words) for words in match.admitted])),
        ("Asserted without a reason", _listed([quotation(words) for words in match.assertions])),
    ]
    footer = "A rough guide: I judge whether an answer is about a point, not whether it wins."
    return render.card("Practice summary", f"{escape(closing)} {score}".strip(), fields, footer=footer)


def _with_reply(point: Point, words: str) -> str:
    return render.brief(point.text, LONGEST_POINT) + (f"\n  You: {quotation(words)}" if words else "")


def _listed(items: list[str]) -> str:
    return "\n".join(f"- {item}" for item in items)


def _advice(match: Match) -> str:
    if found := match.advice:
        return "\n".join([f"> {render.brief(found.quote, LONGEST_QUOTATION)}", *map(escape, found.lines())])
    if match.assertions:
        return "Follow each claim with “because”, and then an example."
    if match.answered and not match.dropped:
        return "Now weigh: say why your best point matters more than mine, even if both are true."
    return "Answer your opponent's point before you add your own: a judge counts a dropped point as conceded."
