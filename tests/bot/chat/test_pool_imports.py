import discord
import pytest

from bot.services.pool import model_work

MOTION = "We should paint every bus yellow"
SAFER = "Yellow buses are easier for pedestrians to see on dark winter mornings."
WASTE = "Repainting hundreds of buses would waste money that the timetable needs."
CHEAP = "One colour for the whole fleet makes repairs cheaper for the city."
MAP = f"1. {MOTION}.\n1.1. Pro: {SAFER}\n1.1.1. Con: {WASTE}\n1.2. Con: {CHEAP}\n"


async def exported(club):
    result = await club.slash(club.mod, "pool export")
    return (await result.response.attachments[0].read()).decode() if result.response.attachments else ""


async def test_a_map_counts_only_once_it_is_corrected_and_accepted(club):
    review = await club.slash(club.mod, "pool import", file=("buses.txt", MAP.encode()))
    assert f"1. For: {SAFER}" in club.read(review) and f"3. Against: {CHEAP}" in club.read(review)
    assert await exported(club) == ""
    await club.restart()
    assert "1 to 3" in club.read(await club.fill(club.mod, review, "Correct", dropped="4"))
    await club.fill(club.mod, review, "Correct", dropped="2", moved="3")
    table = await (await club.press(club.mod, review, "Download")).response.attachments[0].read()
    assert f"pro,{CHEAP}" in table.decode()
    await club.press(club.mod, review, "Accept all")
    assert "Took 2 of 3 claims" in club.read(review)
    stored = await exported(club)
    assert f"pro,{CHEAP}" in stored and WASTE not in stored
    assert "No suggestions are waiting" in await club.says(club.mod, "pool review")


async def test_what_was_left_out_is_shown_and_can_be_put_back(club):
    case = f"# Motion: {MOTION}\n## For\nNote: {CHEAP}\n\n- **{SAFER}**\n  - Most crashes happen before dawn."
    review = await club.slash(club.mod, "pool import", file=("buses.md", case.encode()))
    assert "3. Why, under 2" in club.read(review) and CHEAP not in club.read(review)
    await club.press(club.mod, review, "Left out")
    assert CHEAP in club.read(review)
    await club.fill(club.mod, review, "Correct", restored="1", dropped="2")
    await club.press(club.mod, review, "Accept all")
    stored = await exported(club)
    assert CHEAP in stored and "before dawn" not in stored


async def test_a_list_of_motions_is_handed_back_before_it_is_replaced(club):
    for motion in (b"THW ban cars", b"Round 1\nTHW ban zoos"):
        review = await club.slash(club.mod, "motions import", file=("list.txt", motion), replace=True)
        accepted = await club.press(club.mod, review, "Accept all")
    assert b"THW ban cars" in await accepted.followups[0].attachments[0].read()
    assert "The list now has 1." in club.read(review) and "THW ban zoos" in await club.says(club.ann, "motion")


async def test_what_a_paste_leaves_unsaid_is_asked(club):
    form = await club.slash(club.mod, "pool paste")
    asked = await club.mod.submit_modal(form, {"text": f"side,point\nGov,{SAFER}"})
    await club.fill(club.mod, asked, "Name the motion", topic=MOTION)
    assert "Took 1 of 1 rows" in club.read(asked)
    asked = await club.slash(club.mod, "pool import", file=("more.csv", f"point\n{WASTE}".encode()), topic=MOTION)
    await club.press(club.mod, asked, "Against")
    assert f"con,{WASTE}" in await exported(club)


async def test_a_waiting_import_is_for_moderators_and_goes_with_its_uploaders_data(club):
    await club.slash(club.mod, "pool import", file=("buses.txt", MAP.encode()))
    assert "Only a server's moderators" in await club.says(club.ann, "pool paste")
    asked = await club.press(club.mod, await club.slash(club.mod, "privacy"), "Erase")
    await club.press(club.mod, asked, "Erase everything")
    assert b"dark winter mornings" not in club.stored_bytes()


@pytest.mark.parametrize(
    ("thesis", "outcome"), [(MOTION, SAFER), ("Wszystkie autobusy należy pomalować", "Nothing was")]
)
async def test_an_outcome_after_discord_stops_waiting_is_kept_for_review(club, monkeypatch, thesis, outcome):
    expired, perform = [], model_work.perform
    edit = discord.Interaction.edit_original_response

    async def edit_until_expired(self, **parts):
        if expired:
            raise discord.NotFound(type("Response", (), {"status": 404, "reason": ""}), {"code": 10015})
        return await edit(self, **parts)

    with monkeypatch.context() as patch:
        patch.setattr(model_work, "perform", lambda *args, **work: expired.append(1) or perform(*args, **work))
        patch.setattr(discord.Interaction, "is_expired", lambda self: bool(expired))
        patch.setattr(discord.Interaction, "edit_original_response", edit_until_expired)
        await club.slash(club.mod, "pool import", file=("buses.txt", MAP.replace(MOTION, thesis).encode()))
    assert outcome in await club.says(club.mod, "pool review")
