"""/debate feedback: the critique of a speaker and what the flow tells them, for them and the chair."""

from contextlib import suppress

import discord
from discord import app_commands

from bot.chat import controls, critique_cards, render, results
from bot.chat.controls import PRIMARY, action
from bot.chat.debate import exports, idle_work, past_rounds
from bot.chat.debate.group import group
from bot.chat.render import CHOICES, Reply, escape
from bot.chat.turn import Turn, command
from bot.services.debate import coaching, record
from bot.services.debate.record import Record
from bot.worker import jobs
from engine.critique.values import ROUGH
from engine.errors import Refusal
from engine.flow.feedback import MOST_OF_A_KIND, quotation
from engine.flow.values import Point

LINES_EACH = 2  # of a speaker's feedback, in the chair's overview


@group.command(description="See, in private, where your speeches were weakest and what you left open")
@app_commands.describe(round=past_rounds.HELP, debater="For the chair: whose feedback to read")
@app_commands.autocomplete(round=past_rounds.names)
@command()
async def feedback(turn: Turn, round: str | None = None, debater: discord.User | None = None) -> None:
    found = await turn.call(record.chosen, round)
    await (_show(turn, found, debater.id) if debater else _own_or_all(turn, found))


@action("feedback")
async def ask(turn: Turn, debate_id: str) -> None:
    await _own_or_all(turn, await turn.call(record.latest, int(debate_id)))


@action("feedback-all")
async def everyones(turn: Turn, debate_id: str) -> None:
    await _overview(turn, await turn.call(record.latest, int(debate_id)))


@action("feedback-of")
async def choose(turn: Turn, debate_id: str) -> None:
    await _show(turn, await turn.call(record.latest, int(debate_id)), int(controls.chosen(turn)[0]))


@action("feedback-export")
async def export(turn: Turn, debate_id: str) -> None:
    found = await turn.call(record.latest, int(debate_id))
    coaching.require_reader(found, turn.caller, turn.is_moderator, None)
    found = await idle_work.caught_up(turn, found, idle_work.A_MOMENT)
    for user_id in found.speakers:
        await _have_critiqued(turn, found, user_id)
    found = await turn.call(record.latest, found.debate.id)
    advice = await turn.call(coaching.advise_all, found)
    told = f"The feedback of {render.counted(len(advice), 'speaker')}."
    if lacking := sum(each.critique is None for each in advice):
        told += f" I have no critique yet for {lacking} of them: export again, and I will carry on."
    await turn.send_files(f"{told} {idle_work.caveat(found)}".strip(), exports.feedback_file(found, advice))


@action("answer-point")
async def rebut(turn: Turn, debate_id: str, key: str) -> None:
    await turn.show(
        results.view(await results.carry_out(turn, await turn.call(coaching.rebuttal, int(debate_id), key)))
    )


@action("reframe-point")
async def reframe(turn: Turn, debate_id: str) -> None:
    await turn.show(results.view(await results.carry_out(turn, await turn.call(coaching.reframing, int(debate_id)))))


async def _own_or_all(turn: Turn, found: Record) -> None:
    is_only_chair = turn.caller.user_id not in found.speakers and found.is_chair(turn.caller, turn.is_moderator)
    await (_overview(turn, found) if is_only_chair else _show(turn, found, turn.interaction.user.id))


async def _show(turn: Turn, found: Record, user_id: int) -> None:
    coaching.require_reader(found, turn.caller, turn.is_moderator, user_id)
    found = await idle_work.caught_up(turn, found, idle_work.A_WHILE / 2)  # the critique needs the other half
    await _have_critiqued(turn, found, user_id)
    found = await turn.call(record.latest, found.debate.id)
    await turn.show(_card(turn, found, await turn.call(coaching.advise, found, user_id)))


async def _have_critiqued(turn: Turn, found: Record, user_id: int) -> None:
    with suppress(Refusal):  # the queue is full, or they said too little: what the flow tells them still stands
        await turn.job(jobs.DEBATE_CRITIQUE, found.debate.id, user_id)


async def _overview(turn: Turn, found: Record) -> None:
    coaching.require_reader(found, turn.caller, turn.is_moderator, None)
    found = await idle_work.caught_up(turn, found, idle_work.A_MOMENT)
    advice, key = await turn.call(coaching.advise_all, found), found.debate.id
    fields = [
        (escape(each.speaker), "\n".join(render.brief(line, 300) for line in each.lines()[:LINES_EACH]))
        for each in advice
    ]
    options = [
        discord.SelectOption(label=render.clip(each.speaker, render.CHOICE), value=str(each.user_id)) for each in advice
    ]
    footer = f"Choose a speaker, or give the command a debater, to read all of theirs. {idle_work.caveat(found)}"
    card = render.card("Everyone's feedback", escape(found.debate.motion), fields, footer=footer)
    await turn.show(card.with_buttons([choose.menu("Speaker", options[:CHOICES], key)], [export.button("Export", key)]))


def _card(turn: Turn, found: Record, advice: coaching.Advice) -> Reply:
    sheet, told, key = found.sheet, advice.feedback, found.debate.id

    def quoted(point: Point) -> str:
        return f"**{sheet.label(point)}** {escape(quotation(point))}"

    def listed(lines: list[str], none: str = "") -> str:
        more = len(lines) - MOST_OF_A_KIND
        return "\n".join([*lines[:MOST_OF_A_KIND], *[f"And {more} more, in `/debate flow`."] * (more > 0)]) or none

    standing = [quoted(point) + " (conceded)" * (sheet.state(point) == "conceded") for point in told.standing]
    replies = [sheet.answers_to(point)[-1] for point in told.answered]
    lost = [f"**{sheet.label(own)}**, by {quoted(reply)}" for own, reply in zip(told.answered, replies, strict=True)]
    fields = critique_cards.fields(advice.critique.findings) if advice.critique else []
    fields += [
        ("Their points that you left open", listed([quoted(point) for point in told.left_open], "None.")),
        ("Your points that still stand", listed(standing, "None.")),
        ("Your points that were answered, with no reply", listed(lost)),
    ]
    if advice.frame and advice.example:
        borrow = f"The other side argues from **{advice.frame}**, and you have not. Try it on {quoted(advice.example)}"
        fields.append(("A frame to take from them", borrow))
    fields.append(("Note", ROUGH * advice.critique.is_rough if advice.critique else "I have no critique for this yet."))
    readers = "the speaker and the chair" if found.debate.shares_feedback else "you"
    footer = f"Only {readers} can read this, and I may have misread a speech. {idle_work.caveat(found)}"
    motion = escape(found.debate.motion)
    if advice.user_id != turn.caller.user_id:
        return render.card(f"Feedback for {escape(advice.speaker)}", motion, fields, footer=footer)
    targets = list(dict.fromkeys([*told.left_open[:MOST_OF_A_KIND], *replies[:MOST_OF_A_KIND]]))[:5]
    is_chair = coaching.reads_all(found, turn.caller, turn.is_moderator)
    return render.card("Your feedback", motion, fields, footer=footer).with_buttons(
        [rebut.button(f"Rebut {sheet.label(point)}", key, point.id, style=PRIMARY) for point in targets],
        [
            reframe.button(f"Reframe {sheet.label(advice.example)}", key) if advice.example else None,
            everyones.button("Everyone's feedback", key) if is_chair else None,
        ],
    )
