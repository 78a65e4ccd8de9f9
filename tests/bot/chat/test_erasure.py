"""Erasure follows a member's words into whatever was made of them, and takes nothing else."""

import logging
import random
import re

import pytest

from bot.services.assist import use_cases
from bot.services.debate.erasure import NO_MOTION
from tests.bot.chat import exploring

BUSES = "We should paint every bus yellow"
POINT = "Marmalade buses are easier for pedestrians to see on dark winter mornings."
WORDS = {"ann": "marmalade", "bob": "gooseberry", "cat": "butterscotch"}
TEXTS = [
    "Zoos should close because the small {} cages make elephants ill.",
    "Zoos pay for conservation, because {} ticket money funds rangers who protect rare species.",
    "Every town needs a {} festival, because visitors spend money in local shops.",
]
STEPS = 30


async def erase(club, member):
    asked = await club.press(member, await club.slash(member, "privacy"), "Erase")
    assert "Erased" in club.read(await club.press(member, asked, "Erase everything"))


async def approved(club, member, **suggestion):
    await club.slash(member, "pool suggest", **suggestion)
    review = await club.slash(club.mod, "pool review")
    if "Approve" in club.buttons(review):
        await club.press(club.mod, review, "Approve")


async def everything_in(club, result):
    files = [file for message in exploring.messages_of(result) for file in message.attachments]
    contents = [f"{file.description} {(await file.read()).decode(errors='ignore')}" for file in files]
    return " ".join([club.read(result), *contents]).lower()


class Crowd:
    """Members who each use a word of their own in whatever they type."""

    def __init__(self, club, seed):
        self.club, self.chance, self.said = club, random.Random(seed), []
        self.members = [club.ann, club.bob, club.guild.add_member(club.env.create_user("cat"))]
        self.controls = {member.name: [] for member in self.members}

    async def step(self, member, act):
        text = self.chance.choice(TEXTS).format(WORDS[member.name])
        if result := await act(member, text):
            found = exploring.controls_of(await exploring.filled(member, result, text))
            self.controls[member.name] += [each for each in found if not each.action.startswith("erase")]
        await self.club.env.bot.worker.rest()

    async def ask(self, member, text):
        commands = exploring.slash_commands(self.club.env.bot)
        name = self.chance.choice([*use_cases.USE_CASES, "debate add", "debate add", "debate flow", "debate join"])
        also = ["argument", *self.chance.sample(["topic", "side", "slide"], 2)]
        options = exploring.options_for(commands[name], text, self.chance.choice(["ban-zoos", BUSES]), also)
        return await self.club.slash(member, name, **options)

    async def suggest(self, member, text):
        point = (
            f"Yellow buses help {WORDS[member.name]} sellers to be seen {self.chance.choice(['at dusk', 'in fog'])}."
        )
        await approved(self.club, member, topic=BUSES, stance="pro", text=point)

    async def start(self, member, text):
        await self.club.slash(self.club.mod, "debate end")
        motion = self.chance.choice(["ban-zoos", f"Every town should hold a {WORDS[member.name]} festival"])
        return await self.club.slash(member, "debate start", motion=motion, slide=text)

    async def say(self, member, text):
        earlier = self.chance.choice([None, *self.said])
        self.said.append(await member.send(self.club.channel, text, reply_to=earlier))

    async def menu(self, member, text):
        posts = [post for post in self.club.public() if "Assisted by" in self.club.read(post)]
        name = self.chance.choice(exploring.message_menus(self.club.env.bot))
        return await member.context_menu(self.club.channel, name, self.chance.choice(self.said + posts))

    async def press(self, member, text):
        own = self.controls[member.name]
        return await exploring.use(member, self.chance.choice(own[-15:]), text) if own else None


