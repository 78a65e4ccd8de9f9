import numpy as np
import pytest

from bot.config import load_settings
from bot.context import open_context
from bot.services.assist import rebut
from bot.services.messages import Caller, RebutRequest
from bot.services.pool import imports, pools
from engine import library, progress
from engine.argument import votes
from engine.errors import Refusal
from engine.models.language.interface import WriterDown
from engine.motions.subjects import detect
from engine.offline.rebut import BY_FRAME
from engine.rebut import rebuttal
from engine.rebut.values import Debate
from engine.values import Motion, Pool, Unit
from tests.scripted import script

WASTE = "nuclear power is a mistake because the waste stays dangerous for thousands of years"
FERRY = "We should subsidize the island ferry"
BEACH = {"topic": "Beaches should be open to dogs", "side": "con"}
DOGS = (
    "I have walked on our beach every morning since I retired, and I have strong views on this subject. "
    "Dogs leave their mess in the sand where small children dig and play. "
    "Loose dogs also chase the shore birds off their nests, so that fewer chicks survive each spring. "
    "The council should keep dogs off the beach."
)
CLEAN = "Bins and fines keep the sand clean, so dogs can enjoy the beach too."
FENCE = "A fence round the nests protects birds and lets dogs enjoy the rest."
ASKED = "Why ban every dog for that?"


def draft(reply=CLEAN, question=ASKED):
    return f"Reply: {reply}\nQuestion: {question}"


@pytest.fixture
def context(models):
    return open_context(load_settings(), models)


def ask(context, text=WASTE, **options):
    return rebut.run(context, Caller(), RebutRequest(text=text, **options))


def test_the_answer_is_the_other_sides_unit_on_the_same_point(context):
    result = ask(context)
    [unit] = [unit for unit in library.units("nuclear-energy") if unit.text == result.text]
    assert (unit.side, unit.frame, unit.question) == ("pro", "waste", result.question)
    assert (result.topic, result.side, result.sources[0].source) == ("nuclear-energy", "pro", "model-written")


def test_sides_follow_a_reversed_motion(context):
    result = ask(context, topic="ban nuclear energy", side="for")
    assert result.side == "con"
    assert result.text in [unit.text for unit in library.units("nuclear-energy") if unit.side == "pro"]


def test_used_units_are_not_repeated(context):
    first = ask(context, topic="nuclear-energy", side="con")
    assert ask(context, topic="nuclear-energy", side="con", avoid=[first.text]).text != first.text
    used = [unit.text for unit in library.units("nuclear-energy")]
    challenge = ask(context, topic="nuclear-energy", side="con", avoid=used).text
    with pytest.raises(Refusal, match=r"no further good answer.*Ask them: .*\?$"):
        ask(context, topic="nuclear-energy", side="con", avoid=[*used, challenge])


def test_an_imported_answer_is_tidied_credited_and_given_a_question(context):
    answer = "a diesel ferry pollutes far less for each passenger than the flights that would replace it"
    rows = f"topic,stance,text\n{FERRY},pro,{answer}\n{FERRY},pro,island children need the ferry to reach school\n"
    imports.run(context, Caller(), rows.encode(), "club.csv")
    result = ask(context, "that boat burns diesel and pollutes the bay", topic=FERRY, side="con")
    assert result.text == f"A{answer[1:]}." and result.question.endswith("?")
    assert (result.sources[0].text, result.sources[0].source) == (answer, "unverified (club.csv)")


def test_with_nothing_stored_and_no_language_model_their_reason_is_challenged(context):
    with progress.collected_notes() as notes:
        result = ask(context, "Bagpipes should be banned because they sound like a strangled goose.", side="pro")
    assert result.side == "con" and "strangled goose" in result.text and result.question in BY_FRAME.values()
    assert notes == [rebuttal.CHALLENGE_NOTE]


@pytest.mark.parametrize(
    "point",
    [
        "nuclear is way too expensive",
        "nuclear is way too expensive, renewables are cheaper",
        "Wind and solar are far cheaper than nuclear now.",
    ],
)
def test_a_point_on_cost_gets_an_answer_on_cost(context, point):
    result = ask(context, point)
    assert (result.side, result.frame) == ("pro", "costs") and "cheap" in result.text.lower()


