import os
import subprocess
import sys

import pytest

from bot.config import load_settings
from bot.context import open_context
from bot.services.assist import argue
from bot.services.messages import ArgueRequest, Caller
from bot.services.pool import imports
from engine import library
from engine.errors import Refusal

MEMBER = Caller(user_id=1, guild_id=10, channel_id=100)
FERRY = "We should subsidize the island ferry"
FERRY_POINTS = [
    ("pro", "the ferry is the only way for island children to reach a secondary school"),
    ("pro", "tourists who arrive by ferry keep the island's hotels and shops in business"),
    ("pro", "a diesel ferry pollutes far less for each passenger than the flights that would replace it"),
]


@pytest.fixture
def context(models):
    return open_context(load_settings(), models)


def ask(context, topic="ban-zoos", stance="pro", strategy="logos", caller=None, **options):
    request = ArgueRequest(topic=topic, stance=stance, strategy=strategy, **{"seed": 1} | options)
    return argue.run(context, caller or Caller(), request)


def bring(context, topic, points, caller=None):
    rows = "".join(f"{topic},{stance},{text},{''.join(link)}\n" for stance, text, *link in points)
    imports.run(context, caller or Caller(), f"topic,stance,text,link\n{rows}".encode(), "club.csv")


def library_units(result, topic="ban-zoos"):
    by_text = {unit.text: unit for unit in library.units(topic)}
    return [by_text[unit.text] for unit in result.units]


@pytest.mark.parametrize("strategy", ["logos", "pathos"])
@pytest.mark.parametrize("stance", ["pro", "con"])
def test_a_case_has_the_default_shape_and_answers_its_concession(context, stance, strategy):
    for seed in range(10):
        result = ask(context, stance=stance, strategy=strategy, seed=seed)
        roles, units = [unit.role for unit in result.units], library_units(result)
        assert sorted(roles) == ["con", "pro", "pro", "pro", "thesis"]
        objection = units.pop(at := roles.index("con"))
        assert objection.side != stance and objection.key in units[at].answers
        assert units.pop(at).side == stance
        assert {(unit.side, unit.appeal) for unit in units} == {(stance, strategy)}
        assert all(unit.text[1:] in result.text and unit.source == "model-written" for unit in result.units)
        assert result.notes == []


@pytest.mark.parametrize("strategy", ["logos", "pathos"])
@pytest.mark.parametrize("topic", ["ban-zoos", "ban-boxing"])
def test_every_length_is_filled_with_different_units(context, topic, strategy):
    for length in range(3, 10):
        units = ask(context, topic, strategy=strategy, length=length).units
        assert len({unit.text for unit in units}) == length and "con" in [unit.role for unit in units]


def test_a_seed_repeats_and_no_seed_varies(context):
    assert ask(context, seed=-7) == ask(context, seed=-7)
    assert len({ask(context, seed=None).text for _ in range(5)}) > 1


def test_another_case_has_other_units(context):
    cases = []
    for _ in range(5):
        cases.append(ask(context, avoid=[case.text for case in cases]))
    assert len({frozenset(case.units) for case in cases}) == 5


def test_frames_steer_the_case(context):
    result = ask(context, "nuclear-energy", "con", frame=["Weapons", "public debate"])
    assert {"weapons", "public-debate"} <= {unit.frame for unit in library_units(result, "nuclear-energy")}


def test_a_reversed_motion_draws_on_the_other_side(context):
    result = ask(context, "ban nuclear energy", "for")
    units = zip(result.units, library_units(result, "nuclear-energy"), strict=True)
    assert {unit.side for shown, unit in units if shown.role != "con"} == {"con"}
    assert result.stance == "pro" and "ban" in result.motion.lower()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"length": 2}, "3 to 9"),
        ({"length": 10}, "3 to 9"),
        ({"minutes": 0}, "1 to 8"),
        ({"minutes": 9}, "1 to 8"),
        ({"minutes": 4, "length": 5}, "not both"),
        ({"stance": "por"}, "Did you mean"),
        ({"strategy": "ethos"}, "logos, pathos"),
        ({"frame": ["econmy"]}, "economy"),
        ({"topic": "We should paint all bridges green"}, "nearest topics.*pool import"),
    ],
)
def test_bad_requests_say_what_to_do(context, options, message):
    with pytest.raises(Refusal, match=message):
        ask(context, **options)


def test_a_thin_pool_gives_a_shorter_case_and_concedes_nothing_unanswered(context):
    bring(context, FERRY, [*FERRY_POINTS, ("con", "the harbour wall is too weak to survive another winter storm")])
    result = ask(context, FERRY)
    assert sorted(unit.role for unit in result.units) == ["pro", "pro", "pro", "thesis"]
    assert "shorter" in result.notes[0] and "concedes nothing" in result.notes[1]
    assert result.text[0].isupper() and result.text.endswith(".")
    assert all(unit.source.startswith("unverified") for unit in result.units)
    with pytest.raises(Refusal, match="no other case"):
        ask(context, FERRY, avoid=[result.text])


def test_an_imported_objection_is_followed_by_the_point_that_meets_it(context):
    bring(context, FERRY, [*FERRY_POINTS, ("con", "the ferry burns diesel and pollutes the air for every passenger")])
    units = ask(context, FERRY).units
    assert "flights" in units[[unit.role for unit in units].index("con") + 1].text


def test_one_point_in_two_wordings_is_made_once(context):
    again = ("pro", "without the ferry the children of the island could not get to their secondary school")
    bring(context, FERRY, [*FERRY_POINTS, again])
    assert sum("school" in unit.text for unit in ask(context, FERRY).units) == 1


def test_a_side_without_points_is_refused(context):
    bring(context, FERRY, FERRY_POINTS)
    with pytest.raises(Refusal, match="no con points"):
        ask(context, FERRY, "con")


def test_a_servers_units_come_first_and_stay_its_own(context):
    own = "Our town zoo takes up the only land on which a new park could be built."
    bring(context, "ban-zoos", [("pro", own)], MEMBER)
    assert own in [unit.text for unit in ask(context, caller=MEMBER).units]
    assert own not in [unit.text for unit in ask(context, caller=Caller(user_id=1, guild_id=11)).units]


def test_logos_prefers_a_unit_with_evidence(context):
    link = "https://example.org/water"
    bring(
        context,
        "ban-zoos",
        [("pro", "Zoos use more water than any other attraction of the same size in a city.", link)],
    )
    assert all(link in [unit.source for unit in ask(context, seed=seed).units] for seed in range(3))


def test_a_stored_topic_needs_no_torch(context):
    expected = ask(context).text
    script = (
        "import sys\n"
        "from bot import config as settings, context\n"
        "from bot.services import messages\n"
        "from bot.services.assist import argue\n"
        "request = messages.ArgueRequest(topic='ban-zoos', stance='pro', strategy='logos', seed=1)\n"
        "print(argue.run(context.open_context(settings.load_settings()), messages.Caller(), request).text)\n"
        "assert 'torch' not in sys.modules"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, env=os.environ, check=True)
    assert done.stdout.strip() == expected
