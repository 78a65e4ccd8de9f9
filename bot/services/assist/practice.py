"""Sparring: the member answers a rebuttal, the bot replies, and it keeps track of which points were met."""

from typing import Any

from bot.context import Context
from bot.services.assist import follow_ups, scope, sessions, use_cases
from bot.services.assist.sessions import Origin, Session
from bot.services.messages import Caller, RebutRequest
from bot.services.pool import pools
from engine.errors import Refusal
from engine.guards import length
from engine.models.registry import Models
from engine.values import Pool

ROUNDS = 5
FEWEST_WORDS = 3
MEETS, MEETS_IN_POOL = 0.3, 0.05  # cosines
FEWEST_TO_AVERAGE = 20


def points(session: Session) -> list[dict[str, Any]]:
    """The bot's points so far, each with its "text" and whether it was "answered"."""
    if "summary" in session.state:
        return list(session.state["summary"])
    return [*session.state.get("earlier", ()), {"text": follow_ups.shown(session)["text"], "answered": False}]


def answer(context: Context, caller: Caller, session_id: int, text: str) -> dict[str, Any]:
    """The job for one round. It gives the session to show next, and says why if the practice is "over"."""
    length.checked(text)
    if len(text.split()) < FEWEST_WORDS:
        raise Refusal("That is too short for me to answer. Press Practice again and give a reason.")
    session = sessions.owned(context, caller, session_id)
    result, made = follow_ups.shown(session), points(session)
    with context.models.loading():
        from engine.guards.screen import screen
    screen(context.models, text)
    topic = scope.motion_for(context, caller, result["topic"], text).topic
    pool = pools.pool(context, caller.guild_id, topic) if topic else None
    met = meets(context.models, pool, text, [point["text"] for point in made])
    made = [point | {"answered": point["answered"] or hit} for point, hit in zip(made, met, strict=True)]
    over = f"That was round {ROUNDS} of {ROUNDS}."
    if len(made) < ROUNDS:
        side, used = follow_ups.asked_side(session), follow_ups.used_units(session)
        request = RebutRequest(text=text, topic=result["topic"], side=side, avoid=used)
        origin = Origin(parent_id=session.id, author_id=session.author_id, state={"earlier": made})
        try:
            return {"session": use_cases.run_and_store(context, caller, "rebut", request, origin)[0], "over": ""}
        except Refusal as refusal:
            over = f"I have no reply to that. {refusal}"
    sessions.amend(context, caller, session_id, {"summary": made})
    return {"session": session_id, "over": over}


def meets(models: Models, pool: Pool | None, reply: str, made: list[str]) -> list[bool]:
    """Whether the reply takes up each point. All of a topic's texts are alike, so their average is taken out first."""
    vectors, threshold = models.encoder.embed([reply, *made]), MEETS
    if pool and len(pool.units) >= FEWEST_TO_AVERAGE:
        vectors, threshold = vectors - pool.vectors.mean(axis=0), MEETS_IN_POOL
        vectors /= (vectors**2).sum(axis=1, keepdims=True) ** 0.5
    return [bool(cosine >= threshold) for cosine in vectors[1:] @ vectors[0]]
