import random

import pytest

from bot.config import load_settings
from bot.context import open_context
from bot.services.assist import argue
from bot.services.messages import ArgueRequest, Caller
from bot.services.pool import imports
from engine import library
from engine.errors import Refusal
from engine.text.normalise import fingerprint


@pytest.fixture
def context(models):
    return open_context(load_settings(), models)


def ask(context, topic="ban-boxing", stance="pro", strategy="logos", **options):
    request = ArgueRequest(topic=topic, stance=stance, strategy=strategy, **{"seed": 1} | options)
    return argue.run(context, Caller(), request)


def developed(context, result, **options):
    return ask(context, deepens=[(unit.role, fingerprint(unit.text)) for unit in result.units], **options)


@pytest.mark.parametrize("topic", ["ban-zoos", *random.Random(1).sample(sorted(library.topics()), 4)])
def test_a_speech_fills_its_time_on_one_side_and_answers_its_objections(context, topic):
    stored = {unit.key: unit for unit in library.units(topic)}
    for minutes in range(1, 9):
        for stance, strategy in (("pro", "logos"), ("con", "pathos")):
            result = ask(context, topic, stance, strategy, minutes=minutes, seed=minutes)
            assert 0.8 <= len(result.text.split()) / (150 * minutes) <= 1.2, (minutes, strategy)
            keys = [unit.key for unit in result.units]
            assert len(set(keys)) == len(keys) and result.notes == []
            assert all((stored[unit.key].side == stance) == (unit.role != "con") for unit in result.units)
            objections = [at for at, unit in enumerate(result.units) if unit.role == "con"]
            assert objections and all(stored[keys[at + 1]].answers == (keys[at],) for at in objections)
            assert all(unit.develops in keys for unit in result.units if unit.part not in ("", "objection"))


@pytest.mark.parametrize(("strategy", "support"), [("logos", "why"), ("pathos", "moving")])
def test_four_minutes_have_every_part_in_the_strategys_appeal(context, strategy, support):
    result = ask(context, strategy=strategy, minutes=4)
    parts = [unit.part for unit in result.units]
    assert parts[0] == "opening" and parts[-2:] == ["weighing", "close"] and parts.count(support) >= 2
    assert ("moving" in result.units[0].key) == ("moving" in parts) == (strategy == "pathos")
    labels = [unit.label for unit in library.units("ban-boxing") if unit.label and unit.text in result.text]
    assert len(labels) >= 2 and all(label in result.text for label in labels)


def test_an_outline_is_the_notes_for_the_same_speech(context):
    speech, notes = ask(context, minutes=5), ask(context, minutes=5, style="outline")
    assert notes.units == speech.units and len(notes.text) < 0.7 * len(speech.text)
    assert all(line.lstrip().startswith("- ") for line in notes.text.splitlines())


def test_too_little_material_is_said_and_not_padded(context):
    rows = "topic,stance,text\nWe should keep the ferry,pro,The ferry is the way for island children to reach school.\n"
    imports.run(context, Caller(), rows.encode(), "club.csv")
    result = ask(context, "We should keep the ferry", minutes=4)
    assert result.text.count("island children") == 1 and "will not pad" in result.notes[0]


@pytest.mark.parametrize("strategy", ["logos", "pathos"])
def test_develop_takes_one_point_at_a_time_until_there_is_no_more(context, strategy):
    result = ask(context, strategy=strategy)
    for _ in range(4):
        deeper = developed(context, result, strategy=strategy)
        added = [unit for unit in deeper.units if unit not in result.units]
        assert [unit for unit in deeper.units if unit not in added] == result.units
        assert len({unit.develops for unit in added if unit.develops}) == 1
        assert {"why", "example", "matters"} <= {unit.part for unit in added}
        result = deeper
    with pytest.raises(Refusal, match="nothing more"):
        developed(context, result, strategy=strategy)