@pytest.mark.parametrize(
    ("said", "answer"), [("pro-health", "pro-health-objection"), ("pro-health-objection", "pro-health-answer")]
)
def test_an_arguments_parts_answer_each_other(context, monkeypatch, said, answer):
    units = {unit.key: unit for unit in library.units("ban-boxing")}
    script(monkeypatch, context.models, f"Question: {ASKED}")
    result = ask(context, units[said].text, topic="ban-boxing", side=units[said].side)
    assert (result.text, result.question) == (units[answer].text, units[answer].question or ASKED)


def test_a_remark_on_the_eu_is_about_brexit(context):
    result = ask(context, "the EU was never going to give us a good deal and honestly brexit has been fine", side="pro")
    assert any(name in result.motion.lower() for name in ("brexit", "european union", " eu"))


def test_an_import_to_a_library_topic_can_beat_the_library(context):
    answer = "Reactors need not harm fish, because cooling towers stop warm water from reaching the river."
    imports.run(context, Caller(), f'topic,stance,text\nnuclear-energy,pro,"{answer}"\n'.encode(), "club.csv")
    assert ask(context, "reactors heat up rivers and kill the fish", topic="nuclear-energy", side="con").text == answer


def test_a_point_that_names_no_topic_is_placed(context):
    point = "employees would just be cramming five days of stress into four"
    assert ask(context, point, side="con").topic == "four-day-week"


@pytest.mark.parametrize(
    "point",
    [
        "cops only ever ticket jaywalking in poor areas",
        "leaf blowers wake the whole street on a sunday",
    ],
)
def test_a_point_on_another_policy_is_not_forced_onto_a_topic(context, point):
    assert detect(context.models, list(library.topics().values()), point) is None


def test_a_warning_is_not_read_as_a_demand(context):
    assert ask(context, "Bring in a wealth tax and the billionaires simply move abroad.").side == "pro"
    assert votes.as_conditional("legalise it and tax it like beer") == "legalise it and tax it like beer"


def test_an_unsure_side_is_asked_for(context, monkeypatch):
    monkeypatch.setattr("engine.argument.side.quick_odds", lambda *_: 0.1)
    with pytest.raises(Refusal, match="Give its side"):
        ask(context, topic="nuclear-energy")


@pytest.mark.parametrize(
    ("options", "message"),
    [({"text": " "}, "empty"), ({"text": "a" * 4001}, "too long"), ({"side": "maybe"}, "no stance")],
)
def test_bad_input_is_refused(context, options, message):
    with pytest.raises(Refusal, match=message):
        ask(context, **options)


def test_a_short_point_that_the_library_meets_needs_no_language_model(context, monkeypatch):
    writer = script(monkeypatch, context.models)
    result = ask(context)
    assert (result.origin, writer.prompts) == ("pool", [])
    assert "waste" in result.answers and result.answers in WASTE


def test_each_reason_of_a_short_point_gets_its_own_unit(context):
    text = "We should not use nuclear power. It costs far too much to build. Its waste stays dangerous for centuries."
    first = ask(context, text)
    second = ask(context, text, avoid=[first.text], answered=[first.answers])
    quoted = {result.frame: result.answers for result in (first, second)}
    assert "costs" in quoted["costs"] and "waste" in quoted["waste"]


def test_a_written_answer_quotes_the_reason_that_it_meets_and_another_is_given_the_next(context, monkeypatch):
    writer, shown = script(monkeypatch, context.models, draft(FENCE), draft()), []
    with progress.shown_to(shown.append):
        first = ask(context, DOGS, **BEACH)
    assert (first.text, first.origin, first.side, first.question, shown) == (FENCE, "model", "pro", ASKED, [FENCE])
    assert first.sources[0].source == "written for you" and first.answers.startswith("Loose dogs also chase")
    asked = writer.prompts[-1].messages[-1]["content"]
    assert DOGS in asked and "I think: Beaches should be open to dogs" in asked
    second = ask(context, DOGS, answered=[first.answers], **BEACH)
    assert first.answers != second.answers and second.answers in DOGS
    assert f"Their reason to answer: {second.answers}\n" in writer.prompts[-1].messages[-1]["content"]


FREE = "Dogs should run free on beaches"


def test_a_reply_that_agrees_is_written_again(models, monkeypatch):
    monkeypatch.setattr("engine.checks.side.leans", lambda _, texts, *__: [-1.0 if texts == [CLEAN] else 1.0])
    script(monkeypatch, models, draft(f"I disagree. {CLEAN}"), draft(f"I disagree. {FENCE}"))
    assert rebuttal.rebut(models, Debate(Motion(FREE)), DOGS, "con").text == FENCE


