import json

CLEAN = "We need nuclear power because it emits almost no carbon and protects the climate."
COSTLY = "We should not use nuclear power because it costs far too much."


async def argued(club):
    await club.slash(club.ann, "debate start", motion="nuclear-energy")
    await club.ann.context_menu(club.channel, "Add to debate", await club.ann.send(club.channel, CLEAN))
    return await club.slash(club.bob, "debate add", argument=COSTLY)


async def test_a_whole_debate_with_a_restart_in_the_middle(club):
    assert "no debate" in await club.says(club.ann, "debate map")
    assert "**Against**" in club.read(await argued(club))
    assert "is running here" in await club.says(club.bob, "debate start", motion="marijuana")
    await club.restart()

    await club.slash(club.bob, "debate map")
    drawn = club.public()[-1]
    [picture] = drawn.attachments
    assert (await picture.read()).startswith(b"\x89PNG")
    assert "Raised by Against, never answered: costs (0 for, 1 against)" in picture.description
    assert "favourite frame is **costs**" in club.read(drawn)
    recast = await club.press(club.ann, drawn, "Recast my last point")
    assert recast.ephemeral and club.body(recast).startswith("We need nuclear power")
    assert "Adds a reason about costs" in club.read(recast)
    assert "no point in this debate" in club.read(await club.press(club.mod, drawn, "Recast my last point"))

    assert "who started this debate" in await club.says(club.bob, "debate end")
    await club.slash(club.ann, "debate end")
    assert "I name no winner" in club.read(club.public()[-1])
    markdown, document, _ = (await club.slash(club.bob, "debate export")).response.attachments
    assert f"> {COSTLY}" in (await markdown.read()).decode()
    points = json.loads(await document.read())["points"]
    assert [(point["author"], point["side"]) for point in points] == [("ann", "pro"), ("bob", "con")]
    assert "no debate" in await club.says(club.bob, "debate add", argument=COSTLY)


async def test_a_member_adds_corrects_and_withdraws_only_their_own(club):
    point = await argued(club)
    theirs = await club.bob.send(club.channel, "Nuclear waste is dangerous.")
    assert "only your own" in club.read(await club.ann.context_menu(club.channel, "Add to debate", theirs))
    assert "already added" in await club.says(club.bob, "debate add", argument=COSTLY)
    await club.press(club.bob, point, "It is for")
    assert "**For**" in club.read(point)
    await club.press(club.bob, point, "Withdraw")
    assert "1 speech " in await club.says(club.bob, "debate export")


async def test_sides_follow_the_debates_own_wording(club):
    await club.slash(club.ann, "debate start", motion="phase out nuclear power")
    assert "**For**" in await club.says(club.bob, "debate add", argument=COSTLY)
    assert "I read the argument as: **For**" in await club.says(club.ann, "rebut", argument=COSTLY)


async def test_a_deleted_channel_takes_its_debate_along(club):
    await argued(club)
    lobby = club.guild.create_text_channel("lobby")
    club.env.backend.delete_channel(club.channel.id)
    await club.env.settle()
    assert "Nothing." in club.read(await club.bob.slash(lobby, "privacy"))
