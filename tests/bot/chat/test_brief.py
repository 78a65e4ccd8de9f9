from engine.values import MODEL_DRAFTED
from tests.drafting import MOTION, PRO, install


async def test_a_case_is_finished_into_a_brief_that_a_moderator_reviews(club, models, monkeypatch):
    writer = install(monkeypatch, models)
    case = await club.slash(club.ann, "argue", topic=MOTION, stance="con", strategy="logos", slide="They are loud.")
    assert "That is: We should not ban leaf blowers" in club.read(case)
    assert MODEL_DRAFTED in club.read(await club.press(club.ann, case, "Sources"))
    await club.env.bot.worker.rest()
    calls = writer.calls

    brief = await club.slash(club.mod, "brief", motion=MOTION, slide="They are loud.")
    assert writer.calls == calls
    assert "For: We should ban leaf blowers" in club.read(brief) and PRO[4][1:] in club.read(brief)
    assert (await club.press(club.mod, brief, "Word")).response.attachments[0].filename == "brief.docx"

    review = await club.press(club.mod, brief, "Review")
    assert "point 1 of 16" in club.read(review)
    assert "point 1 of 15" in club.read(await club.press(club.mod, review, "Keep"))
    theirs = await club.slash(club.ann, "brief", motion=MOTION, slide="They are loud.")
    assert "kept by a moderator" in club.read(theirs)
    assert "moderators can do that" in club.read(await club.press(club.ann, theirs, "Review"))


async def test_a_moderator_can_switch_drafting_off(club, models, monkeypatch):
    writer = install(monkeypatch, models)
    await club.slash(club.mod, "settings", drafting="off")
    assert "switched drafting off" in await club.says(club.ann, "brief", motion=MOTION)
    assert "We should ban zoos" in await club.says(club.ann, "brief", motion="ban-zoos")
    assert writer.calls == 0
