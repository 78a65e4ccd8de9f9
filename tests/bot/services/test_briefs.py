"""Drafted briefs, with a language model that writes from a list."""

import io
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import docx
import pytest

from bot.config import load_settings
from bot.context import open_context
from bot.services import privacy
from bot.services.assist import argue, brief, brief_exports
from bot.services.assist.material import material_for
from bot.services.messages import ArgueRequest, BriefRequest, Caller
from bot.services.pool import brief_review, editing, imports, kept_briefs, pools
from engine import progress
from engine.errors import Refusal
from engine.models.language.interface import WriterDown
from engine.pool.drafting.unknown_terms import doubtful_terms
from engine.text.normalise import fingerprint
from engine.values import MODEL_DRAFTED, Motion, Positions
from storage import briefs, units
from storage.schema import now
from tests.drafting import ANSWERS, CON, MOTION, PLEA, PRO, install

ANN, BOB, ELSEWHERE = (Caller(user_id=user, guild_id=guild, channel_id=1) for user, guild in ((1, 7), (2, 7), (1, 8)))


@pytest.fixture
def context(models):
    opened = open_context(load_settings(), models)
    yield opened
    opened.database.close()


@pytest.fixture
def writer(models, monkeypatch):
    return install(monkeypatch, models)


def case(context, caller=ANN, **options):
    asked = {"topic": MOTION, "stance": "pro", "strategy": "logos", "seed": 1} | options
    return argue.run(context, caller, ArgueRequest(**asked))


def kept(context, caller=ANN):
    return pools.pool_for(context, caller, Motion(MOTION))


def test_a_case_is_drafted_in_one_call_and_the_next_one_in_none(context, writer):
    first = case(context)
    assert first.positions == Positions("We should ban leaf blowers", "We should not ban leaf blowers")
    assert [unit.role for unit in first.units].count("pro") == 3
    assert first.units[0].role == "thesis"
    assert [unit.text for unit in first.units if unit.role == "con"] == [CON[0]]
    assert {unit.source for unit in first.units} == {MODEL_DRAFTED}
    assert writer.calls == 1
    calls = writer.calls
    assert {unit.text for unit in case(context, BOB, seed=2).units} == {unit.text for unit in first.units}
    assert writer.calls == calls


@pytest.mark.parametrize(
    "bad",
    [
        "They cause 4,000 cases of asthma in gardeners every year.",
        "Germany cut its hospital admissions after the machines were gone.",
        "Studies show that the machines harm the lungs of gardeners.",
        "Anyone who owns one is a filthy idiot who should be shot dead.",
        "We should ban the leaf blowers, as we should.",
        "Leaf blowers are wonderful and useful tools that help many people, and must stay legal.",
    ],
)
def test_a_line_that_fails_a_check_is_replaced_and_never_shown(context, writer, bad):
    writer.reasons["pro"].insert(0, bad)
    shown = []
    with progress.shown_to(shown.append):
        result = case(context)
    assert [text.splitlines()[-1] for text in shown] == [*PRO[:2], f"They will say: {CON[0]}", ANSWERS["pro"][0]]
    assert bad[1:20] not in result.text and len(result.units) == 5


def test_a_point_is_not_made_twice(context, writer):
    writer.reasons["pro"].insert(1, PRO[0].replace("fumes", "thick smoke and foul exhaust"))
    assert case(context).text.count("lungs") == 1


def test_a_side_is_drafted_with_the_other_in_sight_and_its_slide_whole(context, writer):
    slide = f"{'The town has many trees, and their leaves fall in autumn. ' * 40}Most gardens are small."
    case(context, slide=slide), case(context, stance="con", slide=slide)
    asked = writer.prompts[-1].messages[len(writer.prompts[-1].preamble)]["content"]
    assert slide in asked and all(f"other side has said: {point}" in asked for point in PRO[:2])


def test_a_model_that_writes_nothing_sound_is_refused_within_the_budget_and_asked_again_next_time(context, writer):
    writer.reasons["pro"] = ["Studies show that 90% of gardeners agree."] * 50
    with pytest.raises(Refusal, match="no sound pro points"):
        case(context)
    assert writer.calls <= argue.CALLS
    writer.reasons["pro"] = list(PRO)
    assert len(case(context).units) == 5


