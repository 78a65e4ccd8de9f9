import itertools
import json

import pytest
from sqlalchemy import update

from engine.tasks.critique_argument import JUDGE_ARGUMENT
from engine.tasks.find_points import FIND_POINTS
from storage import schema
from tests.scripted import script

TEAMS = (
    "Opening Government (for)",
    "Opening Opposition (against)",
    "Closing Government (for)",
    "Closing Opposition (against)",
)
# Each speech's subject, in the order spoken.
SUBJECTS = (
    "cramped cages give elephants arthritis",
    "roomy cages spare elephants from arthritis",
    "bored lions teach children nothing",
    "ticket money pays rangers to stop poachers",
    "surplus giraffes are quietly culled",
    "frozen embryos insure frogs against extinction",
    "underpaid keepers suffer dangerous injuries",
    "tourists bring trade to nearby hotels",
)
CAGES = "Zoos should close because small cages make elephants ill and cut their lives short."
SAY = "Standing on marzipan floors all day rots their feet, so they die young."


def member(club, name):
    return club.guild.add_member(club.env.create_user(name))


def last(club):
    return club.read(club.public()[-1])


def speech_on(subject, length):
    """As long as a real one, with a chair and stage directions."""
    ways = itertools.cycle(("We have shown you", "Nobody has denied", "It matters a great deal", "Please remember"))
    text = "Thank you, Chair.\n\n[applause]\n\nThe CHAIR: Order in the gallery.\n\n"
    while len(text) < length:
        text += f"{next(ways)} that {subject}, year after year, and in every city that anyone has cared to look at. "
    return text[:length].rstrip() + "."


def judge(prompt):
    asked = prompt.messages[-1]["content"]
    if prompt.preamble == FIND_POINTS.preamble:
        return "\n".join(f"Point: {subject.capitalize()}." for subject in SUBJECTS if subject in asked)
    if prompt.preamble == JUDGE_ARGUMENT.preamble:
        return f"Verdict: No\nGap: You never explain how cages make them ill.\nMy new sentence: {SAY}"
    theirs, _, ours = asked.partition("Second speakers point")
    caged = [line.partition(".")[0] for line in theirs.splitlines() if "cramped" in line.lower()]
    return f"Number: {caged[0] if caged and 'roomy' in ours.lower() else 0}"


async def deliver(club, speaker, number, text):
    """By each route in turn."""
    if number % 3 == 0:
        return await club.slash(speaker, "debate add", file=("speech.txt", text.encode("utf-16")))
    if number % 3 == 1:
        message = await speaker.send(club.channel, "", attachments=[("message.txt", text.encode())])
        return await speaker.context_menu(club.channel, "Add to debate", message)
    boxes = dict(
        zip(
            ("text", "text2", "text3", "text4"),
            (text[at : at + 4000] for at in range(0, len(text), 4000)),
            strict=False,
        )
    )
    return await club.fill(speaker, club.public()[-1], "Add a speech", **boxes)


async def test_a_full_length_british_parliamentary_round_ends_in_a_ranking(club, monkeypatch):
    await club.slash(club.mod, "debate start", motion="ban-zoos", format="bp")
    card, debaters = club.public()[-1], [member(club, f"debater{number}") for number in range(8)]
    for number, debater in enumerate(debaters):
        await club.press(debater, card, f"Join {TEAMS[number % 2 + number // 4 * 2]}")
    script(monkeypatch, club.models, *[judge] * 40)
    speeches = [speech_on(subject, 15_999 if number == 2 else 6500) for number, subject in enumerate(SUBJECTS)]
    for number, (debater, text) in enumerate(zip(debaters, speeches, strict=True)):
        await club.slash(club.mod, "debate next")
        called_at = club.env.now()
        assert f"<@{debater.id}>: 7 minutes" in last(club)
        assert f"All {len(text):,} characters" in club.read(await deliver(club, debater, number, text))
        await club.env.bot.worker.rest()
        for second, signal in ((61, "information are open"), (361, "information are closed"), (421, "Time.")):
            await club.env.advance_time(max(0, second - (club.env.now() - called_at).total_seconds()))
            assert signal in last(club)
    await club.slash(club.mod, "debate next")
    over = club.public()[-1]
    for voter, order in ((club.ann, (2, 1, 0)), (club.bob, (2, 0, 1)), (club.mod, (1, 2, 0))):
        ballot = await club.press(voter, over, "Vote")
        await club.press(voter, ballot, TEAMS[3])
        await club.press(voter, ballot, "Start again")
        for team in order:
            await club.press(voter, ballot, TEAMS[team])
        assert "then Closing Opposition. Your ballot is secret" in club.read(ballot)

    await club.press(club.mod, over, "End")
    places = [
        f"**1st**: {TEAMS[2]}, 8 points",
        f"**2nd**: {TEAMS[1]}, 6",
        f"**3rd**: {TEAMS[0]}, 4",
        f"**4th**: {TEAMS[3]}, 0",
    ]
    assert all(place in last(club) for place in places) and "↳ **A1** debater1: Roomy cages" in last(club)
    record = json.loads(await (await club.slash(club.ann, "debate export")).response.attachments[1].read())
    assert [speech["text"] for speech in record["points"]] == speeches
    assert [point["claim"] for point in record["flow"]] == [f"{subject.capitalize()}." for subject in SUBJECTS]
    assert [each["place"] for each in record["ranking"]] == [1, 2, 3, 4] and not record["rough"]
    assert not any("gallery" in point["quote"] for point in record["flow"])


