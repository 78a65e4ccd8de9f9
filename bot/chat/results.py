"""Showing a result with its buttons, and what each of them does."""

import discord

from bot.chat import (
    brief_buttons,
    cards,
    case_cards,
    controls,
    critique_cards,
    mentions,
    rebuttal_cards,
    reframe_cards,
    render,
)
from bot.chat.controls import PRIMARY, SECONDARY, action
from bot.chat.render import Reply
from bot.chat.turn import Turn
from bot.services.assist import follow_ups, practice, sessions
from bot.services.assist.follow_ups import FollowUp
from bot.services.assist.sessions import Session
from bot.services.messages import ArgueResult, CritiqueResult, PracticeResult
from bot.worker import jobs
from engine.errors import Refusal
from engine.guards import length
from engine.names import parse_side


async def carry_out(turn: Turn, step: FollowUp) -> Session:
    if step.request.get("text") is not None:
        text = mentions.named(turn.interaction, step.request["text"])
        step = FollowUp(step.name, step.request | {"text": text}, step.origin)
        length.checked(text, length.longest_for(step.name))  # before it takes a place in the queue
    typed = [*dict(iter(turn.interaction.namespace)).values()]
    origin = step.origin.model_copy(update={"typed_topic": step.request.get("topic") in typed})
    session_id = await turn.job(jobs.for_request(step.name, step.request), step.request, origin)
    session = await turn.call(sessions.owned, session_id)
    if step.name == "argue" and session.result and session.result["brief"]:
        turn.later(jobs.BRIEF_FINISH, session.result["brief"])
    return session


async def answer(turn: Turn, step: FollowUp) -> None:
    """Carry out a new request, and show it to the member or, where the server wants that, to everyone."""
    session = await carry_out(turn, step)
    is_private = session.command == "critique" or follow_ups.is_borrowed(session)
    if turn.rules.replies == "public" and session.result and not is_private:
        await turn.publish(_about(session, view(session, public=True)), view(session))
    else:
        await turn.show(view(session))


async def replace(turn: Turn, session: Session, page: int = 0) -> None:
    """Show a session in the message whose button was pressed."""
    public = turn.is_on_public_message
    if public and session.state.get("edited"):
        _allow_edits(turn)
    if public and follow_ups.is_borrowed(session):
        raise Refusal("That step holds another member's words, so I will not show it in public. Open it in /history.")
    await turn.show(_about(session, view(session, public, page)))


def _about(session: Session, reply: Reply) -> Reply:
    given = filter(None, map(session.request.get, ("text", "slide")))
    return reply.about((session.result or {}).get("topic", ""), *given, is_typed=bool(session.state.get("edited")))


def view(session: Session, public: bool = False, page: int = 0) -> Reply:
    key, kind = session.id, session.command
    if "refusal" in session.state:
        tries = [try_frame.button(f"Try {frame}", key, frame) for frame in session.state["frames"]]
        tries += [try_frame.button("Another", key, ""), *([back.button("Back", key)] if session.parent_id else [])]
        return reframe_cards.nothing(session).with_buttons(tries)
    if session.result is None:
        motion = render.brief(session.state["motion"], 300)
        asking = render.card("Which side is it on?", f"I cannot tell whether that argues for or against: **{motion}**")
        return asking.with_buttons([take_side.button("For", key, "pro"), take_side.button("Against", key, "con")])
    if kind == "critique":
        return _critique(key, CritiqueResult.model_validate(session.result))
    if kind == "brief":
        return brief_buttons.view(session, public)
    if kind == "practice":
        return _practice(session, public)
    undo = back.button("Back", key) if session.parent_id or session.state.get("edited") else None
    onwards = [
        onward.button("Reframe again" if kind == "reframe" else "Reframe", key, "reframe"),
        onward.button("Rebut", key, "rebut"),
    ]
    card = cards.preview(session, public, page)
    if kind == "frames":
        return card.with_buttons([onward.button("Reframe", key, "reframe", style=PRIMARY), onwards[1], undo])
    if kind == "argue":
        likely = None if session.state.get("edited") else develop.button("Develop", key)
        pages = range(len(case_cards.pages(follow_ups.text_of(session))))
        choices = [turn_page.button(f"Page {number + 1}", key, number) for number in pages if number != page]
        rare = [sources.button("Sources", key), opposite.button("Other side", key)]
    else:
        likely = spar.button("Practice", key) if kind == "rebut" else None
        choices = [
            pick.button(f"Use {offer['frame']}", key, number)
            for number, offer in enumerate(session.result.get("offers", []))
            if number != session.state.get("offer", 0)
        ]
        rare = [*([why.button("Why", key)] if kind == "reframe" else []), opposite.button("Wrong side", key)]
    menu = controls.more(*rare, *onwards, undo)
    return card.with_buttons([*_own_buttons(session, PRIMARY), likely], choices[: render.ROW], [menu])


def _own_buttons(session: Session, style: discord.ButtonStyle) -> list[controls.Button | None]:
    """`style` is that of Post."""
    key, posted = session.id, session.posted_at is not None
    posting = post.button("Posted" if posted else "Post", key, style=style, disabled=posted)
    return [
        None if follow_ups.is_borrowed(session) else posting,
        edit.button("Edit", key),
        another.button("Another", key),
    ]


