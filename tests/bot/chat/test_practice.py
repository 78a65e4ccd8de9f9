from engine import library
from tests.scripted import script

COSTLY = "We should not use nuclear power because it costs far too much."
WASTE = "We should not use nuclear power because the waste stays dangerous for thousands of years."
LOOKING = "What's your evidence for that?"


async def say(club, turn, text):
    return await club.fill(club.ann, turn, "Practice", text=text)


async def test_a_whole_match_ends_in_coaching_that_quotes_the_member(club):
    turn = await club.slash(club.ann, "practice", motion="ban nuclear energy", side="for")
    assert turn.ephemeral and "round 1 of 5" in club.read(turn)
    said = [club.body(turn)]
    assert any(unit.text in said[0] for unit in library.units("nuclear-energy") if unit.side == "pro")
    turn = await say(club, turn, LOOKING)
    assert "no evidence" in club.body(turn) and "starter library" in club.body(turn)
    assert "round 1 of 5" in club.read(turn) and club.buttons(turn) == ["Practice", "Sum up"]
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
    assert "You: “Reactors always run over budget" in summary.partition("Answered:")[2]
    assert "You: “Fair point.”" in summary.partition("Conceded:")[2]
    assert "Asserted without a reason: - “That is just wrong.”\n" in summary


async def test_on_a_motion_with_no_pool_it_writes_and_admits_a_good_point(club, monkeypatch):
    script(
        monkeypatch,
        club.models,
        " running on open sand gives city dogs the exercise that they need.",
        " parks are enough.",
        " many dogs have no park, and need the beach to run.",
        " exercise those dogs?",
        judge=lambda request: 20.0,
    )
    turn = await club.slash(club.ann, "practice", motion="Beaches should be open to dogs", side="con")
    assert club.body(turn).startswith("Beaches should be open to dogs, because running")
    reply = "Dogs do not need beaches, because parks already give them plenty of room to exercise."
    turn = await say(club, turn, f"Where did you get that from? {reply}")
    for words in ("a language model wrote it", "I grant it", "because many dogs have no park", "exercise those dogs?"):
        assert words in club.read(turn)
    assert f"Your best points: - “{reply}”" in club.read(await club.press(club.ann, turn, "Sum up"))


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
