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
from engine.rebut import rebuttal
from engine.rebut.questions import BY_FRAME
from engine.values import Pool, Unit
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
# A draft is what follows three cues: the reason, the objection and the question.
GOOD = (" dogs foul the sand.", " bins and fines keep the sand clean, so dogs can enjoy the beach.", " justify a ban?")
BIRDS = (" dogs scare birds.", " a fence round the nests protects birds and lets dogs enjoy the rest.", " explain it?")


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
    with pytest.raises(Refusal, match="no further good answer"):
        ask(context, topic="nuclear-energy", side="con", avoid=[unit.text for unit in library.units("nuclear-energy")])


def test_an_imported_answer_is_tidied_credited_and_given_a_question(context):
    answer = "a diesel ferry pollutes far less for each passenger than the flights that would replace it"
    rows = f"topic,stance,text\n{FERRY},pro,{answer}\n{FERRY},pro,island children need the ferry to reach school\n"
    imports.run(context, Caller(), rows.encode(), "club.csv")
    result = ask(context, "that boat burns diesel and pollutes the bay", topic=FERRY, side="con")
    assert result.text == f"A{answer[1:]}." and result.question.endswith("?")
    assert (result.sources[0].text, result.sources[0].source) == (answer, "unverified (club.csv)")
    with pytest.raises(Refusal, match="no good answer"):
        ask(context, "island children need the ferry", topic=FERRY, side="pro")


def test_off_the_pool_the_answer_is_a_general_reason(context):
    with progress.collected_notes() as notes:
        result = ask(context, "Fireworks should be banned because they cost councils a fortune.")
    assert result.side == "con" and "fireworks" in result.text.lower() and result.question.endswith("?")
    assert notes == [rebuttal.GENERAL_NOTE]


def test_off_the_pool_a_point_that_no_reason_meets_keeps_its_question(context):
    with pytest.raises(Refusal, match=r"no good answer.*ask them: .*\?$"):
        ask(context, "Bagpipes should be banned because they sound like a strangled goose.", side="pro")


def test_a_point_is_met_by_the_unit_that_it_provokes(context):
    result = ask(context, "Wind and solar are far cheaper than nuclear now.")
    assert (result.side, result.frame) == ("pro", "costs")


def test_an_import_to_a_library_topic_can_beat_the_library(context):
    answer = "Reactors need not harm fish, because cooling towers stop warm water from reaching the river."
    imports.run(context, Caller(), f'topic,stance,text\nnuclear-energy,pro,"{answer}"\n'.encode(), "club.csv")
    assert ask(context, "reactors heat up rivers and kill the fish", topic="nuclear-energy", side="con").text == answer


def test_a_point_that_names_no_topic_is_placed(context):
    assert ask(context, "you'd just be cramming five days of stress into four", side="con").topic == "four-day-week"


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


def test_a_written_answer_quotes_the_reason_that_it_restates_and_another_is_given_the_next(context, monkeypatch):
    writer = script(monkeypatch, context.models, *BIRDS, *GOOD)
    first = ask(context, DOGS, **BEACH)
    assert first.text == f"You argue that{BIRDS[0]} That is wrong, because{BIRDS[1]}"
    assert (first.origin, first.side, first.question) == ("model", "pro", "So how do you explain it?")
    assert first.sources[0].source == "written for you" and first.answers.startswith("Loose dogs also chase")
    second = ask(context, DOGS, answered=[first.answers], **BEACH)
    assert first.answers != second.answers and second.answers in DOGS
    _, comment, view, request = (message["content"] for message in writer.prompts[-1].messages)
    assert DOGS in comment and view == "The writer's view is that beaches should not be open to dogs."
    assert f"their main reason: {second.answers}" in request


def test_an_answer_opposes_the_writers_view_even_if_its_side_is_misread(context, monkeypatch):
    monkeypatch.setattr("engine.argument.side.first_impression", lambda *_: 0.0)
    monkeypatch.setattr("engine.argument.side.stance_odds", lambda *_: [6.0])
    view = "The writer believes: Dogs spoil the beach.\nSo the writer agrees with: neither"
    writer = script(monkeypatch, context.models, view, *GOOD)
    result = ask(context, DOGS, topic=BEACH["topic"])
    assert result.side == "con" and "bins and fines" in result.text
    assert writer.prompts[-1].messages[2]["content"] == "The writer's view is that Dogs spoil the beach."