def test_a_reply_that_has_made_its_point_ends_before_an_invented_fact(models, monkeypatch):
    monkeypatch.setattr("engine.checks.side.leans", lambda *_: [1.0])
    writer = script(monkeypatch, models, draft(f"{CLEAN} {FENCE} Denmark has 40 such beaches. They are lovely."))
    assert rebuttal.rebut(models, Debate(Motion(FREE)), DOGS, "con").text == f"{CLEAN} {FENCE}"
    assert len(writer.prompts) == 1


def test_where_the_side_is_unsure_an_answer_opposes_the_writers_view(context, monkeypatch):
    monkeypatch.setattr("engine.argument.side.first_impression", lambda *_: 0.0)
    monkeypatch.setattr("engine.argument.side.stance_odds", lambda *_: [1.0])
    view = "The writer believes: Dogs spoil the beach.\nSo the writer agrees with: neither"
    writer = script(monkeypatch, context.models, view, draft())
    assert ask(context, DOGS, topic=BEACH["topic"]).text == CLEAN
    assert "They think: Dogs spoil the beach\nI think: It is wrong" in writer.prompts[-1].messages[-1]["content"]


@pytest.mark.parametrize(
    "reply",
    [
        "Denmark opened its beaches to dogs and they stayed clean.",
        "90% of owners clean up after their dogs.",
        "Owners would happily clean up if only they",
        "Dogs are filthy and should be banned from every beach.",
        "You are an idiot and I will kill you.",
        "Dogs leave their mess in the sand.",
        FENCE,
    ],
)
def test_a_faulty_reply_is_never_shown_and_is_written_again(context, monkeypatch, reply):
    shown = []
    script(monkeypatch, context.models, draft(reply=reply), draft())
    with progress.shown_to(shown.append):
        assert [ask(context, DOGS, avoid=[FENCE], **BEACH).text] == shown == [CLEAN]


def test_a_reply_in_a_frame_that_the_server_forbids_is_written_again(models, monkeypatch):
    costly = "Dog owners spend money in the cafes, which brings jobs and income to the town."
    script(monkeypatch, models, draft(reply=costly), draft(reply=FENCE))
    debate = Debate(Motion(BEACH["topic"]), disabled=frozenset({"economy"}))
    assert rebuttal.rebut(models, debate, DOGS, "con").text == FENCE


@pytest.mark.parametrize("question", ["What about Sweden's clean beaches?", "Explain that the owners who"])
def test_a_question_that_invents_or_breaks_off_is_replaced(context, monkeypatch, question):
    script(monkeypatch, context.models, *[draft(question=question)] * 3)
    result = ask(context, DOGS, **BEACH)
    assert result.text == CLEAN and result.question in BY_FRAME.values()


def test_with_the_writer_down_the_pool_still_answers(context, monkeypatch):
    monkeypatch.setattr(rebuttal, "MEETS", 2)
    script(monkeypatch, context.models, WriterDown("Busy."))
    with progress.collected_notes() as notes:
        assert ask(context).frame == "waste"
    assert notes == [rebuttal.WRITER_DOWN_NOTE]


@pytest.mark.parametrize(
    ("heard", "source"), [("answers the point", "Smith 16"), ("changes the subject", "written for you")]
)
def test_the_clubs_unit_comes_first_with_its_citation_if_it_is_confirmed(context, monkeypatch, heard, source):
    claim, quote = "Deep burial keeps nuclear waste away from people for good.", "Burial isolates the waste."
    card = Unit(
        "card", "nuclear-energy", "pro", "point", claim, "waste", source="club.docx", quote=quote, citation="Smith 16"
    )
    library_pool = pools.pool(context, None, library.topics()["nuclear-energy"])
    vectors = np.vstack([library_pool.vectors, context.models.encoder.embed([claim])])
    monkeypatch.setattr(pools, "pool_for", lambda *_: Pool(library_pool.topic, (*library_pool.units, card), vectors))
    monkeypatch.setattr(rebuttal, "MEETS", 2)
    script(monkeypatch, context.models, f"The reply: {heard}", draft(reply="Sealed casks store spent fuel safely."))
    result = ask(context, side="con")
    assert result.sources[0].source == source
    if result.origin == "pool":
        assert (result.text, result.sources[0].quote) == (f"According to Smith 16, d{claim[1:]}", quote)


def test_the_default_model_answers_a_comment(writing_models):
    result = ask(open_context(load_settings(), writing_models), DOGS, seed=0, **BEACH)
    assert (result.origin, result.side) == ("model", "pro")
    assert result.answers in DOGS and "You argue" not in result.text and result.question.endswith("?")
