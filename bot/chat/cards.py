"""How the four kinds of result read, without their buttons."""

from typing import Any

from bot.chat import case_cards, rebuttal_cards, reframe_cards, render
from bot.chat.render import Field, Reply, escape, names
from bot.services.assist import follow_ups, practice
from bot.services.assist.sessions import Session
from bot.services.messages import ArgueResult, RebutResult
from engine.values import WRITTEN_FOR_YOU, Side

SIDE_WORDS = {"pro": "for", "con": "against"}


def position(side: str, motion: str) -> str:
    return f"**{SIDE_WORDS[side].capitalize()}** ({side}): {render.brief(motion, 300)}"


def stand(side: Side, result: dict[str, Any]) -> str:
    return "\n".join([position(side, result["motion"]), *_positions(result)])


def _positions(result: dict[str, Any]) -> list[str]:
    return [f"{side.capitalize()} says: {render.brief(says, 300)}" for side, says in result["positions"].items()]


def preview(session: Session, public: bool = False, page: int = 0) -> Reply:
    result = follow_ups.shown(session)
    notes: Field = ("Note", escape("\n".join(result["notes"])))
    if session.command == "frames":
        return tagging(result)
    if session.command == "reframe":
        return reframe_cards.preview(session)
    edited = session.state.get("edited")
    body, footer = escape(follow_ups.text_of(session)), "Edited by you." if edited else ""
    if session.command == "argue":
        fields = [("Motion and side", stand(result["stance"], result)), notes]
        return case_cards.case(ArgueResult.model_validate(result), follow_ups.text_of(session), page, fields, footer)
    understood = stand(follow_ups.asked_side(session), result)
    round_number = len(practice.match_of(session).points) if session.command == "practice" else None
    quoting = not (public and session.state.get("borrowed"))
    rebuttal = RebutResult.model_validate(result)
    return rebuttal_cards.rebuttal(rebuttal, body, understood, footer, round_number, quoting)


def tagging(result: dict[str, Any]) -> Reply:
    spans = result["spans"]
    body = render.marked(result["text"], [(span["start"], span["end"], span["frame"]) for span in spans])
    fields = [
        ("Frames used", names(dict.fromkeys(span["frame"] for span in spans), "I see none of this set's frames here.")),
        ("Unused", names(result["unused"])),
        ("Motion", "\n".join([render.brief(result["motion"], 300), *_positions(result)])),
        ("Note", escape("\n".join(result["notes"]))),
    ]
    return render.card("Frames", body, fields, footer=f"Frame set: {result['frameset']}")


def post(session: Session, member: str) -> Reply:
    result, edited = follow_ups.shown(session), session.state.get("edited")
    fields = [("Posted by", f"<@{session.user_id}>")]
    if session.command == "argue":
        fields.append(("Motion and side", position(result["stance"], result["motion"])))
    if session.command in follow_ups.OPPOSING and not edited:
        quoting = not session.state.get("borrowed")
        fields[:0] = rebuttal_cards.posted_fields(RebutResult.model_validate(result), quoting)
    fields.append(("Drawing on", _credits(result)))
    footer = "Assisted by Rostrum" + (", then edited" if edited else "")
    return render.card("", escape(follow_ups.text_of(session)), fields, footer=footer, author=member)


def _credits(result: dict[str, Any]) -> str:
    credits = [unit["source"] for unit in result.get("sources") or result.get("units", ())]
    if result.get("origin") == "model" and result.get("method") in ("clause", "sentence"):
        credits.insert(0, WRITTEN_FOR_YOU)
    return escape("\n".join(dict.fromkeys(credits)))
