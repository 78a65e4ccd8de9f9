"""Adding a speech by command, form or message menu, and the card on which its speaker can change it."""

from contextlib import suppress

import discord
from discord import app_commands

from bot.chat import attached, cards, controls, mentions, menus, render, suggest
from bot.chat.controls import DANGER, PRIMARY, action
from bot.chat.debate import idle_work, links, write_up
from bot.chat.debate.group import group
from bot.chat.render import Reply, escape
from bot.chat.turn import Interaction, Turn, command
from bot.services.debate import record, speeches
from bot.services.debate.record import Record, Speech
from bot.services.debate.speeches import Words
from bot.worker import jobs
from engine.errors import Refusal
from engine.guards.length import LONGEST_SPEECH
from engine.names import parse_side
from engine.values import Side, other_side

LISTED = 20
BOXES = ("text", "text2", "text3", "text4")  # of the form, since one holds a quarter of the longest speech
SHOWN = 4000  # characters of a speech on its private card


@group.command(description="Add a speech or a point of yours to the debate")
@app_commands.describe(
    argument="Your words. Leave it empty to write a long speech in a form",
    file=f"The speech as a text file, of up to {LONGEST_SPEECH:,} characters",
    side="For or against the motion. You need give it only once",
)
@app_commands.autocomplete(side=suggest.stances)
async def add(
    interaction: Interaction,
    argument: str | None = None,
    side: str | None = None,
    file: discord.Attachment | None = None,
) -> None:
    is_empty = argument is None and file is None

    async def handle(turn: Turn) -> None:
        taken, turn.typed = parse_side(side) if side else None, argument or ""
        if is_empty:
            await _form(turn, None, taken)
            return
        parts = [argument, await attached.text_of(file) if file else None]
        await _add(turn, _typed(turn, "\n\n".join(filter(None, parts))), taken)

    # A form must be the first response, and anything else is deferred first.
    await Turn(interaction).run(handle, "modal" if is_empty else "new", "member")


@action("speak", "modal")
async def write(turn: Turn, debate_id: str) -> None:
    await _form(turn, int(debate_id), None)


@action("spoken")
async def written(turn: Turn, debate_id: str, side: str, **boxes: str) -> None:
    parts = [boxes[name] for name in BOXES if boxes.get(name)]
    # A full box was cut wherever its limit fell, and may end inside a word.
    text = "".join(part + "\n" * (len(part) < render.INPUT) for part in parts).strip()
    await _add(turn, _typed(turn, text), parse_side(side) if side else None, int(debate_id))


@app_commands.context_menu(name="Add to debate")
@app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
@command()
async def add_message(turn: Turn, message: discord.Message) -> None:
    text, author_id = await menus.words_of(turn, message)
    name = message.author.display_name
    if author_id == turn.caller.user_id:
        name = turn.interaction.user.display_name
    elif author_id != message.author.id:  # the bot posted it for them
        name = (await turn.bot.fetch_user(author_id)).display_name
    parent = message.reference.message_id if message.reference and not message.message_snapshots else None
    await _add(turn, Words(author_id, name, text, message.id, message.id, parent), None)


@group.command(name="speeches", description="List your speeches in this debate, to correct or withdraw one")
@command()
async def own_speeches(turn: Turn) -> None:
    found = await turn.call(record.latest)
    own = [speech for speech in found.speeches if speech.user_id == turn.caller.user_id][-LISTED:]
    if not own:
        raise Refusal("You have no speech in this debate yet. Add one with /debate add.")
    lines = [f"{number}. {render.brief(speech.text, 100)}" for number, speech in enumerate(own, 1)]
    buttons = [reopen.button(f"Open {number}", speech.id) for number, speech in enumerate(own, 1)]
    rows = (buttons[start : start + 5] for start in range(0, len(buttons), 5))
    await turn.show(render.card("Your speeches", "\n".join(lines)).with_buttons(*rows))


@action("speech")
async def reopen(turn: Turn, speech_id: str) -> None:
    await _show(turn, int(speech_id))


@action("point", "update")
async def correct_side(turn: Turn, speech_id: str, side: str) -> None:
    await turn.call(speeches.correct_side, int(speech_id), parse_side(side))
    idle_work.request(turn.bot, (await _show(turn, int(speech_id))).debate)


