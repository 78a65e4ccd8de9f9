"""The buttons under a brief: its exports, and a moderator's review of its drafted points."""

import asyncio

from bot.chat import brief_cards, controls, render
from bot.chat.controls import DANGER, PRIMARY, action
from bot.chat.render import Reply, escape
from bot.chat.turn import Turn
from bot.services.assist import brief_exports, sessions
from bot.services.assist.sessions import Session
from bot.services.messages import BriefResult
from bot.services.pool import brief_review
from bot.worker import jobs
from engine.importers.entries import MAX_CHARACTERS
from engine.values import MODEL_DRAFTED


def view(session: Session, public: bool) -> Reply:
    result = BriefResult.model_validate(session.result)
    exports = [export.button(name, session.id, suffix) for suffix, (name, _) in brief_exports.FORMATS.items()]
    reviewable = session.guild_id and any(unit.source == MODEL_DRAFTED for unit in result.units)
    moderating = [review.button("Review", result.brief) if reviewable else None]
    return brief_cards.brief(result).with_buttons(exports, moderating)


@action("brief-export")
async def export(turn: Turn, key: str, suffix: str) -> None:
    result = BriefResult.model_validate((await turn.call(sessions.owned, int(key))).result)
    data = await asyncio.to_thread(brief_exports.exported, result, suffix)
    await turn.send_files("Here is the brief.", render.Upload(f"brief.{suffix}", data))


@action("brief-review", access="moderator")
async def review(turn: Turn, brief_id: str) -> None:
    await _show(turn, brief_id, 0)


@action("brief-skip", "update", "moderator")
async def skip(turn: Turn, brief_id: str, place: str) -> None:
    await _show(turn, brief_id, int(place) + 1)


@action("brief-keep", "update", "moderator")
async def keep(turn: Turn, brief_id: str, place: str, key: str, text: str | None = None) -> None:
    await turn.job(jobs.BRIEF_KEEP, brief_id, key, text)
    await _show(turn, brief_id, int(place))


@action("brief-edit", "modal", "moderator")
async def edit(turn: Turn, brief_id: str, place: str, key: str) -> None:
    found = await turn.call(brief_review.waiting, brief_id)
    box = controls.text_input("text", "The point", MAX_CHARACTERS, found.points[found.attempt_of(key)].text)
    await turn.ask(keep.modal("Edit and keep", [box], brief_id, place, key))


@action("brief-remove", "update", "moderator")
async def remove(turn: Turn, brief_id: str, place: str, key: str) -> None:
    await turn.call(brief_review.remove, brief_id, key)
    await _show(turn, brief_id, int(place))


async def _show(turn: Turn, brief_id: str, place: int) -> None:
    found = await turn.call(brief_review.waiting, brief_id)
    points = list(found.points.values())
    if not points:
        await turn.show(render.notice("Every drafted point of this brief has been dealt with."))
        return
    place %= len(points)
    point = points[place]
    fields = [
        ("It argues", escape(found.brief.pro if point.side == "pro" else found.brief.con)),
        ("In answer to", "\n".join(escape(other.text) for other in points if other.key in point.answers)),
    ]
    footer = "A point that you keep joins this server's pool, with its motion, and does not expire."
    which = (brief_id, place, point.key)
    buttons = [
        keep.button("Keep", *which, style=PRIMARY),
        edit.button("Edit", *which),
        remove.button("Remove", *which, style=DANGER),
        skip.button("Next", brief_id, place),
    ]
    title = f"Drafted point {place + 1} of {len(points)}"
    await turn.show(render.card(title, escape(point.text), fields, footer=footer).with_buttons(buttons))
