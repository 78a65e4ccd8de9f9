"""/help and /privacy."""

import json
from typing import Any

from discord import app_commands

from bot.chat import render
from bot.chat.controls import DANGER, action
from bot.chat.turn import Turn, command
from bot.services import privacy as data

HELP = [
    (
        "Make your point",
        "`/reframe` restates your argument in another *frame*, the aspect that it stresses, such as cost or safety. "
        "Name frames to `add` or `remove`, or leave both empty for suggestions.\n"
        "`/argue` composes a case on any motion, by reasons (logos) or by feeling (pathos).\n"
        "`/brief` gives both sides' points on a motion, with their sources.\n"
        "`/frames` marks the frames in a text.\n"
        "`/rebut` answers one of an argument's reasons. `/critique` finds the weakest places in your own. "
        "`/practice` spars with you on any motion, and coaches you.",
    ),
    ("On any message", "Open its menu, then Apps: Reframe, Show frames, Rebut, Critique, or Add to debate."),
    (
        "Hold a debate",
        "`/motion` draws a motion, and `/debate start` opens a debate here, open or timed. `join` a side, `add` your "
        "speeches, and call each speaker with `next`. `flow` draws what answered what, and `map` the frames. "
        "Listeners `vote`, `end` sums up, `feedback` is for you and the chair, and `export` gives you the record.",
    ),
    (
        "Yours",
        "`/history` reopens your results. `/privacy` exports or erases your data. `/pool suggest` offers a point.",
    ),
    ("For moderators", "`/settings`, `/frameset` and `/pool`."),
]
KINDS = {
    "briefs": "Motions that you had a brief drafted for",
    "sessions": "Your requests and their results",
    "quoted_by_others": "Your messages that others asked me about",
    "drawn_on_by_others": "Others' results that hold words of yours",
    "debate_points": "Your speeches in debates",
    "debate_claims": "The points in those speeches",
    "debate_links": "Links from your points to those that they answer",
    "debates_joined": "Debates that you took part in",
    "ballots": "Your ballots",
    "added_for_others": "Messages that you added to a debate for others",
    "debates_started": "Debates that you started",
    "suggestions": "Your suggestions for a pool",
    "waiting_imports": "Your imports that are waiting",
    "units": "Pool units that you suggested or added",
    "reviews": "Suggestions that you reviewed",
    "moderator_changes": "Changes that you made as a moderator",
}


@app_commands.command(name="help", description="What I can do")
@command(access="anyone")
async def show_help(turn: Turn) -> None:
    intro = "I help you argue. I can be wrong, so read what I write before you post it."
    await turn.show(render.card("Rostrum", intro, HELP))


@app_commands.command(description="See, export or erase what I store about you")
@command(access="anyone")
async def privacy(turn: Turn) -> None:
    stored, terms = await turn.call(data.stored), turn.bot.context.settings.privacy
    held = "\n".join(f"{KINDS[kind]}: {len(rows):,}" for kind, rows in stored.items() if rows)
    body = (
        f"I keep requests, results and debates for {terms.session_days:g} days, so that you can return to them. "
        f"A server's data is deleted {terms.removed_server_days:g} days after it removes me. I read only what is sent "
        "to me by a command, train nothing on it, and never add up your views."
    )
    if turn.bot.context.settings.endpoint.url:
        body += " What you send me also goes to a language model server that my operator has chosen."
    fields = [
        ("Stored about you, in all servers", held or "Nothing."),
        ("Privacy policy", render.escape(terms.policy_url)),
        ("Contact", render.escape(terms.contact)),
    ]
    buttons = [export.button("Export"), ask_to_erase.button("Erase", style=DANGER)]
    await turn.show(render.card("Your data", body, fields).with_buttons(buttons))


@action("export", access="anyone")
async def export(turn: Turn) -> None:
    document = await turn.call(lambda *who: json.dumps(data.stored(*who), indent=1, ensure_ascii=False, default=str))
    upload = render.Upload("rostrum-data.json", document.encode())
    await turn.send_files("This is everything that I store about you. Times are UTC.", upload)


@action("erase?", "update", "anyone")
async def ask_to_erase(turn: Turn) -> None:
    warning = render.notice(
        "This erases your requests, results, speeches, ballots and suggestions in every server, with whatever "
        "I made of your words for others. It cannot be undone. "
        "Messages already posted in a channel stay on Discord: a moderator can delete those."
    )
    await turn.show(warning.with_buttons([erase.button("Erase everything", style=DANGER), keep.button("Keep it")]))


@action("erase", "update", "anyone")
async def erase(turn: Turn) -> None:
    await turn.bot.worker.forget(turn.interaction.user.id)
    scrubbed = await turn.call(data.erase)
    later = "" if scrubbed else " The last traces leave the database's files within the hour."
    await turn.show(render.notice(f"Erased. I now store nothing about you.{later}"))


@action("keep", "update", "anyone")
async def keep(turn: Turn) -> None:
    await turn.show(render.notice("Nothing was erased."))


COMMANDS: list[Any] = [show_help, privacy]
