"""How the four kinds of result read, without their buttons."""

from typing import Any

from bot.chat import case_cards, rebuttal_cards, reframe_cards, render
from bot.chat.render import Field, Reply, escape, names
from bot.services.assist import follow_ups
from bot.services.assist.sessions import Session
from bot.services.messages import ArgueResult, PracticeResult, RebutResult
from engine.text.words import words
from engine.values import WRITTEN_FOR_YOU, Side

SIDE_WORDS = {"pro": "for", "con": "against"}


def position(side: str, motion: str) -> str:
    return f"**{SIDE_WORDS[side].capitalize()}** ({side}): {render.brief(motion, 300)}"


def stand(side: Side, result: dict[str, Any]) -> str:
    """The motion once, and what the side maintains only where the motion's own words do not say it."""
    is_plain = words(result["motion"]) == words(result["positions"]["pro"])
    meaning = "" if is_plain else f"\nThat is: {render.brief(result['positions'][side], 300)}"
    return position(side, result["motion"]) + meaning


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
    side = stand(follow_ups.asked_side(session), result)
    if session.command == "practice":
        return rebuttal_cards.move(PracticeResult.model_validate(result), body, side, footer)
    quoting = not (public and session.state.get("borrowed"))
    return rebuttal_cards.rebuttal(RebutResult.model_validate(result), body, side, footer, quoting)


def tagging(result: dict[str, Any]) -> Reply:
    spans = result["spans"]
    body = render.marked(result["text"], [(span["start"], span["end"], span["frame"]) for span in spans])
    fields = [
        ("Frames used", names(dict.fromkeys(span["frame"] for span in spans), "I see none of this set's frames here.")),
        ("Unused", names(result["unused"])),
        ("Motion", render.brief(result["motion"], 300)),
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
