"""What a debate's ballots add up to. A ballot is teams' numbers from the first down, and may name only the first."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.formats import Format, Team


@dataclass(frozen=True)
class Standing:
    team: Team
    place: int  # from 1, and shared by teams that are level
    points: int  # of four teams, 3 for each first, 2 for a second and 1 for a third
    firsts: int


def standings(format: Format, ballots: Sequence[Sequence[int]]) -> list[Standing]:
    """By points, and then by first places."""
    scores = {
        team: (
            sum(len(format.teams) - 1 - ballot.index(team.number) for ballot in ballots if team.number in ballot),
            sum(ballot[0] == team.number for ballot in ballots),
        )
        for team in format.teams
    }
    placed = (Standing(team, 1 + sum(other > own for other in scores.values()), *own) for team, own in scores.items())
    return sorted(placed, key=lambda standing: standing.place)
