"""The debating formats that ship with Rostrum: their teams, speaking orders and times."""

import tomllib
from dataclasses import dataclass
from functools import cache
from typing import Any

from engine.library import ASSETS
from engine.names import choose, slug
from engine.values import Side

OPEN = "open"


@dataclass(frozen=True)
class Team:
    number: int  # from 1, in the order of the file
    name: str
    side: Side
    seats: int | None = None  # none for any number


@dataclass(frozen=True)
class Slot:
    """One speech or period of questions."""

    title: str
    minutes: int
    speakers: tuple[tuple[int, int], ...]  # each as a team's number and a seat in it, from 1
    or_seat: int | None = None  # another seat that the team may choose to give it
    takes_points: bool = True  # of information, in a format that has them


@dataclass(frozen=True)
class Format:
    id: str
    name: str
    teams: tuple[Team, ...]
    slots: tuple[Slot, ...] = ()
    warning: int = 0  # seconds before the end of a slot
    protected: int = 0  # seconds before points of information open, if there are any. They close at the warning
    ranked: bool = False  # whether a ballot puts all the teams in order
    note: str = ""
    aliases: tuple[str, ...] = ()

    def team(self, number: int) -> Team:
        return self.teams[number - 1]


@cache
def formats() -> dict[str, Format]:
    """By id, the simplest first."""
    files = sorted((ASSETS / "formats").glob("*.toml"))
    found = [_format(path.stem, tomllib.loads(path.read_text("utf-8"))) for path in files]
    return {each.id: each for each in sorted(found, key=lambda each: len(each.slots))}


def find(name: str) -> Format:
    aliased = (each for each in formats().values() if slug(name) in each.aliases)
    return next(aliased, None) or formats()[choose(name, formats(), "format")]


def _format(format_id: str, table: dict[str, Any]) -> Format:
    teams = tuple(Team(number, **team) for number, team in enumerate(table.pop("teams"), 1))
    slots = tuple(Slot(**slot | {"speakers": tuple(map(tuple, slot["speakers"]))}) for slot in table.pop("slots", ()))
    return Format(format_id, teams=teams, slots=slots, aliases=tuple(table.pop("aliases", ())), **table)
