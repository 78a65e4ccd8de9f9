"""Nothing reaches a channel for a member but through the gate, and the gate applies the server's rules."""

import ast
import json
import re
from pathlib import Path

import pytest

from bot import chat
from bot.chat import controls, gate
from bot.chat.gate import Gate
from tests.bot.chat import exploring

INVITE = "discord.gg/zoo"
FOR = f"Zoos should close because the small cages at {INVITE} make elephants ill and cut their lives short."
AGAINST = "Elephants in good zoos are not ill, because vets treat them daily and the enclosures are large."
CASE = {"topic": "ban-zoos", "stance": "pro", "strategy": "logos"}
# Whatever takes away what other buttons need is left until there is nothing else to press.
LAST = ("withdraw", "leave", "end", "erase")


def seen(message):
    return message.content or None, json.dumps([[embed.description, embed.title] for embed in message.embeds])


def has_report(message):
    return gate.poster_of(message) is not None


class Walk:
    """Uses each control once in private and once in public, and looks at the channel after every step."""

    def __init__(self, club, monkeypatch):
        self.club, self.waiting, self.used, self.passed, self.public = club, [], set(), {}, set()
        passed = Gate.passed

        async def watched(*arguments):
            reply = await passed(*arguments)
            self.passed[seen(reply)] = reply.is_call or self.passed.get(seen(reply))
            return reply

        monkeypatch.setattr(Gate, "passed", watched)

    def after(self, step, result):
        for message in self.club.public():
            assert seen(message) in self.passed, f"{step} went round the gate"
            assert self.passed[seen(message)] or has_report(message), step
            assert INVITE not in self.club.read(message) + str([file.description for file in message.attachments]), step
            self.public.add(seen(message))
        self.waiting += exploring.controls_of(result)

    async def press_all(self, leaving=()):
        while found := next((each for each in self.waiting if each.action not in leaving), None):
            self.waiting.remove(found)
            kind = (
                re.sub(r"[\w.#]*\d[\w.]*", "", f"{found.custom_id} {found.value}".removeprefix(f"{controls.MORE} ")),
                found.message.ephemeral,
            )
            if kind not in self.used:
                self.used.add(kind)
                self.after(found.custom_id, await exploring.use(self.club.mod, found, FOR))


async def test_no_command_or_button_goes_round_the_gate(club, monkeypatch):
    walk, member, bot = Walk(club, monkeypatch), club.mod, club.env.bot
    commands = exploring.slash_commands(bot)

    async def run(name):
        options = exploring.options_for(commands[name], FOR, "ban-zoos", also=("slide", "format", "argument"))
        walk.after(name, await exploring.filled(member, await club.slash(member, name, **options), FOR))
        await bot.worker.rest()

    await run("debate start")
    await club.slash(club.bob, "debate add", argument=AGAINST, side="con")
    await club.slash(member, "debate join", side="pro")
    for replies in ("private", "public"):
        await club.slash(member, "settings", replies=replies)
        for name in sorted(commands.keys() - {"debate end", "debate leave"}):
            await run(name)
        for name in exploring.message_menus(bot):
            walk.after(name, await member.context_menu(club.channel, name, await member.send(club.channel, FOR)))
        await walk.press_all(leaving=LAST)
    for name in ("debate leave", "debate end"):
        await run(name)
    await walk.press_all(leaving=["erase"])
    await walk.press_all()

    pressed = {custom_id.split(":")[1].strip() for custom_id, _ in walk.used}
    assert len(walk.public) > 15 and len(pressed) > len(controls.ACTIONS) / 2, controls.ACTIONS.keys() - pressed


def test_only_the_turn_the_clock_and_reports_can_write_to_discord():
    """For the buttons that the walk does not reach. A report goes to the moderators, and the clock is the bot's own."""
    ways = {"send", "send_message", "edit", "edit_message", "edit_original_response", "reply", "create_thread"}
    writers = {
        path.name
        for path in Path(chat.__file__).parent.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Attribute)
        and node.attr in ways - {"edit", "reply"}
        or isinstance(node, ast.Await)
        and getattr(getattr(node.value, "func", None), "attr", "") in ways
    }
    assert writers == {"turn.py", "timekeeper.py", "reports.py"}