async def test_a_world_schools_reply_is_given_by_seat_one_or_two_and_takes_no_points(club):
    await club.slash(club.mod, "debate start", motion="ban-zoos", format="ws")
    cat = member(club, "cat")
    told = [await club.says(each, "debate join", side="con") for each in (club.ann, club.bob, cat)]
    assert ["You may give: Opposition reply" in each for each in told] == [True, True, False]
    for _ in range(7):
        await club.slash(club.mod, "debate next")
    floor = club.public()[-1]
    assert f"Opposition reply\n<@{club.ann.id}>" in club.read(floor)
    assert "Only that team" in club.read(await club.press(member(club, "dan"), floor, "Speaker 2 gives it"))
    assert f"<@{club.bob.id}>: 4 minutes" in club.read(await club.press(club.bob, floor, "Speaker 2 gives it"))
    await club.env.advance_time(185)
    assert club.public()[-2].id == floor.id and last(club).endswith(f"left.** Opposition reply <@{club.bob.id}>")


@pytest.mark.parametrize(
    ("file", "told"),
    [
        (("speech.txt", b"word " * 3300), "limit is 16,000"),
        (("speech.txt", b"word " * 30_000), "limit is 16,000"),
        (("speech.pdf", b"%PDF-1.4"), "not plain text"),
        (("speech.txt", b"ab\0\0\0\1\2c"), "not plain text"),
        (("speech.txt", b" \n"), "empty"),
    ],
)
async def test_a_bad_file_says_why(club, file, told):
    await club.slash(club.mod, "debate start", motion="ban-zoos")
    assert told in await club.says(club.ann, "debate add", file=file)


async def test_a_caption_and_its_file_are_one_speech_and_a_long_post_reads_back_whole(club):
    await club.slash(club.mod, "debate start", motion="ban-zoos")
    await club.slash(club.ann, "debate join", side="pro")
    text = speech_on(SUBJECTS[0], 7000)
    message = await club.ann.send(club.channel, "My speech:", attachments=[("message.txt", text.encode())])
    await club.ann.context_menu(club.channel, "Add to debate", message)
    record = json.loads(await (await club.slash(club.ann, "debate export")).response.attachments[1].read())
    assert record["points"][0]["text"] == f"My speech:\n\n{text}" and record["rough"]
    await club.press(club.ann, await club.slash(club.ann, "debate add", file=("speech.md", text.encode())), "Post")
    assert (await club.public()[-1].attachments[0].read()).decode() == text


async def test_the_chair_reads_and_exports_feedback_where_the_speakers_were_told(club, monkeypatch):
    await club.slash(club.mod, "debate start", motion="ban-zoos")
    assert "can read and export each speaker's feedback" in await club.says(club.ann, "debate join", side="pro")
    writer = script(monkeypatch, club.models, *[judge] * 9)
    first = await club.slash(club.ann, "debate add", argument=CAGES)
    await club.slash(club.ann, "debate add", argument="Small cages also make elephants pace and sway.")
    assert "Only the member who started" in await club.says(club.bob, "debate feedback", debater=club.ann)
    overview = await club.slash(club.mod, "debate feedback")
    [file] = (await club.press(club.mod, overview, "Export")).response.attachments
    assert f'## Feedback for ann\n\n- "{CAGES}" Missing: a step.' in (await file.read()).decode()
    assert SAY in await club.says(club.ann, "debate feedback")
    assert SAY in club.read(await club.mod.select(overview.response, [str(club.ann.id)]))
    assert sum(prompt.opening == "Verdict:" for prompt in writer.prompts) == 1
    for reader, is_shown in ((club.mod, True), (club.bob, False)):
        files = (await club.slash(reader, "debate export")).response.attachments
        assert [SAY.encode() in await file.read() for file in files[:2]] == [is_shown] * 2

    with club.env.bot.context.database.write() as connection:
        connection.execute(update(schema.debates).values(shares_feedback=False))
    assert "stays private" in await club.says(club.mod, "debate feedback")
    assert "stays private" in club.read(await club.press(club.mod, overview, "Export"))
    assert SAY.encode() not in await (await club.slash(club.mod, "debate export")).response.attachments[0].read()
    assert "Only you can read this" in await club.says(club.ann, "debate feedback")

    await club.press(club.ann, first, "Withdraw")
    with club.env.bot.context.database.read() as connection:
        assert [row.critique for row in connection.execute(schema.points.select())] == [None]
