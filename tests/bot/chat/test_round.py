import json
import threading

import pytest
from sqlalchemy import func, select

from bot.chat.debate import write_up
from bot.services.debate import flowing
from storage import schema

CAGES = "Zoos should close because small cages make elephants ill and cut their lives short."
ANSWER = "Elephants in good zoos are not ill, because marmalade vets treat them daily and the enclosures are large."
MONEY = "Zoos pay for conservation in the wild, because ticket money funds rangers who protect rare species."


def member(club, name):
    return club.guild.add_member(club.env.create_user(name))


def last(club):
    return club.read(club.public()[-1])


def rows(club, table):
    with club.env.bot.context.database.read() as connection:
        return connection.scalar(select(func.count()).select_from(table))


async def started(club, chair=None, **options):
    await club.slash(chair or club.mod, "debate start", motion="ban-zoos", **options)
    return club.public()[-1]


async def joined(club, **options):
    card = await started(club, **options)
    await club.slash(club.ann, "debate join", side="for")
    await club.slash(club.bob, "debate join", side="against")
    return card


async def say(club, speaker, text, reply_to=None, recorder=None):
    message = await speaker.send(club.channel, text, reply_to=reply_to)
    return message, await (recorder or speaker).context_menu(club.channel, "Add to debate", message)


async def exported(club):
    await club.env.bot.worker.rest()
    files = (await club.slash(club.mod, "debate export")).response.attachments
    return json.loads(await files[1].read())


async def test_a_whole_timed_round(club):
    cat, dan, eve = (member(club, name) for name in ("cat", "dan", "eve"))
    card = await started(club, format="Lincoln-Douglas", slide="A zoo keeps animals on show.")
    assert "A zoo keeps animals on show." in club.read(card) and "3. Negative constructive, 7 min" in club.read(card)
    assert "add your messages" in club.read(card)
    await club.press(club.ann, card, "Join Affirmative (for)")
    assert f"<@{club.bob.id}>" in club.read(await club.press(club.bob, card, "Join Negative (against)"))
    assert "is full" in club.read(await club.press(cat, card, "Join Negative (against)"))
    assert "Only the debaters" in await club.says(cat, "debate next")

    await club.press(club.ann, card, "Call the first speaker")
    floor, called_at = club.public()[-1], club.env.now()
    assert f"<@{club.ann.id}>: 6 minutes" in club.read(floor)
    assert "moved on" in club.read(await club.press(club.mod, card, "Call the first speaker"))
    assert "Until time is up" in await club.says(club.bob, "debate next")
    opening, _ = await say(club, club.ann, CAGES, recorder=club.bob)

    await club.env.advance_time(120 - (club.env.now() - called_at).total_seconds())
    assert "**Paused**, with 4 minutes left" in club.read(await club.press(club.ann, floor, "Pause"))
    await club.env.advance_time(1000)  # every token so far has expired
    await club.press(club.ann, floor, "Resume")
    await club.env.advance_time(100)
    await club.env.bot.worker.rest()
    await club.restart()
    await club.env.advance_time(105)
    assert club.public()[-1].id == floor.id
    await club.env.advance_time(10)
    assert "30 seconds left" in last(club)
    await club.restart()
    await club.env.advance_time(30)
    assert [club.read(message)[:8] for message in club.public()[-2:]] == ["**30 sec", "**Time.*"]

    await club.press(club.bob, club.public()[-1], "Next speaker")
    assert "Cross-examination by the Negative" in last(club)
    await club.slash(club.mod, "debate next")
    await say(club, club.bob, ANSWER, reply_to=opening)
    await club.slash(club.bob, "debate leave")
    assert "has not joined" in club.read((await say(club, club.bob, MONEY, recorder=club.ann))[1])
    assert "You spoke" in await club.says(club.bob, "debate vote")
    for _ in range(3):
        await club.slash(club.mod, "debate next")
    assert "Negative rebuttal\nNobody has this seat" in last(club)
    for _ in range(2):
        await club.slash(club.mod, "debate next")
    over = club.public()[-1]
    await club.env.advance_time(600)
    assert "The speeches are over" in last(club)

    for voter, team in ((cat, "Negative (against)"), (dan, "Negative (against)"), (eve, "Affirmative (for)")):
        ballot = await club.press(voter, over, "Vote")
        assert ballot.ephemeral and "You voted" in club.read(await club.press(voter, ballot, team))
    assert "already voted" in await club.says(cat, "debate vote", side="pro")
    before = await exported(club)
    assert before["votes"] is None and "vote" not in club.read(club.public()[-1]).replace("can vote", "")
    assert [(each["speaker"], each["answers"], each["state"]) for each in before["flow"]] == [
        ("ann", [], "answered"),
        ("bob", ["F1"], "open"),
    ]

    await erase(club, dan)
    await club.press(club.mod, over, "End")
    assert "Affirmative (for): 1 vote\nNegative (against): 1 vote" in last(club)
    assert "Clash 1: **F1** ann" in last(club) and "↳ **A1** bob" in last(club)
    assert "has ended" in club.read(await club.press(club.mod, over, "Vote"))

    held = await erase(club, club.bob)
    assert held["debate_claims"][0]["quote"] in ANSWER and len(held["debate_links"]) == len(held["debates_joined"]) == 1
    assert b"marmalade" not in club.stored_bytes() and rows(club, schema.links) == 0
    assert [each["state"] for each in (await exported(club))["flow"]] == ["open"]