def _practice(session: Session, public: bool) -> Reply:
    key, result = session.id, PracticeResult.model_validate(session.result)
    reply, undo = spar.button("Reply", key, style=PRIMARY), back.button("Back", key)
    if result.match.over or session.request.get("sums_up"):
        return rebuttal_cards.coaching(result.match, result.text).with_buttons([undo if result.match.over else reply])
    own = _own_buttons(session, SECONDARY) if result.sources else []  # with none, it only said where a point came from
    menu = controls.more(undo if session.parent_id or session.state.get("edited") else None)
    return cards.preview(session, public).with_buttons([reply, sum_up.button("Sum up", key), *own], [menu])


def _critique(key: int, result: CritiqueResult) -> Reply:
    if result.side is None:
        sides = [take_side.button("It is for", key, "pro"), take_side.button("It is against", key, "con")]
        return critique_cards.card(result, render.brief(result.motion, 300)).with_buttons(sides)
    card = critique_cards.card(result, cards.position(result.side, result.motion))
    return card.with_buttons([opposite.button("Wrong side", key)])


def _allow_edits(turn: Turn) -> None:
    if turn.rules.post_edits == "off":
        raise Refusal("This server's moderators do not let me post edited text. Copy it into a message of your own.")


async def _owned(turn: Turn, key: str) -> Session:
    return await turn.call(sessions.owned, int(key))


@action("post", "update")
async def post(turn: Turn, key: str) -> None:
    session = await _owned(turn, key)
    if follow_ups.is_borrowed(session):
        raise Refusal("These are another member's words, so they cannot be posted.")
    reply = cards.post(session, turn.interaction.user.display_name)
    await turn.gate.reserve()
    if session.state.get("edited"):
        _allow_edits(turn)
        await turn.job(jobs.EDIT_CHECK, session.id, session.state["edited"])
    await turn.call(sessions.claim_post, session.id)
    try:
        await turn.announce(_about(session, reply))
    except Exception:
        await turn.call(sessions.release_post, session.id)
        raise
    await replace(turn, await _owned(turn, key))


@action("edit", "modal")
async def edit(turn: Turn, key: str) -> None:
    text = follow_ups.text_of(await _owned(turn, key))
    if len(text) > render.INPUT:
        raise Refusal(f"Discord's editor takes {render.INPUT:,} characters. Ask for a shorter case to edit it here.")
    await turn.ask(edited.modal("Edit or copy", [controls.text_input("text", "Your text", render.INPUT, text)], key))


@action("edited", "update")
async def edited(turn: Turn, key: str, text: str) -> None:
    if turn.is_on_public_message:  # the edit will show there at once
        _allow_edits(turn)
        turn.require_voice()
    await turn.job(jobs.EDIT, int(key), mentions.named(turn.interaction, text))
    await replace(turn, await _owned(turn, key))


@action("another", "update")
async def another(turn: Turn, key: str) -> None:
    await replace(turn, await carry_out(turn, follow_ups.another(await _owned(turn, key))))


@action("develop", "update")
async def develop(turn: Turn, key: str) -> None:
    await replace(turn, await carry_out(turn, follow_ups.deeper(await _owned(turn, key))))


@action("page", "update")
async def turn_page(turn: Turn, key: str, number: str) -> None:
    session = await _owned(turn, key)
    await replace(turn, session, min(int(number), len(case_cards.pages(follow_ups.text_of(session))) - 1))


@action("opposite", "update")
async def opposite(turn: Turn, key: str) -> None:
    await replace(turn, await carry_out(turn, follow_ups.opposite(await _owned(turn, key))))


@action("side", "update")
async def take_side(turn: Turn, key: str, side: str) -> None:
    await replace(turn, await carry_out(turn, follow_ups.with_side(await _owned(turn, key), parse_side(side))))


@action("frame", "update")
async def try_frame(turn: Turn, key: str, frame: str) -> None:
    await replace(turn, await carry_out(turn, follow_ups.with_frame(await _owned(turn, key), frame)))


@action("pick", "update")
async def pick(turn: Turn, key: str, number: str) -> None:
    await replace(turn, await turn.call(sessions.amend, int(key), {"offer": int(number), "edited": None}))


@action("back", "update")
async def back(turn: Turn, key: str) -> None:
    await replace(turn, await turn.call(follow_ups.back, int(key)))


@action("onward")
async def onward(turn: Turn, key: str, name: str) -> None:
    await answer(turn, follow_ups.onward(await _owned(turn, key), name))


@action("why")
async def why(turn: Turn, key: str) -> None:
    await turn.show(reframe_cards.why(await _owned(turn, key)))


@action("sources")
async def sources(turn: Turn, key: str) -> None:
    await turn.show(case_cards.sources(ArgueResult.model_validate((await _owned(turn, key)).result)))


@action("open")
async def reopen(turn: Turn, key: str) -> None:
    await turn.show(view(await _owned(turn, key)))


@action("spar", "modal")
async def spar(turn: Turn, key: str) -> None:
    await _owned(turn, key)
    await turn.ask(sparred.modal("Practice", [controls.text_input("text", "Your answer", length.MAX_CHARACTERS)], key))


@action("sparred")
async def sparred(turn: Turn, key: str, text: str) -> None:
    await turn.show(view(await carry_out(turn, practice.reply(await _owned(turn, key), text))))


@action("sum")
async def sum_up(turn: Turn, key: str) -> None:
    await turn.show(view(await carry_out(turn, practice.summary(await _owned(turn, key)))))
