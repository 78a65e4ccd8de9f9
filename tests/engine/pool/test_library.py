"""The parts of docs/library.md's standard that a program can hold."""

import re
from collections import Counter

import pytest

from engine import library
from engine.text.sentences import sentences
from engine.values import SIDES

ARGUMENT = ["answer", "example", "matters", "moving", "objection", "why"]


def test_there_are_three_hundred_motions_each_in_a_file_of_its_name():
    topics = library.topics()
    assert len(topics) >= 300
    assert sorted(topics) == sorted(path.stem for path in library.LIBRARY.glob("*.toml"))
    assert len({wording for topic in topics.values() for wording in (topic.motion, topic.opposite)}) == 2 * len(topics)
    assert all(topic.theme for topic in topics.values())


@pytest.mark.parametrize("topic", library.topics())
def test_a_motion_meets_the_standard(topic):
    units, frames = library.units(topic), library.framesets()[library.topics()[topic].frameset].ids
    by_key = {unit.key: unit for unit in units}
    assert len(by_key) == len(units)
    for unit in units:
        assert re.fullmatch(r'[A-Z][^"%;—]+[.?!]', unit.text), unit.key
        assert not set(re.findall(r"\d+", unit.text)) - {"16", "17", "18"}, unit.key
        assert unit.frame in frames, unit.key
        assert all(by_key[key].side != unit.side for key in unit.answers), unit.key
    for side in SIDES:
        claims = [unit for unit in units if unit.side == side and unit.label]
        assert len(claims) >= 4
        for claim in claims:
            assert claim.question.endswith("?")
            assert sorted(unit.part for unit in units if unit.develops == claim.key) == ARGUMENT
        assert library.size(topic, side) == sum(unit.side == side and not unit.develops for unit in units)


def test_no_stock_sentence_runs_through_the_library():
    said = Counter(
        sentence
        for topic in library.topics()
        for sentence in {sentence for unit in library.units(topic) for sentence in sentences(unit.text)}
        if len(sentence.split()) > 7
    )
    assert [sentence for sentence, count in said.items() if count > 2] == []
