"""A moderator keeps, edits or removes drafted points. The caller's permission is the chat layer's to check."""

from dataclasses import dataclass, replace

from bot.context import Context
from bot.services.messages import Caller
from bot.services.pool import editing, kept_briefs
from engine.errors import Refusal
from engine.values import Unit
from storage import briefs, units
from storage.briefs import StoredBrief

KEPT, EDITED = "model-drafted, kept by a moderator", "model-drafted, edited by a moderator"
GONE = "That point has been dealt with, or its brief has expired. Run /brief again."


@dataclass(frozen=True)
class Waiting:
    """A brief's points that no moderator has dealt with, by the attempts that drafted them."""

    brief: StoredBrief
    points: dict[str, Unit]

    def attempt_of(self, key: str) -> str:
        for attempt, unit in self.points.items():
            if unit.key == key:
                return attempt
        raise Refusal(GONE)


def waiting(context: Context, caller: Caller, brief_id: str) -> Waiting:
    brief = kept_briefs.by_id(context, caller, brief_id)
    if brief is None:
        raise Refusal(GONE)
    with context.database.read() as connection:
        drafts = briefs.drafts(connection, brief_id)
    return Waiting(
        brief,
        {one.attempt: one.unit for one in drafts if one.unit and one.unit.role == "point" and one.unit.stands_alone},
    )


def keep(context: Context, caller: Caller, brief_id: str, key: str, text: str | None) -> None:
    """Move the point, in the moderator's words if they give any, into the server's own pool, where it stays."""
    found = waiting(context, caller, brief_id)
    attempt = found.attempt_of(key)
    unit = found.points[attempt]
    text = unit.text if text is None else text
    entry = editing.checked_entry(
        found.brief.motion, unit.side, text, "point", "", KEPT if text == unit.text else EDITED
    )
    job, _ = editing.staged(context, caller, replace(entry, appeal=unit.appeal, answers=unit.answers))
    job.commit()
    with context.database.write() as connection:
        briefs.withdraw(connection, brief_id, attempt)


def remove(context: Context, caller: Caller, brief_id: str, key: str) -> None:
    """The answers that were drafted for it go too."""
    found = waiting(context, caller, brief_id)
    answers = [attempt for attempt, unit in found.points.items() if key in unit.answers]
    with context.database.write() as connection:
        for attempt in (found.attempt_of(key), *answers):
            briefs.withdraw(connection, brief_id, attempt)
        units.log(connection, caller.guild_id, caller.user_id, "Removed a drafted point from a brief")
