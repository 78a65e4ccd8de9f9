"""/debate feedback: what the flow tells one speaker, in private."""

from discord import app_commands

from bot.chat import render, results
from bot.chat.controls import PRIMARY, action
from bot.chat.debate import idle_work, past_rounds
from bot.chat.debate.group import group
from bot.chat.render import Reply, escape
from bot.chat.turn import Turn, command
from bot.services.debate import coaching, record
from bot.services.debate.record import Record
from engine.errors import Refusal
from engine.flow.feedback import MOST_OF_A_KIND, quotation
from engine.flow.values import Point


@group.command(description="See, in private, what you left open and what of yours still stands")
@app_commands.describe(round=past_rounds.HELP)
@app_commands.autocomplete(round=past_rounds.names)
@command()
async def feedback(turn: Turn, round: str | None = None) -> None:
    await _show(turn, (await turn.call(record.chosen, round)).debate.id)


@action("feedback")
async def ask(turn: Turn, debate_id: str) -> None:
    await _show(turn, int(debate_id))


@action("answer-point")
async def rebut(turn: Turn, debate_id: str, key: str) -> None:
    await turn.show(
        results.view(await results.carry_out(turn, await turn.call(coaching.rebuttal, int(debate_id), key)))
    )


@action("reframe-point")
async def reframe(turn: Turn, debate_id: str) -> None:
    await turn.show(results.view(await results.carry_out(turn, await turn.call(coaching.reframing, int(debate_id)))))


async def _show(turn: Turn, debate_id: int | None) -> None:
    found = await turn.call(record.latest, debate_id)
    if turn.caller.user_id not in found.speakers:
        raise Refusal(coaching.NOT_A_SPEAKER)
    found = await idle_work.caught_up(turn, found, idle_work.A_WHILE)
    await turn.show(_card(found, await turn.call(coaching.advise, found)))


def _card(found: Record, advice: coaching.Advice) -> Reply:
    sheet, told, key = found.sheet, advice.feedback, found.debate.id

    def quoted(point: Point) -> str:
        return f"**{sheet.label(point)}** {escape(quotation(point))}"

    def listed(lines: list[str], none: str = "") -> str:
        more = len(lines) - MOST_OF_A_KIND
        return "\n".join([*lines[:MOST_OF_A_KIND], *[f"And {more} more, in `/debate flow`."] * (more > 0)]) or none

    standing = [quoted(point) + " (conceded)" * (sheet.state(point) == "conceded") for point in told.standing]
    replies = [sheet.answers_to(point)[-1] for point in told.answered]
    lost = [f"**{sheet.label(own)}**, by {quoted(reply)}" for own, reply in zip(told.answered, replies, strict=True)]
    borrow = f"The other side argues from **{advice.frame}**, and you have not. Try it on {quoted(advice.example)}"
    fields = [
        ("Their points that you left open", listed([quoted(point) for point in told.left_open], "None.")),
        ("Your points that still stand", listed(standing, "None.")),
        ("Your points that were answered, with no reply", listed(lost)),
        ("Where you asserted without a reason", listed([quoted(point) for point in told.unreasoned], "Nowhere.")),
        ("A frame to take from them", borrow if advice.frame else ""),
    ]
    targets = list(dict.fromkeys([*told.left_open[:MOST_OF_A_KIND], *replies[:MOST_OF_A_KIND]]))[:5]
    footer = f"Only you see this, and I may have misread a speech. {idle_work.caveat(found)}"
    return render.card("Your feedback", escape(found.debate.motion), fields, footer=footer).with_buttons(
        [rebut.button(f"Rebut {sheet.label(point)}", key, point.id, style=PRIMARY) for point in targets],
        [reframe.button(f"Reframe {sheet.label(advice.example)}", key)],
    )