async def spoken(club, **options):
    await club.slash(club.mod, "debate start", motion="ban-zoos", **options)
    card = await club.slash(club.ann, "debate add", argument=FOR, side="pro")
    await club.env.bot.worker.rest()
    return card


async def test_slow_mode_holds_the_pictures_and_outlasts_a_restart_but_never_holds_the_clock(club):
    await club.env.bot.get_channel(club.channel.id).edit(slowmode_delay=600)
    await spoken(club, format="1v1")
    answers = [await club.slash(club.ann, name) for name in ["debate flow"] * 2 + ["debate map"]]
    await club.restart()
    answers.append(await club.slash(club.ann, "debate flow"))
    assert len(club.public()) == 2 and has_report(club.public()[-1])
    assert all("slow mode" in club.read(answer) and answer.response.attachments for answer in answers[1:])

    for name in ("next", "next", "pause", "resume", "pause", "resume"):
        await club.slash(club.mod, f"debate {name}")
    assert len(club.public()) == 6
    ended = await club.slash(club.mod, "debate end")
    assert "has ended" in club.read(ended) and len(club.public()) == 6
    await club.env.advance_time(601)
    await club.press(club.mod, ended, "Post")
    assert "has ended" in club.read(club.public()[-1])


async def test_a_ban_holds_for_what_was_made_before_it_and_for_a_slide(club):
    case, speech = await club.slash(club.ann, "argue", **CASE), await spoken(club)
    await club.slash(club.mod, "settings", ban_topic="ban-zoos")
    for answer in (
        await club.press(club.ann, case, "Post"),
        await club.press(club.ann, speech, "Post"),
        await club.slash(club.ann, "debate flow"),
        await club.slash(club.mod, "debate end"),
        await club.slash(club.bob, "debate start", motion="nuclear-energy", slide=f"Reactors make heat. {FOR}"),
    ):
        assert "off limits" in club.read(answer)
    assert len(club.public()) == 1
    await club.slash(club.bob, "debate start", motion="nuclear-energy", slide="Reactors make heat.")
    assert len(club.public()) == 2


async def test_a_speech_that_may_not_be_posted_is_not_posted_in_the_flow_or_the_summary(club):
    await club.slash(club.mod, "settings", post_edits="off")
    await club.slash(club.bob, "debate start", motion="ban-zoos")
    speech = await club.slash(club.ann, "debate add", argument=FOR, side="pro")
    for answer in (await club.press(club.ann, speech, "Post"), await club.slash(club.ann, "debate flow")):
        assert "members' own text" in club.read(answer)
    await club.slash(club.mod, "debate vote", side="pro")
    await club.slash(club.bob, "debate end")
    _, summary = club.public()
    assert "1 vote" in club.read(summary) and "elephants" not in club.read(summary)


async def test_a_link_is_posted_only_if_a_moderator_has_allowed_it(club):
    evidence = "https://example.org/cages"
    await club.slash(club.mod, "pool add", topic="ban-zoos", stance="con", text=AGAINST, link=evidence)
    await club.slash(club.bob, "debate start", motion=f"We should all join {INVITE}", slide=f"See {evidence}.")
    assert INVITE not in club.read(club.public()[-1]) and evidence in club.read(club.public()[-1])
    await club.slash(club.mod, "settings", post_links="on")
    await club.press(club.ann, await club.slash(club.ann, "debate add", argument=FOR, side="pro"), "Post")
    assert INVITE in club.read(club.public()[-1])


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("Join (DISCORD.GG/club), now", "Join ((link removed)), now"),
        ("See <https://example.org/a_b>.", "See (link removed)."),
        ("dis\u200bcord.com/invite/a\\_b or ｗｗｗ.example.org", "(link removed) or (link removed)"),
        ("**At discord.**gg/club today", "**At (link removed)** today"),
        ("\\_steam://run/1", "(link removed)"),
        ("Amazon.com pays 1.5/2 of it, i.e. more and/or less.", "Amazon.com pays 1.5/2 of it, i.e. more and/or less."),
    ],
)
def test_links_are_taken_out_however_they_are_written(text, left):
    assert gate.without_links(text) == left