@pytest.mark.parametrize("seed", range(3))
async def test_whatever_members_have_done_an_erasure_leaves_none_of_ones_words(club, caplog, seed):
    caplog.set_level(logging.DEBUG, "bot")
    crowd = Crowd(club, seed)
    for member in crowd.chance.sample(crowd.members, 3):
        for act in (crowd.say, crowd.suggest, crowd.start):
            await crowd.step(member, act)
    acts = [crowd.ask] * 4 + [crowd.press] * 4 + [crowd.menu] * 3 + [crowd.say, crowd.suggest, crowd.start]
    for _ in range(STEPS):
        await crowd.step(crowd.chance.choice(crowd.members), crowd.chance.choice(acts))
    gone, *others = crowd.chance.sample(crowd.members, 3)
    word = WORDS[gone.name]
    assert word.encode() in club.stored_bytes().lower()

    await erase(club, gone)
    await club.env.bot.worker.rest()
    stored = club.stored_bytes().lower()
    assert not re.findall(rb".{0,80}" + word.encode() + rb".{0,80}", stored, re.DOTALL)
    assert str(gone.id).encode() not in stored and gone.id.to_bytes(8).lower() not in stored
    assert all(WORDS[member.name].encode() in stored for member in others) and word not in caplog.text.lower()
    for member in others:
        shown = [await club.slash(member, name) for name in ("history", "debate flow", "pool topics", "motion")]
        shown.append(await club.press(member, await club.slash(member, "privacy"), "Export"))
        shown.append(await club.slash(member, "argue", topic=BUSES, stance="pro", strategy="logos"))
        for choice in await member.autocomplete(club.channel, "debate export", "round", ""):
            shown.append(await club.slash(member, "debate export", round=choice["value"]))
        for result in shown:
            assert word not in await everything_in(club, result)


async def test_a_suggested_point_goes_from_every_step_that_was_made_of_it(club):
    await club.slash(club.mod, "pool add", topic=BUSES, stance="con", text="Repainting buses would waste public money.")
    await approved(club, club.ann, topic=BUSES, stance="pro", text=POINT)
    case = await club.slash(club.bob, "argue", topic=BUSES, stance="pro", strategy="logos")
    onward = [each for each in exploring.controls_of(case) if "onward" in each.custom_id + each.value]
    assert len([await exploring.use(club.bob, each, "") for each in onward]) >= 2
    await club.slash(club.mod, "debate start", motion=BUSES)
    await club.slash(club.bob, "debate add", argument=f"I drive one myself. {POINT}", side="pro")
    await club.slash(club.bob, "frames", argument="Gooseberry buses cost too much to repaint.", topic=BUSES)
    assert "Others' results that hold words of yours" in await club.says(club.ann, "privacy")
    await club.slash(club.mod, "pool remove", unit="winter mornings")

    await erase(club, club.ann)
    assert b"armalade" not in club.stored_bytes()
    assert "Gooseberry" in await club.says(club.bob, "history")
    assert "I drive one myself" in await club.says(club.bob, "debate speeches")


async def test_a_chair_who_erases_leaves_the_round_to_the_moderators_and_cannot_vote(club):
    motion = "Every town should hold a marmalade festival"
    await club.slash(club.ann, "debate start", motion=motion, slide="Marmalade is my neighbour's trade.")
    await club.slash(club.ann, "debate add", argument=TEXTS[2].format("marmalade"), side="pro")
    await club.slash(club.bob, "debate add", argument="Festivals cost a town more than they earn.", side="con")
    await erase(club, club.ann)
    assert b"armalade" not in club.stored_bytes() and "Nothing." in await club.says(club.ann, "privacy")
    assert "cannot vote" in await club.says(club.ann, "debate vote", side="pro")
    assert "or a moderator" in await club.says(club.bob, "debate end")
    ended = await club.says(club.mod, "debate end")
    assert NO_MOTION in ended and "1 speech" in ended


async def test_a_motion_that_a_member_typed_too_is_their_own(club):
    motion, text = "Every town should hold a festival", TEXTS[2].format("gooseberry")
    await club.slash(club.ann, "debate start", motion=motion)
    await club.slash(club.bob, "frames", argument=text, topic=motion)
    await erase(club, club.ann)
    assert "gooseberry" in await club.says(club.bob, "history")


async def test_a_waiting_import_is_listed(club):
    notes = f"# {BUSES}\n\n## For\n\n- {POINT}\n".encode()
    await club.slash(club.mod, "pool import", file=("notes.md", notes))
    assert "imports that are waiting: 1" in await club.says(club.mod, "privacy")