def test_a_speech_off_the_library_is_written_whole_and_keeps_its_order(context, writer):
    writer.reasons["pro"][1] = f"Secondly, n{PRO[1][1:]}"
    writer.reasons["pro"][0] = f"The Cost to Health. {PRO[0]}"
    result = case(context, minutes=2)
    assert [unit.part for unit in result.units] == ["", "opening", "", "why", "", "why", "", "", "close"]
    assert result.units[2].text.startswith(PRO[0]) and result.units[4].text.startswith(PRO[1])
    assert [unit.text for unit in result.units[6:8]] == [CON[0], ANSWERS["pro"][0]]
    assert writer.calls == 1


def test_a_longer_speech_goes_on_from_the_arguments_of_an_earlier_one(context, writer):
    case(context, minutes=2)
    longer = case(context, minutes=3)
    assert all(longer.text.count(point[1:]) == 1 for point in PRO[:3]) and writer.calls == 2
    assert PRO[1] in writer.prompts[-1].so_far


def test_a_speech_is_whole_after_a_point_was_developed_and_can_be_developed_itself(context, writer):
    def deepened(result):
        return case(context, deepens=[(unit.role, fingerprint(unit.text)) for unit in result.units])

    deepened(case(context))
    speech = case(context, minutes=2)
    assert {"opening", "close"} <= {unit.part for unit in speech.units}
    said = {unit.text for unit in speech.units}
    assert [unit.part for unit in deepened(speech).units if unit.text not in said] == ["matters"]


def test_a_reason_does_not_say_the_thesis_again(context, writer):
    writer.reasons["pro"][0] = f"We should ban leaf blowers because t{PRO[0][1:]}"
    assert PRO[0] in [unit.text for unit in case(context).units]


def test_an_objection_that_is_reported_is_put_in_the_other_sides_voice(context, writer):
    writer.reasons["con"][0] = f"Critics argue that s{CON[0][1:]} They claim that many would close."
    assert [unit.text for unit in case(context).units if unit.role == "con"] == [CON[0]]


def test_develop_deepens_one_drafted_point_and_keeps_the_rest(context, writer):
    first = case(context)
    deeper = case(context, deepens=[(unit.role, fingerprint(unit.text)) for unit in first.units])
    added = [unit for unit in deeper.units if unit not in first.units]
    assert [unit for unit in deeper.units if unit not in added] == first.units
    assert [(unit.part, unit.develops) for unit in added] == [
        (part, first.units[1].key) for part in ("why", "example", "matters")
    ]


def test_a_thesis_leaves_out_the_motions_examples_and_footnote_marks(context, writer):
    result = case(context, topic="THW ban leaf blowers* (e.g. petrol ones) in towns (but not villages)")
    assert result.units[0].text == "We should ban leaf blowers in towns (but not villages)."


def test_a_moving_case_shows_people_and_an_outline_is_bullets(context, writer):
    result = case(context, strategy="pathos", style="outline")
    lines = result.text.splitlines()
    assert lines[0] == "- Position: We should ban leaf blowers."
    assert [line.partition(":")[0] for line in lines if "Point" not in line][1:] == ["- They will say", "  - Answer"]
    assert f"Think of {PLEA}" in result.text


def test_members_who_ask_at_once_share_the_drafts(context, writer):
    together = threading.Barrier(2)
    writer.delay = 0.2

    def ask(caller):
        together.wait()
        return case(context, caller).text

    with ThreadPoolExecutor(2) as threads:
        first, second = threads.map(ask, (ANN, BOB))
    assert first == second
    assert writer.calls == 1


def test_a_brief_stays_in_its_server_and_goes_with_its_last_user(context, writer):
    case(context), case(context, BOB)
    assert kept(context, ELSEWHERE) is None and kept(context, Caller()) is None
    assert all("leaf" not in topic.motion for topic in pools.topics(context, ANN.guild_id))
    assert [one["motion"] for one in privacy.stored(context, ANN)["briefs"]] == ["We should ban leaf blowers"]
    privacy.erase(context, ANN)
    assert kept(context, BOB)
    privacy.erase(context, BOB)
    assert kept(context, BOB) is None
    assert b"leaf blowers" not in b"".join(file.read_bytes() for file in context.database.path.parent.glob("*.db*"))


