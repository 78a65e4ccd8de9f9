"""A member's stored requests and results, which buttons and /history return to."""

from typing import Any

from bot.context import Context
from bot.services.assist.authorship import InSight
from bot.services.messages import Caller, Message, Request, Result
from engine.errors import Refusal
from storage import authors, erasures, sessions
from storage.sessions import Session

RECENT = 20
GONE = "That result has expired or was erased. Run the command again."


class Origin(Message):
    """How a request came about."""

    parent_id: int | None = None  # the session whose button was pressed
    author_id: int | None = None  # the other member whose words it holds, so that their erasure reaches it
    motion_author_id: int | None = None  # likewise, the one whose words its motion is in
    typed_topic: bool = False  # whether the member gave the request's topic in a command
    state: dict[str, Any] = {}


def store(
    context: Context, caller: Caller, name: str, request: Request, result: Result | None, origin: Origin, seen: InSight
) -> int:
    """With everyone whose words it holds: those that its origin names, those that it quotes, and the last step's."""
    asked, answer = request.model_dump(mode="json"), result.model_dump(mode="json") if result else None
    quoted = seen.authors_of(asked, answer, origin.typed_topic or bool(origin.parent_id))
    with context.database.write() as connection:
        sessions.expire(connection, context.cutoff)  # here too, since the terminal has no sweeper
        if origin.parent_id:
            parent = sessions.get(connection, origin.parent_id, context.cutoff)
            if parent is None:
                raise Refusal(GONE)  # erased while this request was waiting, so its text must not come back
            origin = origin.model_copy(update={"motion_author_id": parent.motion_author_id})
            quoted |= authors.of_session(connection, parent.id)
        others = {one for one in (*quoted, origin.author_id, origin.motion_author_id) if one and one != caller.user_id}
        if erasures.any_since(connection, others, seen.at):
            raise Refusal("That drew on words that their author has just erased. Run the command again.")
        session_id = sessions.add(
            connection,
            **caller.model_dump(exclude={"parent_channel_id"}),
            **origin.model_dump(exclude={"typed_topic"}),
            command=name,
            request=asked,
            result=answer,
        )
        authors.record(connection, session_id, others)
        return session_id


def owned(context: Context, caller: Caller, session_id: int) -> Session:
    with context.database.read() as connection:
        session = sessions.get(connection, session_id, context.cutoff)
    if session is None:
        raise Refusal(GONE)
    if (session.user_id, session.guild_id) != (caller.user_id, caller.guild_id):
        raise Refusal("Only the member who asked can use these buttons. Run the command yourself to get your own.")
    return session


def history(context: Context, caller: Caller, limit: int) -> list[Session]:
    """The member's own results in this server, newest first."""
    if caller.user_id is None:
        return []
    with context.database.read() as connection:
        return sessions.latest(connection, context.cutoff, limit, user_id=caller.user_id, guild_id=caller.guild_id)


def recent_sources(context: Context, caller: Caller) -> list[str]:
    """The texts of the units lately used in this channel, newest first."""
    if caller.channel_id is None:
        return []
    with context.database.read() as connection:
        recent = sessions.latest(connection, context.cutoff, RECENT, channel_id=caller.channel_id)
    results = [
        part
        for session in recent
        if session.result and session.command != "brief"
        for part in (session.result, *session.result.get("offers", ()))
    ]
    units = [unit for result in results for unit in (*result.get("sources", ()), *result.get("units", ()))]
    return list(dict.fromkeys(unit["text"] for unit in units))


def amend(context: Context, caller: Caller, session_id: int, state: dict[str, Any]) -> Session:
    """Record what the member did with a result. They may then post it again."""
    session = owned(context, caller, session_id)
    with context.database.write() as connection:
        sessions.set_state(connection, session_id, session.state | state)
        sessions.release_post(connection, session_id)
    return owned(context, caller, session_id)


def claim_post(context: Context, caller: Caller, session_id: int) -> None:
    with context.database.write() as connection:
        if not sessions.claim_post(connection, session_id):
            raise Refusal("You have already posted this. Press Another or Edit for something new.")


def release_post(context: Context, caller: Caller, session_id: int) -> None:
    with context.database.write() as connection:
        sessions.release_post(connection, session_id)
