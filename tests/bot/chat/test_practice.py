from engine import library

COSTLY = "We should not use nuclear power because it costs far too much."
WASTE = "We should not use nuclear power because the waste stays dangerous for thousands of years."
LOOKING = "What's your evidence for that?"


async def say(club, turn, text):
    return await club.fill(club.ann, turn, "Reply", text=text)


async def test_a_whole_match_ends_in_coaching_that_quotes_the_member(club):
    turn = await club.slash(club.ann, "practice", motion="ban nuclear energy", side="for")
    assert turn.ephemeral and "round 1 of 5" in club.read(turn)
    said = [club.body(turn)]
    assert club.buttons(turn) == ["Reply", "Sum up", "Post", "Edit", "Another"]
    assert any(unit.text in said[0] for unit in library.units("nuclear-energy") if unit.side == "pro")
    turn = await say(club, turn, LOOKING)
    assert "no evidence" in club.body(turn) and "my library" in club.body(turn)
    assert "round 1 of 5" in club.read(turn) and club.buttons(turn) == ["Reply", "Sum up"]
    for reply in (
        COSTLY,
        "Reactors always run over budget, so their power is expensive.",
        "That is just wrong.",
        "Fair point.",
    ):
        said.append(club.body(turn))
        turn = await say(club, turn, reply)
    assert "round 5 of 5" in club.read(turn) and len({*said, club.body(turn)}) == 6
    summary = club.read(await say(club, turn, WASTE))
    assert "One thing to do better: > " in summary
    assert "You: “Reactors always run over budget" in summary.partition("Answered:")[2]
    assert "You: “Fair point.”" in summary.partition("Conceded:")[2]
    assert "Asserted without a reason: - “That is just wrong.”" in summary


async def test_a_rebuttal_starts_a_match_that_outlives_a_restart_and_can_be_summed_up(club):
    turn = await club.slash(club.ann, "rebut", argument="nuclear is way too expensive")
    assert club.buttons(turn) == ["Post", "Edit", "Another", "Practice"]
    assert list(club.menu(turn.response)) == ["Wrong side", "Reframe", "Rebut"]
    assert club.read(turn).count("We should use nuclear energy") == 1
    answer = "Reactors always run over budget, so the electricity is expensive whatever the fuel costs."
    turn = await club.fill(club.ann, turn, "Practice", text=answer)
    await club.restart()
    assert "too short" in club.read(await say(club, turn, "bananas"))
    summary = await club.press(club.ann, await say(club, turn, WASTE), "Sum up")
    assert "You answered 1 of my 2 points." in club.body(summary) and f"You: “{answer}”" in club.read(summary)
    assert "round 4 of 5" in club.read(await say(club, summary, "Terrorists could steal uranium to build a bomb."))


async def test_the_level_holds_for_the_whole_match(club):
    turn = await club.slash(club.ann, "practice", motion="ban-boxing", side="con", level="easy")
    assert "A hint: " in club.read(turn)
    assert "A hint: " in club.read(await say(club, turn, "Fair point."))


async def test_with_no_pool_and_no_language_model_it_says_so(club):
    assert "no language model" in await club.says(club.ann, "practice", motion="We should ban bagpipes", side="pro")


async def test_another_quotes_their_next_reason(club):
    text = "We should not use nuclear power. It costs far too much to build. Its waste stays dangerous for centuries."
    turn = await club.slash(club.ann, "rebut", argument=text)
    first = turn.response.embeds[0].fields[0].value
    await club.press(club.ann, turn, "Another")
    second = turn.response.embeds[0].fields[0].value
    assert first != second and first.strip("“”") in text and second.strip("“”") in text
    await club.press(club.ann, turn, "Post")
    assert f"In answer to: {second}" in club.read(club.public()[-1])


async def test_another_members_words_are_not_quoted_in_public(club):
    turn = await club.ann.context_menu(club.channel, "Rebut", await club.bob.send(club.channel, COSTLY))
    assert "far too much" in club.read(turn)
    await club.press(club.ann, turn, "Post")
    assert "far too much" not in club.read(club.public()[-1])