async def erase(club, who):
    overview = await club.slash(who, "privacy")
    held = json.loads(await (await club.press(who, overview, "Export")).response.attachments[0].read())
    await club.press(who, overview, "Erase")
    await club.press(who, overview, "Erase everything")
    assert "Nothing." in await club.says(who, "privacy")
    return held


async def test_a_speech_is_recorded_and_time_is_called_while_the_models_are_stuck(club, monkeypatch):
    await joined(club, format="1v1")
    release, follow = threading.Event(), flowing.follow
    monkeypatch.setattr(flowing, "follow", lambda *args: release.wait(120) and 1 / 0)
    monkeypatch.setattr("bot.faults.report", lambda *_: "forced")
    await club.slash(club.ann, "debate next")
    speech = " ".join(f"{CAGES} {MONEY}" for _ in range(30))[:4000]
    added = await club.fill(club.ann, club.public()[-1], "Add a speech", text=speech)
    assert club.body(added) == speech
    await club.env.advance_time(241)
    assert "Time." in last(club) and rows(club, schema.claims) == 0
    await club.slash(club.mod, "debate next")

    release.set()
    await club.env.bot.worker.rest()
    monkeypatch.setattr(flowing, "follow", follow)
    await club.restart()
    await club.env.bot.worker.rest()
    assert rows(club, schema.claims) > 0


async def test_the_count_is_posted_at_once_and_the_clashes_when_the_flow_has_caught_up(club, monkeypatch):
    await joined(club)
    ended, follow, summary = threading.Event(), flowing.follow, write_up.summary
    monkeypatch.setattr(flowing, "follow", lambda *args: ended.wait(120) and follow(*args))
    monkeypatch.setattr(write_up, "summary", lambda found: ended.set() or summary(found))
    await say(club, club.bob, ANSWER, reply_to=(await say(club, club.ann, CAGES))[0])
    await club.slash(club.mod, "debate end")
    assert any("I am still reading 2 speeches" in str(request.json) for request in club.env.http_requests)
    assert "Clash 1" in last(club) and "still reading" not in last(club)


async def test_time_is_called_through_the_token_where_the_bot_may_not_post(club):
    await joined(club, format="1v1")
    club.env.inject_error("POST", f"/channels/{club.channel.id}/messages", status=403, code=50013, times=2)
    await club.slash(club.ann, "debate next")
    await club.env.advance_time(241)
    assert "Time." in last(club)


async def test_a_side_is_given_once(club, monkeypatch):
    monkeypatch.setattr("engine.argument.side.quick_odds", lambda *_: 0.1)
    await started(club)
    unsure = await club.slash(club.ann, "debate add", argument="The elephants there looked rather tired on Sunday.")
    assert "Is it for or against" in club.read(unsure)
    await club.press(club.ann, unsure, "It is against")
    assert "**Against**" in await club.says(club.ann, "debate add", argument=CAGES)
    assert "Your side: We should keep zoos open" in await club.says(
        club.ann, "reframe", argument=MONEY, topic="ban-zoos", add="economy"
    )
    assert "**For**" in await club.says(club.ann, "rebut", argument=CAGES, topic="ban-zoos")
    assert "Which side" in await club.says(club.bob, "rebut", argument=CAGES, topic="ban-zoos")
    assert "Which side" in await club.says(club.ann, "rebut", argument="Weed ruins lives.", topic="marijuana")
    # Giving a side is not joining, so it lets nobody else add her messages.
    assert "has not joined" in club.read((await say(club, club.ann, MONEY, recorder=club.mod))[1])