def test_briefs_expire_and_are_capped(context, writer, monkeypatch):
    monkeypatch.setattr(kept_briefs, "MOST_BRIEFS", 1)
    case(context)
    other = kept_briefs.founded(ANN, Motion("THW ban mowers"), "", Positions("Yes", "No"))
    kept_briefs.use(context, ANN, other)
    assert kept(context) is None and kept_briefs.by_id(context, ANN, other.id)
    with context.database.write() as connection:
        briefs.expire(connection, now() + timedelta(seconds=1))
    assert kept_briefs.by_id(context, ANN, other.id) is None


def test_an_unknown_name_asks_for_a_slide_and_a_slide_settles_it(context, writer):
    writer.knows = False
    with pytest.raises(Refusal, match='"Zorblax Protocol".*slide'):
        case(context, topic="THW adopt the Zorblax Protocol")
    assert case(context, topic="THW adopt the Zorblax Protocol", slide="It bans leaf blowers.").units


@pytest.mark.parametrize(
    ("motion", "terms"),
    [
        ("We should regret the rise of short-form video", []),
        ("As the EU, we should tax France (e.g. like Zanu PF)", []),
        ("We should ban flurbing in the Brennick District", ["flurbing", "Brennick District"]),
        ("We should honour servicepeople", []),
        ("We should fine the Member States", []),
        ("The Cultural Trend Of Dieting Has Been Good For Women", []),
        ("Univercities should scrap lectures", []),
    ],
)
def test_only_names_and_rare_words_are_doubted(motion, terms):
    assert doubtful_terms(motion) == terms


@pytest.mark.parametrize(("option", "limit"), [("topic", 600), ("slide", 4000)])
def test_the_limits_are_named(context, writer, option, limit):
    with pytest.raises(Refusal, match=f"I can take {limit:,}"):
        case(context, **{option: "x" * (limit + 1)})


def test_the_small_profile_says_what_it_cannot_do(context):
    with pytest.raises(Refusal, match="no language model"):
        case(context)


def test_the_brief_so_far_answers_when_the_model_is_down(context, writer):
    case(context)
    writer.fault = WriterDown("The language model did not answer.")
    assert len(case(context, length=7).units) == 5
    with pytest.raises(WriterDown):
        case(context, topic="THW ban lawn mowers")


def test_a_whole_brief_exports_and_a_moderator_deals_with_its_points(context, writer):
    result = brief.run(context, ANN, BriefRequest(topic=MOTION))
    for side in ("pro", "con"):
        assert sum((unit.side, unit.role) == (side, "point") and not unit.answers for unit in result.units) == 3
    first, second, third, *_ = (
        unit for unit in result.units if (unit.side, unit.role) == ("pro", "point") and not unit.answers
    )
    assert third.text in brief_exports.exported(result, "md").decode()
    word = docx.Document(io.BytesIO(brief_exports.exported(result, "docx")))
    assert any(first.text in paragraph.text for paragraph in word.paragraphs)

    with pytest.raises(Refusal):
        brief_review.remove(context, ELSEWHERE, result.brief, first.key)
    brief_review.remove(context, BOB, result.brief, first.key)
    brief_review.keep(context, BOB, result.brief, second.key, None)
    brief_review.keep(context, BOB, result.brief, third.key, "Leaf blowers frighten nesting birds out of our gardens.")
    again = brief.run(context, ANN, BriefRequest(topic=MOTION))
    assert again.brief == result.brief
    assert not {first.text, third.text} & {unit.text for unit in again.units}
    privacy.erase(context, ANN)
    assert [unit.source for unit in editing.search(context, BOB, "") if unit.role == "point"] == [
        brief_review.KEPT,
        brief_review.EDITED,
    ]


