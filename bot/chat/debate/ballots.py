"""/debate vote: a secret ballot for those who did not speak."""

from discord import app_commands

from bot.chat import render, suggest
from bot.chat.controls import PRIMARY, action
from bot.chat.debate import write_up
from bot.chat.debate.group import group
from bot.chat.render import escape
from bot.chat.turn import Turn, command
from bot.services.debate import record, teams
from engine.names import parse_side

SECRET = "Your ballot is secret. The count is shown when the debate ends."


@group.command(description="Cast a secret ballot, if you did not speak")
@app_commands.describe(side="Who won: pro (for) or con (against). Leave it empty to choose by button")
@app_commands.autocomplete(side=suggest.stances)
@command()
async def vote(turn: Turn, side: str | None = None) -> None:
    await _ballot(turn, None, side)


@action("ballot")
async def ask(turn: Turn, debate_id: str) -> None:
    await _ballot(turn, int(debate_id), None)


@action("vote", "update")
async def cast(turn: Turn, debate_id: str, team: str) -> None:
    await _cast(turn, int(debate_id), int(team))


async def _ballot(turn: Turn, debate_id: int | None, side: str | None) -> None:
    found = await turn.call(record.current, debate_id)
    teams.require_judge(found, turn.caller)
    offered = [team for team in found.format.teams if not side or team.side == parse_side(side)]
    if len(offered) == 1:
        await _cast(turn, found.debate.id, offered[0].number)
        return
    card = render.card("Who won?", escape(found.debate.motion), footer=f"You vote once. {SECRET}")
    buttons = [cast.button(write_up.team_name(team), found.debate.id, team.number, style=PRIMARY) for team in offered]
    await turn.show(card.with_buttons(buttons))


async def _cast(turn: Turn, debate_id: int, number: int) -> None:
    found = await turn.call(teams.vote, debate_id, number)
    await turn.show(render.notice(f"You voted: {found.format.team(number).name}. {SECRET}"))