@action("withdraw", "update")
async def withdraw(turn: Turn, speech_id: str) -> None:
    await turn.call(speeches.withdraw, int(speech_id))
    await turn.show(render.notice("I have taken that speech out of the debate."))


@action("deliver", "update")
async def post(turn: Turn, speech_id: str) -> None:
    found, speech = await turn.call(speeches.find, int(speech_id))
    await turn.gate.reserve()
    if speech.stage == "new":
        await turn.job(jobs.DEBATE_READ, found.debate.id, speech.id)
    speech = await turn.call(speeches.claim_post, speech.id)
    side = f", {cards.SIDE_WORDS[speech.side]}" if speech.side else ""
    reply = render.card("", escape(speech.text), author=f"{speech.author}{side}")
    message = None
    try:
        message = await turn.announce(reply.about(found.debate.topic, is_typed=True))
    finally:
        await turn.call(speeches.mark_posted, speech.id, message.id if message else None)
    await _show(turn, speech.id)


async def _form(turn: Turn, debate_id: int | None, side: Side | None) -> None:
    turn.require_voice()
    found = await turn.call(record.current, debate_id)
    boxes = [
        controls.text_input(name, "It goes on" if number else "Your speech", render.INPUT, required=not number)
        for number, name in enumerate(BOXES)
    ]
    await turn.ask(written.modal("Add a speech", boxes, found.debate.id, side or ""))


def _typed(turn: Turn, text: str) -> Words:
    return Words(
        turn.interaction.user.id,
        turn.interaction.user.display_name,
        mentions.named(turn.interaction, text),
        turn.interaction.id,
    )


async def _add(turn: Turn, words: Words, side: Side | None, debate_id: int | None = None) -> None:
    """The speech is on the record and shown before any model is asked. Its frames then fill in."""
    turn.require_voice()
    speech_id = await turn.call(speeches.add, words, side, turn.is_moderator, debate_id)
    debate = (await _show(turn, speech_id)).debate
    try:
        with suppress(Refusal):  # if the queue is full, the idle work reads it
            await turn.job(jobs.DEBATE_READ, debate.id, speech_id)
    finally:
        idle_work.request(turn.bot, debate)
    with suppress(Refusal):  # withdrawn meanwhile
        await _show(turn, speech_id)


async def _show(turn: Turn, speech_id: int) -> Record:
    found, speech = await turn.call(speeches.find, speech_id)
    await turn.show(_card(found, speech, speech.user_id == turn.caller.user_id))
    return found


def _card(found: Record, speech: Speech, is_own: bool) -> Reply:
    if speech.stage == "refused":
        return render.card("Not added to the debate", f"{escape(speech.refusal)}\n\n{escape(speech.text)}")
    motion = found.debate.motion
    side = cards.position(speech.side, motion) if speech.side else f"Is it for or against: {render.brief(motion, 300)}"
    guessed = (
        "\nThat is my guess. Tell me once, and I will not ask again." if speech.side and not speech.side_given else ""
    )
    fields = [("Side", side + guessed), ("Frames", "" if speech.stage == "new" else render.names(speech.frames))]
    is_cut = len(speech.text) > SHOWN
    told = [f"All {len(speech.text):,} characters are on the record."] * is_cut
    told += [write_up.CHAIR_READS] * (found.debate.shares_feedback and is_own)
    body, author = escape(render.clip(speech.text, SHOWN)), "" if is_own else speech.author
    card = render.card("Added to the debate", body, fields, footer=" ".join(told), author=author)
    removal = withdraw.button("Withdraw", speech.id, style=DANGER)
    if not is_own:
        return card.with_buttons([removal])
    sides = [other_side(speech.side)] if speech.side and speech.side_given else ["pro", "con"]
    return card.with_buttons(
        [
            None if speech.message_id else post.button("Post", speech.id, style=PRIMARY),
            *(correct_side.button(f"It is {cards.SIDE_WORDS[each]}", speech.id, each) for each in sides),
            links.choose_point.button("Correct a link", found.debate.id),
            removal,
        ]
    )