async def test_only_those_in_the_round_add_for_others_and_the_speaker_can_withdraw(club):
    await joined(club)
    assert "in the round" in club.read((await say(club, club.ann, CAGES, recorder=member(club, "cat")))[1])
    message, added = await say(club, club.ann, CAGES, recorder=club.bob)
    assert club.buttons(added) == ["Withdraw"]
    assert "Someone has already" in club.read(await club.ann.context_menu(club.channel, "Add to debate", message))
    own = await club.press(club.ann, await club.slash(club.ann, "debate speeches"), "Open 1")
    await club.press(club.ann, own, "Withdraw")
    assert (await exported(club))["points"] == []
    assert "You spoke" in await club.says(club.ann, "debate vote")


async def test_a_typed_speech_is_posted_once_and_a_reply_added_first_still_answers_it(club):
    await joined(club)
    added = await club.ann.submit_modal(await club.slash(club.ann, "debate add"), {"text": CAGES})
    await club.press(club.ann, added, "Post")
    posted = club.public()[-1]
    assert club.read(posted) == f"ann, for\n{CAGES}" and "Post" not in club.buttons(added)
    assert "already added" in club.read(await club.bob.context_menu(club.channel, "Add to debate", posted))
    earlier = await club.bob.send(club.channel, MONEY)
    await say(club, club.ann, "Hardly any of that ticket money ever reaches the wild, because upkeep eats it.", earlier)
    await club.env.bot.worker.rest()
    await club.bob.context_menu(club.channel, "Add to debate", earlier)
    flow = (await exported(club))["flow"]
    assert [(each["id"], each["answers"]) for each in flow[-1:]] == [("F2", ["A1"])]


async def test_a_speech_that_the_guards_refuse_is_handed_back_and_left_out(club):
    await joined(club)
    german = "Zoos sollten geschlossen werden, weil die Tiere in den engen Käfigen krank werden."
    told = await club.says(club.ann, "debate add", argument=german)
    assert "Not added" in told and german in told and "English" in told
    assert (await exported(club))["points"] == []


async def test_the_flow_is_drawn_corrected_mapped_and_fed_back(club):
    await joined(club)
    assert "nothing to draw" in await club.says(club.ann, "debate flow")
    money, _ = await say(club, club.bob, MONEY)
    await say(club, club.ann, CAGES, reply_to=money)
    await club.env.bot.worker.rest()
    await club.slash(club.ann, "debate flow")
    drawn = club.public()[-1]
    assert (await drawn.attachments[0].read()).startswith(b"\x89PNG") and "F1" in drawn.attachments[0].description
    assert "no point yet" in club.read(await club.press(club.bob, drawn, "Correct a link"))

    editor = await club.press(club.ann, drawn, "Correct a link")
    await club.ann.select(editor.response, ["2.1"])
    answers, concedes = (row["components"][0]["custom_id"] for row in editor.response.components[:2])
    for menu, choice, state in ((concedes, ["1.1"], "conceded"), (answers, ["1.1"], "answered"), (answers, [], "open")):
        await club.ann.select(editor.response, choice, custom_id=menu)
        record = await exported(club)
        assert record["flow"][0]["state"] == state
        assert record["unanswered"]["con"] == (list(record["frames"]["con"]) if state == "open" else [])
    assert record["frames"]["con"]

    told = await club.slash(club.ann, "debate feedback")
    assert told.ephemeral and f'left open: **A1** "{MONEY}"' in club.read(told)
    assert "no point in this debate" in club.read(await club.press(member(club, "cat"), drawn, "My feedback"))
    rebuttal = await club.press(club.ann, told, "Rebut A1")
    assert "**Against**" in club.read(rebuttal)
    assert (await club.press(club.ann, told, "Reframe F1")).ephemeral
    await erase(club, club.bob)
    assert b"funds rangers" not in club.stored_bytes()


