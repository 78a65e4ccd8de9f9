"""What a stored result now says, and the request that each of its buttons leads to."""

import re
import secrets
from dataclasses import dataclass
from typing import Any

from bot.context import Context
from bot.services.assist import sessions
from bot.services.assist.sessions import Origin, Session
from bot.services.messages import Caller
from engine.errors import Refusal
from engine.guards.length import MAX_CHARACTERS
from engine.text.normalise import fingerprint
from engine.values import Side, other_side

MOST_AVOIDED = 30
OPPOSING = ("rebut", "practice")  # the commands whose result takes the other side from the text sent in


@dataclass(frozen=True)
class FollowUp:
    name: str
    request: dict[str, Any]
    origin: Origin = Origin()


def shown(session: Session) -> dict[str, Any]:
    """The result, with the offer that the member picked in place of the first."""
    if session.result is None:
        raise Refusal("Choose a side first.")
    offers = session.result.get("offers")
    return session.result | offers[session.state.get("offer", 0)] if offers else session.result


def text_of(session: Session) -> str:
    text: str = session.state.get("edited") or shown(session)["text"]
    return text


def is_borrowed(session: Session) -> bool:
    """Whether its text is another member's, which nobody else may post."""
    return session.command in ("reframe", "frames") and bool(session.state.get("borrowed"))


def another(session: Session) -> FollowUp:
    result = shown(session)
    if session.command in OPPOSING:
        seen = used_units(session)
    else:
        seen = [*session.request["avoid"], result["text"], *(offer["text"] for offer in result.get("offers", ()))]
    changes = {"avoid": list(dict.fromkeys(seen))[-MOST_AVOIDED:], "seed": secrets.randbits(31)}
    if session.command == "argue":
        changes["deepens"] = []
    else:
        changes["side"] = asked_side(session)
    if session.command in OPPOSING:
        changes["answered"] = [*session.request["answered"], result["answers"]][-MOST_AVOIDED:]
    return _again(session, changes)


def opposite(session: Session) -> FollowUp:
    """The opposing case, or the same request with the member's side corrected."""
    if session.command == "argue":
        return _again(session, {"stance": other_side(shown(session)["stance"]), "avoid": [], "deepens": []})
    return with_side(session, other_side(asked_side(session)))


def deeper(session: Session) -> FollowUp:
    """The same case, with one more of its points developed."""
    units = shown(session)["units"]
    return _again(session, {"deepens": [(unit["role"], fingerprint(unit["text"])) for unit in units]})


def with_side(session: Session, side: Side) -> FollowUp:
    return _again(session, {"side": side})


def with_frame(session: Session, frame: str) -> FollowUp:
    """A reframe that found nothing, asked again with this frame to add, or with the same ones if it is empty."""
    return _again(session, {"add": [frame] if frame else session.request["add"], "seed": secrets.randbits(31)})


def onward(session: Session, name: str) -> FollowUp:
    """Reframe or rebut what the result says."""
    result, text = shown(session), text_of(session)
    if len(text) > MAX_CHARACTERS and session.command == "argue" and not session.state.get("edited"):
        text = " ".join(unit["text"] for unit in result["units"] if unit["role"] != "con")[:MAX_CHARACTERS]
        text = re.sub(r"(?<=[.!?])[^.!?]*$", "", text)
    side = None if session.state.get("edited") else result.get("side") or result.get("stance")
    request = {"text": text, "topic": result["topic"], "side": side}
    return FollowUp(name, request, _after(session, {"borrowed": is_borrowed(session)}))


def asked_side(session: Session) -> Side:
    """The side of the text that was sent in."""
    side: Side = shown(session)["side"]
    return other_side(side) if session.command in OPPOSING else side


def used_units(session: Session) -> list[str]:
    result = shown(session)
    return [*session.request["avoid"], *(source["text"] for source in result["sources"]), result["text"]]


def back(context: Context, caller: Caller, session_id: int) -> Session:
    """Take back the member's edit, or else return to the result that this one came from."""
    session = sessions.owned(context, caller, session_id)
    if session.state.get("edited"):
        return sessions.amend(context, caller, session_id, {"edited": None})
    if session.parent_id is None:
        raise Refusal("This is the first step, so there is nothing to go back to.")
    return sessions.owned(context, caller, session.parent_id)


def _again(session: Session, changes: dict[str, Any]) -> FollowUp:
    topic = session.result["topic"] if session.result else session.request["topic"]
    request = session.request | {"topic": topic} | changes
    kept = {name: value for name, value in session.state.items() if name == "borrowed"}
    return FollowUp(session.command, request, _after(session, kept))


def _after(session: Session, state: dict[str, Any]) -> Origin:
    return Origin(parent_id=session.id, author_id=session.author_id, state=state)
