"""A member's edit of a result. The bot may post it, so it faces the rules and guards of a new request."""

from bot.context import Context
from bot.services.assist import follow_ups, scope, sessions
from bot.services.assist.sessions import Session
from bot.services.messages import Caller
from engine.errors import Refusal
from engine.guards.abuse import is_abusive
from engine.guards.length import MAX_CHARACTERS
from engine.guards.links import new_links
from engine.guards.screen import screen
from engine.names import quoted
from engine.text.sentences import sentences

LONGEST_SENTENCE = 100  # words


def edit(context: Context, caller: Caller, session_id: int, text: str) -> None:
    session, text = sessions.owned(context, caller, session_id), text.strip()
    if not text:
        raise Refusal("The text is empty, so I kept it as it was.")
    if text == follow_ups.shown(session)["text"]:
        if session.state.get("edited"):
            sessions.amend(context, caller, session_id, {"edited": None})
    elif text != follow_ups.text_of(session):
        _check(context, caller, session, text)
        sessions.amend(context, caller, session_id, {"edited": text})


def check_again(context: Context, caller: Caller, session_id: int, text: str) -> None:
    """Before an edit is posted, since the server's rules may have changed after it was made."""
    _check(context, caller, sessions.owned(context, caller, session_id), text)


def _check(context: Context, caller: Caller, session: Session, text: str) -> None:
    result = follow_ups.shown(session)
    if is_abusive(text):
        raise Refusal("That edit attacks a person or a group, so I kept the text as it was. Argue against the idea.")
    credits = [unit["source"] for unit in result.get("sources") or result.get("units", ())]
    if links := new_links(text, session.request.get("text") or "", result["text"], *credits):
        raise Refusal(
            f"The link {quoted(links[0])} is in neither your request nor a credited source, so I cannot post it. "
            "Take it out, and send it in a message of your own."
        )
    whole = sentences(text, LONGEST_SENTENCE)
    for passage in _passages(whole):
        screen(context.models, passage)
    # What was added counts by itself too, or the result's own sentences would drown out a banned topic.
    added = [sentence for sentence in whole if sentence not in result["text"]]
    for passage in dict.fromkeys([*_passages(whole), *_passages(added)]):
        scope.motion_for(context, caller, result["topic"], passage)


def _passages(parts: list[str]) -> list[str]:
    """Runs of sentences that are no longer than a request, which is as much as the guards read."""
    passages: list[str] = []
    for part in parts:
        if passages and len(passages[-1]) + len(part) < MAX_CHARACTERS:
            passages[-1] += f" {part}"
        else:
            passages.append(part)
    return passages