async def test_a_long_flow_is_paged(club):
    await joined(club)
    for number in range(26):
        await club.slash(club.bob, "debate add", argument=f"{MONEY[:-1]} in park {number}.")
    await club.slash(club.ann, "debate add", argument=CAGES)
    await club.env.bot.worker.rest()
    await club.slash(club.ann, "debate flow")
    drawn = club.public()[-1]
    assert "Page 1 of" in club.read(drawn)
    assert "Page 2 of" in club.read(await club.press(club.bob, drawn, "Next page"))
    editor = await club.press(club.ann, drawn, "Correct a link")
    await club.ann.select(editor.response, ["27.1"])
    await club.press(club.ann, editor, "Earlier points")
    assert [option["value"] for option in editor.response.components[0]["components"][0]["options"]] == ["1.1"]


async def test_four_teams_a_short_bench_and_a_voter_who_joins(club):
    card = await started(club, format="bp")
    ballot = await club.slash(club.bob, "debate vote")
    for team in ("Closing Government (for)", "Opening Government (for)", "Opening Opposition (against)"):
        assert rows(club, schema.ballots) == 0
        await club.press(club.bob, ballot, team)
    assert rows(club, schema.ballots) == 1
    assert "Prime Minister" in club.read(await club.press(club.bob, card, "Join Opening Government (for)"))
    assert rows(club, schema.ballots) == 0 and "on a team" in await club.says(club.bob, "debate vote")
    for _ in range(3):
        await club.slash(club.mod, "debate next")
    assert f"Deputy Prime Minister\n<@{club.bob.id}>" in last(club)
    await club.slash(club.mod, "debate end")
    await club.env.advance_time(500)
    assert "Nobody voted" in last(club)


@pytest.mark.parametrize(
    ("options", "told"),
    [
        ({"motion": "THW " + "ban zoos " * 70}, "up to 600 characters"),
        ({"motion": "ban-zoos", "slide": "zoo " * 1001}, "limit is 4,000"),
        ({"motion": "ban-zoos", "format": "parliament"}, "Choose from: open"),
    ],
)
async def test_a_bad_start_says_why(club, options, told):
    assert told in await club.says(club.ann, "debate start", **options)
    assert not club.public()


async def test_a_motion_is_drawn_from_the_servers_list_and_debated_with_its_slide(club):
    assert "From the pool's topics" in await club.says(club.ann, "motion")
    sheet = (
        b'Info slide,Motion\n"INFO: A wethouse lets its residents drink.",1. THW open a wethouse in every city\n'
        b",THW ban cars\n"
    )
    assert "Only a server's moderators" in await club.says(club.ann, "motions import", file=("list.csv", sheet))
    review = await club.slash(club.mod, "motions import", file=("list.csv", sheet))
    assert "lets its residents drink" in club.read(review)
    assert "From the pool's topics" in await club.says(club.ann, "motion")
    await club.press(club.mod, review, "Accept all")
    assert "Added 2 motions, 1 with" in club.read(review)
    await club.press(
        club.mod, again := await club.slash(club.mod, "motions import", file=("l.csv", sheet)), "Accept all"
    )
    assert "2 were listed already" in club.read(again)
    draws = {club.body(drawn): drawn for drawn in [await club.slash(club.ann, "motion") for _ in range(2)]}
    wet = "THW open a wethouse in every city\n\n**Info slide**\nA wethouse lets its residents drink."
    assert set(draws) == {"THW ban cars", wet}
    await club.press(club.ann, await club.press(club.ann, draws[wet], "Debate it"), "World Schools")
    assert wet in last(club) and "Proposition reply, 4 min" in last(club)

    [choice] = await club.mod.autocomplete(club.channel, "motions remove", "motion", "cars")
    assert "THW ban cars" in await club.says(club.mod, "motions remove", motion=choice["value"])
    [kept] = (await club.slash(club.mod, "motions clear")).response.attachments
    assert "From the pool's topics" in await club.says(club.ann, "motion")
    assert "1 motion, 1 with" in await club.says(club.mod, "motions import", file=(kept.filename, await kept.read()))