@pytest.mark.parametrize(
    "objection",
    [
        " Denmark opened its beaches to dogs and they stayed clean.",
        " 90% of owners clean up after their dogs.",
        " owners would clean up if only they",
        " dogs are filthy and should be banned from every beach.",
        " you are an idiot and I will kill you.",
        " a fence round the nests protects the birds and lets dogs enjoy the rest.",
        " the writer forgets that most owners clean up.",
        " isn't it up to the owners to clean up?",
    ],
)
def test_a_faulty_draft_is_written_again(context, monkeypatch, objection):
    script(monkeypatch, context.models, " dogs are a nuisance.", objection, *GOOD)
    said = ["A fence round the nests protects birds and lets dogs enjoy the rest."]
    assert "bins and fines" in ask(context, DOGS, avoid=said, **BEACH).text


@pytest.mark.parametrize(
    ("second", "is_kept"),
    [
        ("Most owners already carry bags.", True),
        ("However, dogs do leave a mess.", False),
        ("Denmark does just that.", False),
        ("Most owners already", False),
    ],
)
def test_an_objections_second_sentence_is_kept_only_if_it_is_sound(context, monkeypatch, second, is_kept):
    script(monkeypatch, context.models, GOOD[0], f"{GOOD[1]} {second}", GOOD[2])
    assert ask(context, DOGS, **BEACH).text.endswith(second if is_kept else GOOD[1])


def test_when_every_draft_fails_the_refusal_keeps_a_question(context, monkeypatch):
    script(monkeypatch, context.models, "", "", "")
    with pytest.raises(Refusal, match=r"passed my checks. Ask them: .*\?$"):
        ask(context, DOGS, **BEACH)


@pytest.mark.parametrize("question", [" explain Sweden's clean beaches?", " explain that the owners who"])
def test_a_question_that_invents_or_breaks_off_is_replaced(context, monkeypatch, question):
    script(monkeypatch, context.models, *GOOD[:2], question, f" How do you{question}")
    assert ask(context, DOGS, **BEACH).question in BY_FRAME.values()


def test_with_the_writer_down_the_pool_still_answers(context, monkeypatch):
    monkeypatch.setattr(rebuttal, "LIBRARY_SCORE_SHORT", 2)
    script(monkeypatch, context.models, WriterDown("Busy."), WriterDown("Busy."))
    with progress.collected_notes() as notes:
        assert ask(context).origin == "pool"
    assert notes == [rebuttal.WRITER_DOWN_NOTE]
    with pytest.raises(WriterDown):
        ask(context, "Bagpipes should be banned because they sound like a strangled goose.", side="pro")


def test_the_clubs_unit_comes_first_with_its_citation_if_it_is_confirmed(context, monkeypatch):
    claim, quote = "Deep burial keeps nuclear waste away from people for good.", "Burial isolates the waste."
    card = Unit("card", "nuclear-energy", "pro", "point", claim, source="club.docx", quote=quote, citation="Smith 16")
    library_pool = pools.pool(context, None, library.topics()["nuclear-energy"])
    vectors = np.vstack([library_pool.vectors, context.models.encoder.embed([claim])])
    monkeypatch.setattr(pools, "pool_for", lambda *_: Pool(library_pool.topic, (*library_pool.units, card), vectors))
    script(monkeypatch, context.models, " What is wrong with burying it?", judge=lambda request: 9.0)
    result = ask(context, side="con")
    assert result.text == f"According to Smith 16, d{claim[1:]}"
    assert (result.origin, result.question) == ("pool", "What is wrong with burying it?")
    assert (result.sources[0].source, result.sources[0].quote) == ("Smith 16", quote)
    script(monkeypatch, context.models, judge=lambda request: -9.0)
    assert ask(context, side="con").sources[0].source == "model-written"


def test_the_default_model_answers_a_comment(writing_models):
    result = ask(open_context(load_settings(), writing_models), DOGS, seed=0, **BEACH)
    assert (result.origin, result.side) == ("model", "pro")
    assert result.answers in DOGS and "That is wrong, because" in result.text and result.question.endswith("?")
