"""A debate in words, as Discord's markup: its teams, times, claims and summary."""

from collections import Counter
from collections.abc import Sequence

from bot.chat import render
from bot.chat.cards import SIDE_WORDS
from bot.chat.render import Field, counted, escape, names
from bot.services.debate import clock
from bot.services.debate.record import Record
from engine.ballots import standings
from engine.flow.sheet import HEADINGS, Sheet
from engine.flow.values import Point
from engine.formats import Team
from engine.values import other_side

CHAIR_READS = "The chair (whoever started it, and moderators) can read and export each speaker's feedback."
PLACES = ("1st", "2nd", "3rd", "4th", "5th")  # a row has five buttons, so no format has more teams
MOST_MENTIONED = 20
MOST_IN_A_CLASH, MOST_OPEN = 4, 2


def motion_and_slide(motion: str, slide: str) -> str:
    return escape(motion) + (f"\n\n**Info slide**\n{escape(slide)}" if slide else "")


def team_name(team: Team) -> str:
    return team.name if team.name == HEADINGS[team.side] else f"{team.name} ({SIDE_WORDS[team.side]})"


def mentions(user_ids: Sequence[int]) -> str:
    more = len(user_ids) - MOST_MENTIONED
    return ", ".join(f"<@{user_id}>" for user_id in user_ids[:MOST_MENTIONED]) + f" and {more} more" * (more > 0)


def duration(seconds: float) -> str:
    minutes, rest = divmod(max(1, round(seconds)), 60)
    return " ".join(counted(count, unit) for count, unit in ((minutes, "minute"), (rest, "second")) if count)


def next_label(found: Record) -> str:
    return "Next speaker" if clock.upcoming(found) < len(found.format.slots) else "Close the speeches"


def claim(sheet: Sheet, point: Point) -> str:
    return f"**{sheet.label(point)}** {render.brief(point.speaker, 32)}: {render.brief(point.claim, 200)}"


def suggestion(found: Record) -> str:
    return "\n".join(
        f"Arguing {SIDE_WORDS[side]}? The other side's favourite frame is **{frame}**."
        for side in HEADINGS
        for frame, _ in found.uses(other_side(side)).most_common(1)
    )


def tally(found: Record) -> list[Field]:
    fields = []
    for side, heading in HEADINGS.items():
        states = Counter(found.sheet.state(point) for point in found.sheet.points if point.side == side)
        parts = ", ".join(f"{count} {state}" for state, count in sorted(states.items()))
        fields.append((heading, f"{counted(states.total(), 'point')}: {parts}." if states else "No points."))
    return fields


def summary(found: Record) -> list[Field]:
    """The count, the main clashes, and then the same facts for each side."""
    sheet = found.sheet
    fields = [("Ballots", _count(found))]
    for number, clash in enumerate(sheet.clashes(), 1):
        lines = [claim(sheet, point) for point in clash.points[:MOST_IN_A_CLASH]]
        if later := clash.points[MOST_IN_A_CLASH:]:
            lines.append(f"It goes on in {', '.join(map(sheet.label, later))}.")
        fields.append((f"Clash {number}", "\n↳ ".join(lines)))
    if sheet.points and len(fields) == 1:
        fields.append(("Clashes", "I found no point that answers another."))
    for side, (heading, points) in zip(HEADINGS, tally(found), strict=True):
        given = found.on(side)
        members = counted(len({speech.user_id for speech in given}), "member")
        lines = [
            f"{counted(len(given), 'speech', 'speeches')} from {members}. {points}",
            f"Frames: {names(f'{frame} ({count})' for frame, count in found.uses(side).most_common())}.",
            *(f"Left open: {claim(sheet, point)}" for point in sheet.open(side)[:MOST_OPEN]),
        ]
        fields.append((heading, "\n".join(lines) if given else "No speeches were added."))
    if unplaced := found.on(None):
        fields.append(("With no side", counted(len(unplaced), "speech", "speeches")))
    return [(heading, text) for heading, text in fields if text]


def _count(found: Record) -> str:
    ballots = found.ballots
    if not ballots:
        return "" if ballots is None else "Nobody voted."
    placed = standings(found.format, ballots)
    if not found.format.ranked:
        by_number = sorted(placed, key=lambda each: each.team.number)
        return "\n".join(f"{team_name(each.team)}: {counted(each.firsts, 'vote')}" for each in by_number)
    shared = Counter(each.place for each in placed)
    return "\n".join(
        f"**{'Joint ' * (shared[each.place] > 1)}{PLACES[each.place - 1]}**: {team_name(each.team)}, "
        f"{counted(each.points, 'point')} and {counted(each.firsts, 'first place')}"
        for each in placed
    )
