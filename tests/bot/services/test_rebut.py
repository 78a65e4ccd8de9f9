import pytest

from bot.config import load_settings
from bot.context import open_context
from bot.services.assist import rebut
from bot.services.messages import Caller, RebutRequest
from bot.services.pool import imports
from engine import library
from engine.argument import placing, votes
from engine.errors import Refusal

WASTE = "nuclear power is a mistake because the waste stays dangerous for thousands of years"
FERRY = "We should subsidize the island ferry"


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
    result = ask(context, "Fireworks should be banned because they cost councils a fortune.")
    assert result.side == "con" and "fireworks" in result.text.lower() and result.question.endswith("?")
    assert result.notes == [rebut.GENERAL_NOTE]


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
        "legal kidney market = poor people selling and rich people buying",
    ],
)
def test_a_point_on_another_policy_is_not_forced_onto_a_topic(context, point):
    assert placing.likely_topic(context.models, list(library.topics().values()), point) is None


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
