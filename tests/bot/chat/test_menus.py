import discord

from bot.services import privacy
from bot.services.messages import Caller

COSTLY = "Nuclear power is a mistake because the plants cost far too much to build."
PROPOSAL = "We should build more nuclear power stations because they are clean."
REPLY = "no, that costs too much"


async def reply_to(club, earlier, author=None, readable=False):
    """With no privileged intent, Discord gives a member's earlier message only if it mentions the bot."""
    earlier = f"<@{club.env.bot.user.id}> {earlier}" if readable else earlier
    return await club.bob.send(club.channel, REPLY, reply_to=await (author or club.ann).send(club.channel, earlier))


async def test_a_reply_is_read_with_the_message_that_it_answers(club):
    await club.slash(club.ann, "frames", argument="Zoos should close because cages are cruel.")
    read = club.read(await club.ann.context_menu(club.channel, "Rebut", await reply_to(club, PROPOSAL, readable=True)))
    assert "We should use nuclear energy" in read and "I read the argument as: **Against**" in read


async def test_a_motion_in_a_third_members_words_goes_when_they_erase_their_data(club, monkeypatch):
    monkeypatch.setattr("engine.argument.side.quick_odds", lambda *_: 0.1)
    reply = await reply_to(club, "We should build a new velodrome because cyclists need one.", club.mod, readable=True)
    assert "build a new velodrome" in club.read(await club.ann.context_menu(club.channel, "Rebut", reply))
    assert b"velodrome" in club.stored_bytes() and b"cyclists need one" not in club.stored_bytes()
    assert "others asked me about: 1" in await club.says(club.mod, "privacy")
    privacy.erase(club.env.bot.context, Caller(user_id=club.mod.id))
    assert b"velodrome" not in club.stored_bytes()


async def test_a_form_asks_for_the_motion_when_that_message_cannot_be_read(club):
    form = await club.ann.context_menu(club.channel, "Reframe", await reply_to(club, PROPOSAL))
    answer = await club.ann.submit_modal(form, {"topic": "nuclear-energy", "text": REPLY})
    assert "We should use nuclear energy" in club.read(answer) and "Post" not in club.buttons(answer)


async def test_no_form_is_needed_in_a_debate_or_for_a_reply_that_stands_alone(club):
    alone = await club.bob.send(club.channel, COSTLY, reply_to=await club.ann.send(club.channel, "thoughts?"))
    assert "Post" in club.buttons(await club.ann.context_menu(club.channel, "Rebut", alone))
    await club.slash(club.mod, "debate start", motion="nuclear-energy")
    answer = await club.ann.context_menu(club.channel, "Rebut", await reply_to(club, PROPOSAL))
    assert "We should use nuclear energy" in club.read(answer)


async def test_a_forwarded_message_and_a_lone_embed_are_read(club):
    channel = club.env.bot.get_channel(club.channel.id)
    original = await club.bob.send(club.channel, COSTLY)
    forwarded = await channel.get_partial_message(original.id).forward(channel)
    for message in (forwarded, await channel.send(embed=discord.Embed(description=COSTLY))):
        assert "is a mistake because" in club.read(await club.ann.context_menu(club.channel, "Show frames", message))


async def test_a_message_with_no_words_is_refused(club):
    picture = await club.bob.send(club.channel, attachments=[("cat.png", b"png")])
    assert "no words that I can read" in club.read(await club.ann.context_menu(club.channel, "Rebut", picture))


async def test_a_side_given_in_the_debate_is_not_asked_for_again(club, monkeypatch):
    monkeypatch.setattr("engine.argument.side.quick_odds", lambda *_: 0.1)
    await club.slash(club.mod, "debate start", motion="nuclear-energy")
    await club.slash(club.bob, "debate join", side="con")
    await club.slash(club.ann, "debate join", side="pro")
    message = await club.bob.send(club.channel, COSTLY)
    for answer in (
        await club.mod.context_menu(club.channel, "Rebut", message),
        await club.bob.context_menu(club.channel, "Rebut", message),
        await club.slash(club.ann, "rebut", argument=COSTLY),
    ):
        assert "I read the argument as: **Against**" in club.read(answer)
    assert club.buttons(await club.slash(club.mod, "rebut", argument=COSTLY)) == ["For", "Against"]


async def test_the_motion_that_a_side_was_asked_for_is_the_one_answered(club, monkeypatch):
    monkeypatch.setattr("engine.argument.side.quick_odds", lambda *_: 0.1)
    message = await club.bob.send(club.channel, "employees would just be cramming five days of stress into four")
    asked = await club.ann.context_menu(club.channel, "Rebut", message)
    assert "four-day" in club.read(asked)
    await club.slash(club.ann, "frames", argument=COSTLY)
    await club.press(club.ann, asked, "Against")
    assert "four-day" in club.read(asked) and "Post" in club.buttons(asked)
