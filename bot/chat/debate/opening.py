"""/debate start, join and leave, and the card that announces a debate."""

from typing import Any

from discord import app_commands

from bot.chat import cards, mentions, render, suggest
from bot.chat.controls import PRIMARY, Button, action
from bot.chat.debate import ballots, floor, idle_work, speeches, write_up
from bot.chat.debate.group import group
from bot.chat.render import Reply, escape
from bot.chat.turn import Turn, command
from bot.context import Context
from bot.services.debate import debates, motion_lists, record, teams
from bot.services.debate.record import Record
from bot.services.messages import Caller
from bot.worker import jobs
from engine import formats
from engine.errors import Refusal
from engine.names import parse_side

CONSENT = "Joining lets anyone in the round add your messages to its record, until you leave."


@suggest.suggester
def format_names(context: Context, caller: Caller, others: dict[str, Any], typed: str) -> suggest.Options:
    return suggest.matching([(each.name, each.id) for each in formats.formats().values()], typed)


@suggest.suggester
def motions(context: Context, caller: Caller, others: dict[str, Any], typed: str) -> suggest.Options:
    return suggest.matching([(each.text, each.key) for each in motion_lists.on_offer(context, caller)], typed)


@group.command(description="Start a debate here")
@app_commands.describe(
    motion="A topic, or a motion in your own words",
    format="Open, with no clock, unless you choose a timed one",
    slide="An info slide, to be shown with the motion",
)
@app_commands.autocomplete(motion=motions, format=format_names)
@command()
async def start(turn: Turn, motion: str, format: str = formats.OPEN, slide: str = "") -> None:
    if slide and not turn.gate.takes_typed_text:
        raise Refusal("The moderators do not let me post members' own text. Send the slide as a message of your own.")
    await begin(turn, mentions.named(turn.interaction, motion), format, mentions.named(turn.interaction, slide))


async def begin(turn: Turn, motion: str, format_name: str, slide: str = "") -> None:
    await turn.gate.reserve()
    chosen = formats.find(format_name)
    if listed := await turn.call(motion_lists.listed, motion):
        motion, slide = listed.text, slide or listed.slide
    await turn.call(debates.check, motion, slide)
    started = await turn.job(jobs.DEBATE_START, motion, chosen.id, slide)
    await turn.publish(announcement(await turn.call(record.latest, started)))


@group.command(description="Join a side of this channel's debate")
@app_commands.describe(side="pro (for) or con (against). Leave it empty to choose by button")
@app_commands.autocomplete(side=suggest.stances)
@command()
async def join(turn: Turn, side: str | None = None) -> None:
    found = await turn.call(record.current)
    offered = [team for team in found.format.teams if not side or team.side == parse_side(side)]
    if len(offered) == 1:
        await _take_seat(turn, found.debate.id, offered[0].number)
    else:
        card = render.card(
            "Join the debate", escape(found.debate.motion), [("Teams", _teams(found))], footer=_consent(found)
        )
        await turn.show(card.with_buttons(_join_button(found, team) for team in offered))


@action("join", "update")
async def join_team(turn: Turn, debate_id: str, team: str) -> None:
    await _take_seat(turn, int(debate_id), int(team))


@group.command(description="Give up your seat in this channel's debate")
@command()
async def leave(turn: Turn) -> None:
    await _leave(turn, None)


@action("leave", "update")
async def leave_team(turn: Turn, debate_id: str) -> None:
    await _leave(turn, int(debate_id))


def announcement(found: Record) -> Reply:
    debate, slots = found.debate, found.format.slots
    how = (
        "Add a speech with the button, the message menu Add to debate, or `/debate add`. "
        "`/debate flow` shows what has been answered."
    )
    order = "\n".join(f"{number}. {slot.title}, {slot.minutes} min" for number, slot in enumerate(slots, 1))
    fields = [
        ("Teams", _teams(found)),
        (found.format.name, f"{order}\n{found.format.note}".strip()),
        ("Taking part", how),
    ]
    body = write_up.motion_and_slide(debate.motion, debate.slide)
    footer = (
        f"{_consent(found)} Frame set: {debate.frameset}"  # a long slide can push out a field, but never the footer
    )
    return (
        render.card("A debate has started", body, fields, footer=footer)
        .about(debate.topic)
        .with_buttons(
            [*(_join_button(found, team) for team in found.format.teams), leave_team.button("Leave", debate.id)],
            [
                floor.call_next.button("Call the first speaker", debate.id, 0) if slots else None,
                speeches.write.button("Add a speech", debate.id),
                ballots.ask.button("Vote", debate.id),
            ],
        )
    )


def _consent(found: Record) -> str:
    return f"{CONSENT} {write_up.CHAIR_READS}" if found.debate.shares_feedback else CONSENT


def _teams(found: Record) -> str:
    lines = []
    for team in found.format.teams:
        members = found.members(team)
        free = (
            f" ({render.counted(team.seats - len(members), 'seat')} free)"
            if team.seats and len(members) < team.seats
            else ""
        )
        seated = write_up.mentions([member.user_id for member in members]) or "nobody yet"
        lines.append(f"**{write_up.team_name(team)}**: {seated}{free}")
    return "\n".join(lines)


def _join_button(found: Record, team: formats.Team) -> Button:
    return join_team.button(f"Join {write_up.team_name(team)}", found.debate.id, team.number, style=PRIMARY)


async def _take_seat(turn: Turn, debate_id: int, number: int) -> None:
    turn.require_voice()
    found = await turn.call(teams.join, debate_id, number)
    idle_work.request(turn.bot, found.debate)  # for speeches that had no side
    team, seat = found.format.team(number), found.debater(turn.interaction.user.id).seat
    slots = found.format.slots
    chosen_by_team = [slot for slot in slots if slot.or_seat and slot.speakers[0][0] == number]
    may_give = [slot for slot in chosen_by_team if seat in (slot.or_seat, slot.speakers[0][1])]
    fields = [
        ("Your side", cards.position(team.side, found.debate.motion)),
        ("You give", ", ".join(slot.title for slot in slots if (number, seat) in slot.speakers and not slot.or_seat)),
        ("You may give", ", ".join(slot.title for slot in may_give)),
    ]
    body = f"{_consent(found)} I will not ask for your side again. Those on a team do not vote."
    await _confirm(turn, found, render.card(f"You have joined: {team.name}", body, fields))


async def _leave(turn: Turn, debate_id: int | None) -> None:
    found = await turn.call(teams.leave, debate_id)
    told = "You have left the round, and nobody else can add your messages. What you said stays on its record."
    await _confirm(turn, found, render.notice(told))


async def _confirm(turn: Turn, found: Record, reply: Reply) -> None:
    """In private. If the button was on the announcement, that shows the teams as they now are."""
    message = turn.interaction.message
    if message and not message.flags.ephemeral:
        await turn.show(announcement(found))
        await turn.whisper(reply)
    else:
        await turn.show(reply)
