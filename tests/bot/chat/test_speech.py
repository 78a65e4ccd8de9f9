from bot.chat.render import unescape
from tests.drafting import MOTION, PRO, install

BOXING = {"topic": "ban-boxing", "stance": "pro", "strategy": "logos"}


async def test_a_long_speech_comes_as_pages_and_a_file_and_can_be_posted(club):
    first = await club.slash(club.ann, "argue", **BOXING, minutes=8)
    [file] = first.response.attachments
    opening = unescape(club.body(first))
    assert "Page 1 of" in club.read(first) and file.size > 1.5 * len(opening)
    second = await club.press(club.ann, first, "Page 2")
    assert "Page 2 of" in club.read(second) and unescape(club.body(second))[:80] not in opening
    await club.press(club.ann, second, "Post")
    [posted] = club.public()
    assert opening[:200] in unescape(club.read(posted))


async def test_develop_deepens_a_point_and_back_undoes_it(club):
    case = await club.slash(club.ann, "argue", **BOXING)
    before = club.body(case)
    deeper = await club.press(club.ann, case, "Develop")
    assert len(club.body(deeper).split()) > len(before.split()) + 100
    assert club.body(await club.press(club.ann, deeper, "Back")) == before


async def test_a_brief_is_a_prep_sheet_for_both_sides(club):
    sheet = await club.says(club.ann, "brief", motion="ban-boxing")
    assert [sheet.count(heading) for heading in ("They reply:", "Answer:", "Ask:")] == [8, 8, 8]
    assert sheet.count("model-written") == 1


async def test_the_member_sees_a_case_grow_and_never_a_line_that_failed(club, models, monkeypatch):
    writer = install(monkeypatch, models)
    writer.reasons["pro"].insert(0, "They cause 4,000 cases of asthma in gardeners every year.")
    await club.slash(club.ann, "argue", topic=MOTION, stance="pro", strategy="logos")
    edits = [str(request.json) for request in club.env.http_requests if request.path.endswith("@original")]
    assert any(PRO[0] in edit for edit in edits[:-1]) and not any("4,000" in edit for edit in edits)