def test_peoples_units_are_vetted_once_and_stay_as_they_were(context, writer):
    sloppy = "leaf blowers is realy loud, they wake up alot of night workers"
    for side, text in (
        ("pro", sloppy),
        ("pro", "Leaf blowers are wonderful and useful tools that must stay legal."),
        ("con", CON[1]),
    ):
        editing.add(context, ANN, MOTION, side, text)
    writer.mends = {"alot": "Leaf blowers are really loud, and they wake up many night workers."}
    result = case(context, length=4)
    assert "really loud" in result.text and "wonderful" not in result.text
    assert [unit.source for unit in result.units if unit.role == "pro"].count(MODEL_DRAFTED) >= 1
    calls = writer.calls
    assert case(context, length=4).text == result.text
    assert writer.calls == calls
    with context.database.read() as connection:
        assert sloppy in [unit.text for unit in units.owned(connection, ANN.guild_id)]


@pytest.mark.parametrize(
    "mended",
    [
        "Leaf blowers are loud, and they wake up night workers. Therefore, such machines really should be banned.",
        "Leaf blowers are not loud, and they wake up night workers.",
        "Leaf blowers are supposedly loud, and they wake up night workers.",
    ],
)
def test_a_mending_that_changes_the_point_is_not_used(context, writer, mended):
    editing.add(context, ANN, MOTION, "pro", "leaf blowers are loud, they wake up night workers")
    writer.mends = {"night workers": mended}
    assert "blowers are loud, they wake up night workers" in case(context, length=4).text
    assert "Corrected:" in [prompt.opening for prompt in writer.prompts]


def test_a_point_that_is_plainly_on_its_side_is_used(context, writer):
    point = "Leaf blowers are terribly noisy machines that pollute the air of our streets."
    editing.add(context, ANN, MOTION, "pro", point)
    assert point in [unit.text for unit in case(context, length=4).units]


def test_what_cannot_be_said_aloud_gives_way_to_drafted_points(context, writer):
    unsayable = [("pro", "Stop Waking Night Workers"), ("pro", "Would cut the noise in the neighbourhoof at dawn")]
    unsayable.append(("pro", "Better for the environment in the long run"))
    for side, text in (*unsayable, ("con", f"This ignores that {CON[1]}")):
        editing.add(context, ANN, MOTION, side, text)
    points = [unit for unit in case(context, length=5).units if unit.role != "thesis"]
    assert [unit.source for unit in points] == [MODEL_DRAFTED] * 4


def test_a_drafted_objection_loses_the_connective_that_its_joint_replaces(context, writer):
    writer.reasons["con"][0] = "However, small firms need leaf blowers to make a living."
    text = case(context).text
    assert "small firms need leaf blowers" in text and "however" not in text.lower()


def test_a_tag_that_leans_on_its_card_is_not_voiced_as_the_objection(context, writer):
    card = "Landscapers who gave up the machines took twice as long over each garden, and many lost their customers."
    imports.run(
        context, ANN, f"## Lost jobs\nMarlow, 10-24-2018 - economist\n\n{card}".encode(), "neg.md", MOTION, "con"
    )
    assert [unit.text for unit in case(context).units if unit.role == "con"] == [CON[0]]


def test_a_pathos_case_is_started_on_somebodys_plight(context, writer):
    case(context, strategy="pathos")
    assert writer.prompts[-1].opening == "Reason for: Think of the"


def test_the_default_model_argues_a_real_motion(writing_models):
    context = open_context(load_settings(), writing_models)
    result = case(context, topic="THR the rise of short-form video")
    assert "should regret the rise of short-form video" in result.text
    assert sorted(unit.role for unit in result.units) == ["con", "pro", "pro", "pro", "thesis"]
    assert writing_models.classifiers.grammar([unit.text for unit in result.units]).min() > 0.3


def test_a_neighbour_is_drafted_and_the_librarys_motion_is_offered(context, writer):
    with progress.collected_notes() as notes:
        material = material_for(context, ANN, BriefRequest(topic="THW ban boxing for women"), 1)
    assert material.motion.topic is None and material.writer
    assert any('ban-boxing: "We should ban boxing"' in note for note in notes)
