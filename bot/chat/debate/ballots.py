"""/debate vote: a secret ballot for those who did not speak."""

from discord import app_commands

from bot.chat import render, suggest
from bot.chat.controls import PRIMARY, action
from bot.chat.debate import write_up
from bot.chat.debate.group import group
from bot.chat.render import escape
from bot.chat.turn import Turn, command
from bot.services.debate import record, teams
from bot.services.debate.record import Record
from engine.names import parse_side

SECRET = "Your ballot is secret. The count is shown when the debate ends."


@group.command(description="Cast a secret ballot, if you did not speak")
@app_commands.describe(side="Who won: pro (for) or con (against). Leave it empty to choose, or to rank, by button")
@app_commands.autocomplete(side=suggest.stances)
@command()
async def vote(turn: Turn, side: str | None = None) -> None:
    await _ballot(turn, None, side)


@action("ballot")
async def ask(turn: Turn, debate_id: str) -> None:
    await _ballot(turn, int(debate_id), None)


@action("vote", "update")
async def cast(turn: Turn, debate_id: str, *numbers: str) -> None:
    """A ranking is built up in its buttons' ids, and counts only once it is whole."""
    await _go_on(turn, await turn.call(record.current, int(debate_id)), list(map(int, numbers)))


async def _ballot(turn: Turn, debate_id: int | None, side: str | None) -> None:
    found = await turn.call(record.current, debate_id)
    offered = [team for team in found.format.teams if not side or team.side == parse_side(side)]
    await _go_on(turn, found, [offered[0].number] if len(offered) == 1 else [])


async def _go_on(turn: Turn, found: Record, placed: list[int]) -> None:
    teams.require_judge(found, turn.caller)
    key, is_ranked = found.debate.id, found.format.ranked
    left = [team for team in found.format.teams if team.number not in placed]
    if placed and (not is_ranked or len(left) == 1):
        placed += [team.number for team in left if is_ranked]
        await turn.call(teams.vote, key, placed)
        await turn.show(render.notice(f"You voted: {', then '.join(_names(found, placed))}. {SECRET}"))
        return
    title = f"Who came {write_up.PLACES[len(placed)]}?" if is_ranked else "Who won?"
    so_far = [("So far", ", then ".join(_names(found, placed)))]
    card = render.card(title, escape(found.debate.motion), so_far, footer=f"You vote once. {SECRET}")
    buttons = [cast.button(write_up.team_name(team), key, *placed, team.number, style=PRIMARY) for team in left]
    await turn.show(card.with_buttons(buttons, [cast.button("Start again", key) if placed else None]))


def _names(found: Record, numbers: list[int]) -> list[str]:
    return [found.format.team(number).name for number in numbers]
